// Package library keeps the models that the user has added, and gives both
// programs the list of models to rank.
package library

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/model/modelfile"
)

const mostModels = 1000

var format = store.Format[document]{Topic: "models", Version: 2, MostMB: 64, Check: func(d *document) error {
	if len(d.Models) > mostModels {
		return fmt.Errorf("it would hold over the limit of %d models", mostModels)
	}
	for i, model := range d.Models {
		if err := modelfile.Restore(model); err != nil {
			return fmt.Errorf("model %d: %w", i+1, err)
		}
	}
	return nil
}}

// Library is the added models of a store. It is safe for concurrent use, and
// its models must not be changed.
type Library struct {
	file store.Document[document]

	mu      sync.Mutex
	loaded  bool
	added   []*catalog.Model
	problem error
	opened  map[string]opened
}

// Open reads nothing until a model is asked for.
func Open(s store.Store) *Library {
	return &Library{file: store.Document[document]{Store: s, Format: format}, opened: map[string]opened{}}
}

// Added lists the added models, oldest first. There are none where Problem has one.
func (l *Library) Added() []*catalog.Model {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.loaded {
		var d document
		d, l.problem = l.file.Load()
		l.added, l.loaded = d.Models, true
	}
	return slices.Clip(l.added)
}

// Problem says why the added models, if they were asked for, could not be read.
func (l *Library) Problem() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.problem
}

// Models is the list to rank: the catalog's models, the added ones, and those of
// the installed ones whose file is not among the added.
func (l *Library) Models(installed ...*catalog.Model) []*catalog.Model {
	added := l.Added()
	all := slices.Concat(catalog.Models(), added)
	for _, model := range installed {
		if !slices.ContainsFunc(added, func(m *catalog.Model) bool { return Origin(m) == Origin(model) }) {
			all = append(all, model)
		}
	}
	return all
}

// Origin is the path or the repository that a model was read from, or else its id.
func Origin(model *catalog.Model) string {
	switch s := model.Source; {
	case s != nil && s.Path != "":
		return s.Path
	case s != nil && s.Quant != "" && model.GGUFRepo != "":
		return model.GGUFRepo
	}
	return model.ID
}

// Add keeps a model from modelfile, in place of any with the same origin, and
// returns it as kept: with its origin for an id, and under a name of its own.
// The name may be empty.
func (l *Library) Add(model *catalog.Model, name string) (*catalog.Model, error) {
	if model.Source == nil {
		return nil, fmt.Errorf("%s is in the catalog already", model.Name)
	}
	kept := *model
	kept.ID = Origin(model)
	if slices.ContainsFunc(catalog.Models(), func(m *catalog.Model) bool { return m.ID == kept.ID }) && model.Source.Quant == "" {
		return nil, fmt.Errorf("%s is in the catalog already", model.Name)
	}
	err := l.update(func(d *document) (err error) {
		if i := slices.IndexFunc(d.Models, func(m *catalog.Model) bool { return m.ID == kept.ID }); i >= 0 {
			if strings.TrimSpace(name) == "" {
				name = d.Models[i].Name
			}
			d.Models = slices.Delete(d.Models, i, i+1)
		}
		kept.Name, err = freeName(model, name, slices.Concat(catalog.Models(), d.Models))
		d.Models = append(d.Models, &kept)
		return err
	})
	return &kept, err
}

// Remove forgets the added model with that name, path or repository, and returns
// it. The model's own file is not touched.
func (l *Library) Remove(name string) (removed *catalog.Model, err error) {
	err = l.update(func(d *document) error {
		removed = findAdded(d.Models, name)
		if removed == nil {
			return notAdded(d.Models, name)
		}
		d.Models = slices.DeleteFunc(d.Models, func(m *catalog.Model) bool { return m == removed })
		return nil
	})
	return removed, err
}

func notAdded(added []*catalog.Model, name string) error {
	if len(added) == 0 {
		return errors.New("no model has been added")
	}
	var known []string
	for _, m := range added[:min(len(added), 10)] {
		known = append(known, m.Name)
	}
	return fmt.Errorf("no added model is called %.60q; among them are: %s", name, strings.Join(known, ", "))
}

func (l *Library) update(change func(*document) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	d, err := l.file.Update(change)
	if err == nil {
		l.added, l.loaded, l.problem = d.Models, true, nil
	}
	return err
}
