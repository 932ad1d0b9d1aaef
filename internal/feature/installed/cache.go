package installed

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/base/text"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/runtime"
)

const (
	cacheName   = "installed-cache.json"
	mostCacheMB = 200
)

// cache remembers headers. It is disposable: where it is damaged, cannot be
// written or comes from another build, the headers are read again.
type cache struct {
	path  string
	saved cacheFile
	// used holds this scan's entries, which are all that is worth keeping.
	used    map[string]cacheEntry
	changed bool
}

type cacheFile struct {
	// Build stands for the readers and the catalog, which give an entry its meaning.
	Build   string                `json:"build"`
	Entries map[string]cacheEntry `json:"entries"`
}

type cacheEntry struct {
	Model   *catalog.Model     `json:"model,omitempty"`
	Refusal string             `json:"refusal,omitempty"`
	Skipped bool               `json:"skipped,omitempty"`
	Drafter *modelfile.Drafter `json:"drafter,omitempty"`
}

func openCache(s store.Store) *cache {
	c := &cache{path: runtime.Under(s.Dir, cacheName), used: map[string]cacheEntry{}}
	data, err := text.ReadFile(c.path, mostCacheMB)
	if err != nil || json.Unmarshal(data, &c.saved) != nil || c.saved.Build != reader() {
		c.saved = cacheFile{Build: reader()}
	}
	return c
}

// key changes with the name, or the path, size or time of any of the candidate's files.
func (c *candidate) key() string {
	files := slices.Concat(c.weights, c.projectors)
	if c.config != nil {
		files = append(files, *c.config)
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q\n", c.Name)
	for _, f := range files {
		fmt.Fprintf(hash, "%q %d %d\n", f.Path, f.Info.Size(), f.Info.ModTime().UnixNano())
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

func (c *cache) model(candidate *candidate) (*catalog.Model, error) {
	key := candidate.key()
	entry, known := c.saved.Entries[key]
	if !known || (entry.Refusal == "" && modelfile.Restore(entry.Model) != nil) {
		model, err := readModel(candidate)
		if ofTheSystem(err) {
			return nil, err // it may pass while the file stays the same
		}
		entry, c.changed = cacheEntry{Model: model}, true
		if err != nil {
			entry.Skipped = isSound(err)
			entry.Drafter, _ = errors.AsType[*modelfile.Drafter](err)
			entry.Model, entry.Refusal = nil, err.Error()
		}
	}
	c.used[key] = entry
	switch {
	case entry.Drafter != nil:
		return nil, entry.Drafter
	case entry.Skipped:
		return nil, runtime.NoLocalModel(entry.Refusal)
	case entry.Refusal != "":
		return nil, errors.New(entry.Refusal)
	}
	return entry.Model, nil
}

// save drops the entries of files that are gone, once a scan is complete.
func (c *cache) save(complete bool) {
	if !complete {
		maps.Copy(c.used, c.saved.Entries)
	}
	if c.path == "" || (!c.changed && len(c.used) == len(c.saved.Entries)) {
		return
	}
	data, err := json.Marshal(cacheFile{c.saved.Build, c.used})
	if err != nil || os.MkdirAll(filepath.Dir(c.path), 0o700) != nil {
		return
	}
	draft, err := os.CreateTemp(filepath.Dir(c.path), cacheName+".*")
	if err != nil {
		return
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if errors.Join(err, draft.Close()) == nil {
		_ = os.Rename(draft.Name(), c.path)
	}
}
