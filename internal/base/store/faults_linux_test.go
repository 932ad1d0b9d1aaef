package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// dropRoot makes permissions bind. It fails, harmlessly, for any other user.
func dropRoot() {
	const nobody = 65534
	_ = syscall.Setuid(nobody)
}

func TestAWriteKilledHalfWay(t *testing.T) {
	dir := t.TempDir()
	must(t, addNote(dir, "kept"))
	// With a pipe for its draft, the writer stalls in the middle, holding the lock.
	draft := notes(dir).Path() + ".tmp"
	must(t, syscall.Mkfifo(draft, 0o600))
	w := writer(t, dir, "large")
	must(t, w.Start())
	pipe, err := os.Open(draft)
	must(t, err)
	defer pipe.Close()
	half := make([]byte, megabyte/2)
	_, err = io.ReadFull(pipe, half)
	must(t, err)
	must(t, w.Process.Kill())
	_ = w.Wait()
	must(t, os.Remove(draft))
	must(t, os.WriteFile(draft, half, 0o600))

	wantNotes(t, dir, "kept")
	must(t, addNote(dir, "next"))
	wantNotes(t, dir, "kept", "next")
}

func TestAFullDisk(t *testing.T) {
	dir := t.TempDir()
	must(t, addNote(dir, "kept"))
	must(t, os.Symlink("/dev/full", notes(dir).Path()+".tmp"))
	if err := addNote(dir, "refused"); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
	wantNotes(t, dir, "kept")
	must(t, addNote(dir, "next"))
}

func TestAReadOnlyFolder(t *testing.T) {
	dir := t.TempDir()
	must(t, addNote(dir, "kept"))
	path := notes(dir).Path()
	for name, mode := range map[string]os.FileMode{filepath.Dir(dir): 0o755, dir: 0o555, path: 0o444, path + ".lock": 0o444} {
		must(t, os.Chmod(name, mode))
	}
	t.Cleanup(func() { must(t, os.Chmod(dir, 0o700)) })
	out, err := writer(t, dir, "unprivileged").Output()
	if err == nil || !strings.Contains(string(out), "nothing was saved") || !strings.Contains(string(out), "permission denied") {
		t.Errorf("got %v: %s", err, out)
	}
	wantNotes(t, dir, "kept")
}
