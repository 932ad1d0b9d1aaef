package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/feature/installed"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime"
)

// runInstalled runs commands in a home folder where LM Studio has a model and a bad file.
func runInstalled(t *testing.T) func(line string) string {
	home := t.TempDir()
	dir := filepath.Join(home, ".lmstudio", "models", "unsloth", "Qwen3-8B-GGUF")
	model, _ := catalog.FindModel("Qwen/Qwen3-8B")
	quant, _ := catalog.FindQuant("Q2_K")
	if err := cmp.Or(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "bad\u202e.gguf"), []byte("<html>"), 0o600),
		synthetic.Write(filepath.Join(dir, "small\u009b.gguf"), model, synthetic.Options{Architecture: "qwen3", Quant: quant})); err != nil {
		t.Fatal(err)
	}
	return func(line string) string {
		var out bytes.Buffer
		world := testWorld(nil, &out, &out)
		world.Installed = installed.Env{Computer: runtime.Computer{Home: home}}
		if status := Run(t.Context(), strings.Fields(line), world); status != 0 {
			t.Errorf("%s: status %d: %s", line, status, &out)
		}
		return out.String()
	}
}

func TestInstalledInText(t *testing.T) {
	run := runInstalled(t)
	for line, pattern := range map[string]string{
		"installed":                              `(?s)Q2_K +LM Studio +3.\d GB.*Advice.*is better, and would.*Could not be read.*bad \.gguf`,
		"installed qwen q2":                      `(?s)is Qwen3 8B Q2_K.*LM Studio: .*llama-server -m`,
		"installed gemma":                        `No installed model has that name`,
		"recommend qwen3 8b":                     `(?s)\nQwen3 8B \+ +\w+  .*with \+ is\sinstalled`,
		"recommend --installed":                  `(?s)Best.*\nQwen3 8B \+ +Q2_K \+ [^\n]*\n\n`,
		"recommend --installed gemma":            `No installed model passes`,
		"recommend qwen3 8b --machine typical":   `^[^+]*$`,
		"recommend --installed --machine 4090":   `Q2_K \+`,
		"installed --gpu none --workload coding": `Coding`,
	} {
		if out := run(line); !regexp.MustCompile(pattern).MatchString(out) || strings.ContainsAny(out, "\u202e\u009b") {
			t.Errorf("%s: want %s, and no control character, in:\n%s", line, pattern, out)
		}
	}
}

func TestInstalledInJSON(t *testing.T) {
	run := runInstalled(t)
	var found holdingsJSON
	var ranked recommendationJSON
	if err := cmp.Or(json.Unmarshal([]byte(run("installed --json")), &found), json.Unmarshal([]byte(run("--installed --json")), &ranked)); err != nil {
		t.Fatal(err)
	}
	if len(found.Models) != 1 || len(found.Problems) != 1 || len(ranked.Models) != 1 {
		t.Fatalf("got %+v and %+v", found, ranked)
	}
	m, row := found.Models[0], ranked.Models[0]
	if *m.CatalogID != "Qwen/Qwen3-8B" || m.Estimate.Memory.File != m.Size || row.Memory.File != m.Size || *row.Decode != *m.Estimate.Decode || len(row.Installed) != 1 {
		t.Errorf("got %+v and %+v", m, row)
	}
}

func TestNothingInstalled(t *testing.T) {
	if out, _, status := runWith("", "installed"); status != 0 || !strings.HasPrefix(out, "No installed model was found.\n") || !strings.Contains(out, "tokcast-cli add PATH") {
		t.Errorf("status %d: %s", status, out)
	}
	if found := runJSON[holdingsJSON](t, "installed"); found.Models == nil || len(found.Models)+len(found.Searched) > 0 {
		t.Errorf("got %+v", found)
	}
}
