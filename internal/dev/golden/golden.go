// Package golden pins lists that may grow but never shrink, for tests: exported
// names, flags and JSON keys.
package golden

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add new lines to the golden files")

// Pin holds lines against those in a file. A new line fails until the test is
// run with -update. A lost one fails even then: only an edit of the file removes it.
func Pin(t testing.TB, path string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if lost := without(pinned, lines); len(lost) > 0 {
		t.Errorf("%s promises these, and they are gone:\n- %s", path, strings.Join(lost, "\n- "))
	}
	added := without(lines, pinned)
	if len(added) == 0 {
		return
	}
	if !*update {
		t.Errorf("%s lacks these. To promise them for good, run the test with -update:\n+ %s", path, strings.Join(added, "\n+ "))
		return
	}
	all := slices.Sorted(slices.Values(append(pinned, added...)))
	if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

// without lists the lines that the others lack, each once and in order.
func without(lines, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(lines))), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}
