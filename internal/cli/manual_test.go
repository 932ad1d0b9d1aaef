package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"

	"tokcast/internal/dev/manual"
)

// placeholders are the manual's words for what a reader fills in.
var placeholders = map[string]string{"MODEL": "qwen3:8b", "NAME": "mine", "FILE": "bench.md", "SHELL": "bash"}

// Each page's commands run in their order, on a computer of their own.
func TestTheManualsCommandsRun(t *testing.T) {
	for _, page := range manual.Pages(t, "../..") {
		t.Run(filepath.Base(page.Path), func(t *testing.T) {
			s := newSandbox(t)
			for _, line := range page.Commands() {
				s.runLine(line)
			}
			for _, line := range page.Mentions() {
				s.runLine(line + helpIfOnlyNamed(line))
			}
		})
	}
}

// helpIfOnlyNamed is --help where a sentence names a command without calling it.
func helpIfOnlyNamed(line string) string {
	for _, cmd := range commands(new(program).newRoot()) {
		if cmd.CommandPath() == line {
			return " --help"
		}
	}
	return ""
}

// runLine runs the tokcast-cli in a shell's line, if there is one, and nothing else in it.
// What an echo pipes to it is its input.
func (s sandbox) runLine(line string) string {
	s.t.Helper()
	if !strings.Contains(line, "tokcast-cli") {
		return ""
	}
	words, err := shlex.Split(line)
	if err != nil {
		s.t.Fatalf("%s: %v", line, err)
	}
	in := ""
	if len(words) > 3 && words[0] == "echo" && words[2] == "|" {
		in, words = words[1], words[3:]
	}
	if len(words) == 0 || strings.TrimPrefix(words[0], "bin/") != "tokcast-cli" {
		return ""
	}
	if end := slices.IndexFunc(words, regexp.MustCompile(`^[|>&;]`).MatchString); end > 0 {
		words = words[:end]
	}
	for i, word := range words {
		if value, found := placeholders[word]; found {
			words[i] = value
		}
	}
	out := s.run(in, words[1:]...)
	if strings.HasPrefix(out, `{"error"`) {
		s.t.Errorf("%s: %s", line, out)
	}
	return out
}

func TestTheReadmesExampleIsCurrent(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```console\n\\$ ([^\n]+)\n(.+?)```").FindStringSubmatch(string(readme))
	if example == nil {
		t.Fatal("the README has no example")
	}
	if got := newSandbox(t).runLine(example[1]); !strings.HasPrefix(got, example[2]) {
		t.Errorf("the README shows\n%s\nbut the command prints\n%s", example[2], got)
	}
}
