// Package update asks Hugging Face for new models and files, and lays what it finds
// over the built-in catalog. docs/models.md is its manual.
package update

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/base/text"
	"tokcast/internal/model/hub"
)

// Findings are all that has been read from the Hub.
type Findings struct {
	// Base is the month of the built-in catalog that they were found against.
	Base string `json:"base"`
	// Updated is when the last whole update ended.
	Updated time.Time `json:"updated,omitzero"`
	Models  []Model   `json:"models"`
	// Repos has each repository that was read, by its id.
	Repos map[string]Repo `json:"repos"`
}

// Model is a new model, without its files.
type Model struct {
	catalog.Model
	Tools bool `json:"tools,omitempty"`
}

// Repo is a repository as it was read.
type Repo struct {
	// Model is the id of the model whose files it holds. Where that is empty, Why says why it is left out.
	Model string `json:"model,omitempty"`
	Why   string `json:"why,omitempty"`
	// Files is empty for a repository that has gone.
	Files []catalog.Download `json:"files,omitempty"`
	// Read is when it was listed, and Modified the Hub's time of its last change, if that is known.
	Read     time.Time `json:"read"`
	Modified time.Time `json:"modified,omitzero"`
}

const mostModels = 10_000

var format = store.Format[Findings]{Topic: "catalog", Version: 1, MostMB: 200, Check: (*Findings).check}

// overlay holds the findings of the last update that ended well.
func overlay(s store.Store) store.Document[Findings] {
	return store.Document[Findings]{Store: s, Format: format}
}

// draft holds those of one that did not, so that the next need not ask again.
func draft(s store.Store) store.Document[Findings] {
	d := overlay(s)
	d.Topic += "-draft"
	return d
}

func (f *Findings) check() error {
	if len(f.Models) > mostModels {
		return fmt.Errorf("it would hold over the limit of %d models", mostModels)
	}
	for i := range f.Models {
		m := &f.Models[i].Model
		if !hub.IsRepo(m.ID) || m.Source != nil || m.Name != text.Printable(m.Name) {
			return fmt.Errorf("model %d has an impossible name or source", i+1)
		}
		if err := m.Validate(); err != nil {
			return fmt.Errorf("model %d: %w", i+1, err)
		}
	}
	for id, r := range f.Repos {
		if !hub.IsRepo(id) || slices.ContainsFunc(r.Files, func(d catalog.Download) bool { return !possibleFile(d, id) }) {
			return fmt.Errorf("the repository %.100q has an impossible name or file", id)
		}
	}
	return nil
}

func possibleFile(d catalog.Download, repo string) bool {
	const mostLayers = 64
	return d.Repo == repo && d.File != "" && d.Path+d.Tag == "" && d.Size > 0 && d.MTPLayers >= 0 && d.MTPLayers <= mostLayers
}

// rebase drops what a later release's own catalog knows better: its models, their files, and why it left others out.
func (f *Findings) rebase() {
	if f.Repos == nil {
		f.Repos = map[string]Repo{}
	}
	builtIn := catalog.BuiltIn()
	f.Models = slices.DeleteFunc(f.Models, func(m Model) bool { return builtIn.WithID(m.ID) != nil })
	if f.Base == catalog.Date {
		return
	}
	known := newDirectory(builtIn.Models)
	f.Models = slices.DeleteFunc(f.Models, func(m Model) bool { return known.named(m.ID) != nil })
	kept := map[string]bool{}
	for i := range f.Models {
		kept[f.Models[i].ID] = true
	}
	maps.DeleteFunc(f.Repos, func(_ string, r Repo) bool { return !kept[r.Model] })
	f.Base = catalog.Date
}

// Apply has the program use the store's update from now on. It reads nothing until a model is asked for.
func Apply(s store.Store) {
	catalog.Use(func() *catalog.Edition {
		f, err := overlay(s).Load()
		if err != nil {
			e := catalog.NewEdition(catalog.BuiltIn().Models, time.Time{})
			e.Problem = damaged(err)
			return e
		}
		return f.Edition()
	})
}

func damaged(err error) error { return fmt.Errorf("%w, or undo the update", err) }

// Undo drops the update, also a damaged one, and reports whether there was any.
func Undo(s store.Store) (bool, error) {
	drafted, err := draft(s).Remove()
	if err != nil {
		return false, err
	}
	had, err := overlay(s).Remove()
	Apply(s)
	return had || drafted, err
}
