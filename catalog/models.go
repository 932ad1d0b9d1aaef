package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"

	"github.com/sourcegraph/conc/iter"
)

// Models lists every model of the current edition.
func Models() []*Model { return Current().Models }

func readModels() []*Model {
	var ratings map[string]Quality
	var downloads map[string][]Download
	var tables sync.WaitGroup
	tables.Go(func() { ratings, downloads = readRatings(), readDownloads() })
	models := iter.Map(must(fs.Glob(data, "data/models/*.json")), func(file *string) *Model {
		model := new(Model)
		if err := json.Unmarshal(must(data.ReadFile(*file)), model); err != nil {
			panic(fmt.Errorf("catalog: %s: %w", *file, err))
		}
		return model
	})
	tables.Wait()
	byID := make(map[string]*Model, len(models))
	for _, m := range models {
		m.Quality, byID[m.ID] = ratings[m.ID], m
		m.SetDownloads(downloads[m.ID])
	}
	readTraits(byID)
	return models
}

// SetDownloads gives the model its downloads, and takes the first repository and tag for its usual ones.
func (m *Model) SetDownloads(downloads []Download) {
	m.Downloads, m.GGUFRepo, m.Ollama = downloads, "", ""
	for i := range downloads {
		d := &downloads[i]
		m.Ollama = cmp.Or(m.Ollama, d.Tag)
		if m.GGUFRepo == "" && d.Format() == GGUF {
			m.GGUFRepo = d.Repo
		}
	}
}

// ModelWithID gives the catalog's model with that id, or nil.
func ModelWithID(id string) *Model { return Current().WithID(id) }
