package catalog

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"tokcast/internal/base/names"
)

// Models lists every model in the catalog, in the order of their ids.
func Models() []*Model { return allModels() }

var allModels = sync.OnceValue(readModels)

func readModels() []*Model {
	ratings := readRatings()
	return iter.Map(must(fs.Glob(data, "data/models/*.json")), func(file *string) *Model {
		model := new(Model)
		if err := json.Unmarshal(must(data.ReadFile(*file)), model); err != nil {
			panic(fmt.Errorf("catalog: %s: %w", *file, err))
		}
		model.Quality = ratings[model.ID]
		return model
	})
}

// FindModel finds a model by its Hugging Face id, GGUF repository, Ollama tag
// or name. Where none or several match, the error lists the candidates.
func FindModel(name string) (*Model, error) {
	model, err := modelIndex().Find(name)
	if err == nil {
		return model, nil
	}
	// Any publisher's copy, or its address, ends in the model's own name.
	if copies, whole := modelIndex().Matches(path.Base(name)); whole && len(copies) == 1 {
		return copies[0], nil
	}
	for _, m := range Models() {
		for _, tag := range m.OllamaTags {
			if strings.EqualFold(tag, strings.TrimSpace(name)) {
				return m, nil
			}
		}
	}
	return nil, err
}

var modelIndex = sync.OnceValue(indexModels)

func indexModels() *names.Index[*Model] {
	// People leave out the tuning, the date stamp and the active size.
	optional := regexp.MustCompile(`^(a[\d.]+b|\d{4}|\d+e|v0\.\d)$`)
	index := names.New[*Model]("model", names.Rules{
		Noise:    []string{"gguf", "hf", "latest", "meta", "google", "openai", "microsoft", "nvidia", "ibm", "alibaba"},
		Optional: func(word string) bool { return tuning[word] || optional.MatchString(word) },
	})
	for _, m := range Models() {
		index.Add(m, m.Name, path.Base(m.ID), withoutQuant(m.Ollama))
		index.AddExact(m, m.ID, m.GGUFRepo, m.Ollama)
	}
	return index
}

var tuning = map[string]bool{"instruct": true, "it": true, "chat": true}

func withoutQuant(ollamaTag string) string {
	return strings.TrimSuffix(ollamaTag, "-q4_K_M")
}
