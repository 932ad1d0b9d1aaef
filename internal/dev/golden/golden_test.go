package golden

import (
	"os"
	"path/filepath"
	"testing"
)

// witness notes a failure in place of failing.
type witness struct {
	testing.TB
	failed bool
}

func (w *witness) Errorf(string, ...any) { w.failed = true }

func TestAnUpdateAddsButNeverRemoves(t *testing.T) {
	defer func(was bool) { *update = was }(*update)
	path := filepath.Join(t.TempDir(), "list.txt")
	for i, step := range []struct {
		lines         []string
		update, fails bool
		file          string
	}{
		{[]string{"c", "a", "a"}, true, false, "a\nc\n"},
		{[]string{"a", "c"}, false, false, "a\nc\n"},
		{[]string{"a", "b", "c"}, false, true, "a\nc\n"},
		{[]string{"a"}, false, true, "a\nc\n"},
		{[]string{"a", "b"}, true, true, "a\nb\nc\n"},
	} {
		w := &witness{TB: t}
		*update = step.update
		Pin(w, path, step.lines)
		if file, _ := os.ReadFile(path); w.failed != step.fails || string(file) != step.file {
			t.Errorf("step %d: failed %v, and the file is %q", i, w.failed, file)
		}
	}
}
