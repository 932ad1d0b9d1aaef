package guard

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// About describes a server for the list of those that Tokcast started.
type About struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Runtime  string `json:"runtime"`
	ServedAs string `json:"served_as"`
	APIURL   string `json:"api_url"`
	ChatURL  string `json:"chat_url,omitempty"`
	// Kept says that it outlives Tokcast.
	Kept bool `json:"kept"`
}

// Describe puts the ward on the list.
func (w *Ward) Describe(about About) error {
	data, _ := json.Marshal(about) // only plain values
	return os.WriteFile(filepath.Join(w.Dir, aboutFile), data, 0o600)
}

// Keep says whether the program outlives Tokcast.
func (w *Ward) Keep(keep bool) error { return mark(w.Dir, keepMarker, keep) }

// List gives the servers that any Tokcast has started and that still run. It first clears what a kill left.
func (y Yard) List() (list []About) {
	for _, dir := range y.sweep() {
		var about About
		if data, err := os.ReadFile(filepath.Join(dir, aboutFile)); err == nil && json.Unmarshal(data, &about) == nil {
			about.ID, about.Kept = filepath.Base(dir), marked(dir, keepMarker)
			list = append(list, about)
		}
	}
	return list
}

// Stop ends a server of the list, and waits for it.
func (y Yard) Stop(id string) error {
	dir := filepath.Join(y.Dir, filepath.Base(id))
	if err := mark(dir, stopMarker, true); err != nil {
		return nil // it has ended already
	}
	for range 200 {
		if !marked(dir, lockFile) {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return errors.New("the server did not stop")
}

// sweep removes the folders whose guardians have gone, and lists the others.
func (y Yard) sweep() (alive []string) {
	// A new folder has no lock until its guardian has started.
	const starting = time.Minute
	entries, _ := os.ReadDir(y.Dir)
	for _, entry := range entries {
		dir := filepath.Join(y.Dir, entry.Name())
		if info, err := entry.Info(); err != nil || (!marked(dir, lockFile) && time.Since(info.ModTime()) < starting) {
			continue
		}
		lock := flock.New(filepath.Join(dir, lockFile))
		if free, _ := lock.TryLock(); free {
			_ = lock.Unlock()
			_ = os.RemoveAll(dir)
		} else {
			alive = append(alive, dir)
		}
	}
	return alive
}
