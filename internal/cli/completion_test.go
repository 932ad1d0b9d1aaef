package cli

import (
	"io"
	"slices"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/base/version"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if status := Run(t.Context(), args, testWorld(nil, &out, io.Discard)); status != succeeded {
		t.Fatalf("%q ended with status %d", args, status)
	}
	return out.String()
}

// offered is what the shell is given for the last of the words.
func offered(t *testing.T, words ...string) []string {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(printed(t, append([]string{"__complete"}, words...)...)), "\n")
	return lines[:len(lines)-1] // the last is a directive
}

func TestCompletion(t *testing.T) {
	for wanted, words := range map[string][]string{
		"llama-3.1-8b":     {"estimate", "lla"},
		"Qwen/qwen3-8b":    {"shop", "Qwen/"},
		"qwen3:8b-q4_k_m":  {"compare", "gpt-oss-20b", "qwen3:"},
		"4090-24gb":        {"--gpu", "409"},
		"2x RTX 3090-24gb": {"estimate", "--gpu", "2x RTX 30"},
		"rtx-5090-32gb":    {"compare", "--machine", "rtx"},
		"5080+2x3090-24gb": {"--gpu", "5080+2x30"},
		"typical":          {"capacity", "--machine", "ty"},
	} {
		if got := offered(t, words...); !slices.Contains(got, wanted) {
			t.Errorf("%q offers %q, without %q", words, got, wanted)
		}
	}
	if got := offered(t, "estimate", "qwen3:8b", ""); len(got) > 0 {
		t.Errorf("a second model is offered: %q", got)
	}
}

func TestCompletionOffersTheWholeCatalog(t *testing.T) {
	for wanted, words := range map[int][]string{
		len(catalog.Models()):      {"estimate", ""},
		len(catalog.Parts()):       {"--gpu", ""},
		len(catalog.Processors()):  {"--cpu", ""},
		len(catalog.Systems()) + 3: {"--machine", ""},
	} {
		if got := len(offered(t, words...)); got != wanted {
			t.Errorf("%q offers %d names of %d", words, got, wanted)
		}
	}
}

func TestVersion(t *testing.T) {
	if got := printed(t, "--version"); !strings.Contains(got, version.Number) || !strings.Contains(got, catalog.Date) {
		t.Errorf("--version prints %q", got)
	}
}
