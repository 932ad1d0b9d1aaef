package cli

import (
	"strings"
	"testing"
)

func TestAnUpdateShowsInTheListsUntilItIsUndone(t *testing.T) {
	s := newSandbox(t)
	for _, step := range []struct{ call, want string }{
		{"update", "Qwen9 8B, by Alibaba"},
		{"update", "The catalog was up to date."},
		{"--new --gpu 4090", "Qwen9 8B (new)"},
		{"estimate qwen9-8b --gpu 4090", "-hf Qwen/Qwen9-8B-GGUF"},
		{"models --new", "in the catalog of 2026-12"},
		{"update --undo", "The update is dropped."},
		{"models --new", "0 of the "},
	} {
		if out := s.run("", strings.Fields(step.call)...); !strings.Contains(out, step.want) {
			t.Errorf("%s lacks %q:\n%s", step.call, step.want, out)
		}
	}
}
