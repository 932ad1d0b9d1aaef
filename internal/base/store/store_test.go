package store

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func notes(dir string) Document[[]string] {
	return Document[[]string]{Store{dir}, Format[[]string]{Topic: "notes", Version: 1, MostMB: 8}}
}

func addNote(dir, note string) error {
	_, err := notes(dir).Update(func(all *[]string) error {
		*all = append(*all, note)
		return nil
	})
	return err
}

const notesOfAWriter = 25

// TestMain lets the test binary stand in for a second program.
func TestMain(m *testing.M) {
	job, dir := os.Getenv("TEST_WRITER"), os.Getenv("TOKCAST_HOME")
	var err error
	switch job {
	case "":
		os.Exit(m.Run())
	case "large":
		err = addNote(dir, strings.Repeat("x", 2*megabyte))
	case "unprivileged":
		dropRoot()
		err = addNote(dir, job)
	default:
		for i := range notesOfAWriter {
			err = errors.Join(err, addNote(dir, fmt.Sprint(job, i)))
		}
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func writer(t *testing.T, dir, job string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "TEST_WRITER="+job, "TOKCAST_HOME="+dir)
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantNotes(t *testing.T, dir string, want ...string) {
	t.Helper()
	got, err := notes(dir).Load()
	must(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%.300s", diff)
	}
}

func TestReadingCreatesNothing(t *testing.T) {
	dir := t.TempDir()
	wantNotes(t, dir)
	wantNotes(t, filepath.Join(dir, "absent"))
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Errorf("created %v", files)
	}
}

func TestProgramsWritingAtOnceLoseNothing(t *testing.T) {
	dir := t.TempDir()
	writers := []*exec.Cmd{writer(t, dir, "a"), writer(t, dir, "b")}
	for _, w := range writers {
		must(t, w.Start())
	}
	for range notesOfAWriter {
		must(t, addNote(dir, "c"))
		_, err := notes(dir).Load()
		must(t, err)
	}
	for _, w := range writers {
		must(t, w.Wait())
	}
	if got, err := notes(dir).Load(); err != nil || len(got) != 3*notesOfAWriter {
		t.Errorf("%d notes, %v", len(got), err)
	}
}

func TestADamagedOrNewerFileStaysUntouched(t *testing.T) {
	for text, want := range map[string]string{
		``: "not JSON", "{\n\"tokcast\": \"no": "line 2", `[]`: "not a JSON object",
		`{"tokcast": "notes", "format": 2, "data": {"x": 1}}`:   "update Tokcast",
		`{"tokcast": "window", "format": 1, "data": []}`:        "no notes file",
		`{"tokcast": "notes", "data": []}`:                      `"format"`,
		`{"tokcast": "notes", "format": 1, "data": [], "x": 1}`: `unknown field "x"`,
	} {
		d := notes(t.TempDir())
		must(t, os.WriteFile(d.Path(), []byte(text), 0o600))
		_, unread := d.Load()
		for _, err := range []error{unread, d.Save([]string{"new"})} {
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), d.Path()) {
				t.Errorf("%q: got %v, want %q", text, err, want)
			}
		}
		if after, _ := os.ReadFile(d.Path()); string(after) != text {
			t.Errorf("%q became %q", text, after)
		}
	}
}
