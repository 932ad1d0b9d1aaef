package state

import (
	"context"
	"slices"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/installed"
	"tokcast/internal/machine/machines"
	"tokcast/internal/model/library"
)

// Models is the user's added models, for reading. AddModel and RemoveModel alter them.
func (s *State) Models() *library.Library {
	if s.models == nil {
		s.models = library.Open(s.Store)
	}
	return s.models
}

// IsAdded reports whether the user added the model.
func (s *State) IsAdded(model *catalog.Model) bool {
	return model.Source != nil && slices.ContainsFunc(s.Models().Added(), func(m *catalog.Model) bool { return m.ID == library.Origin(model) })
}

// AddModel keeps the model that read gives, off the window's goroutine, and
// chooses it. The quantization may be nil.
func (s *State) AddModel(read func() (*catalog.Model, error), quant *catalog.Quant, done func(error)) {
	var model *catalog.Model
	models := s.Models()
	s.Change(func(*machines.Library) (err error) {
		if model, err = read(); err == nil {
			model, err = models.Add(model, "")
		}
		return err
	}, func(err error) {
		if s.rebind(); err == nil {
			s.Choose(s.modelWithID(model.ID), quant)
		}
		done(err)
	})
}

// RemoveModel forgets an added model.
func (s *State) RemoveModel(model *catalog.Model, done func(error)) {
	models := s.Models()
	s.Change(func(*machines.Library) error {
		_, err := models.Remove(library.Origin(model))
		return err
	}, func(err error) {
		s.rebind()
		done(err)
	})
}

// Inventory is what is installed. It is nil until the first search has ended.
func (s *State) Inventory() *installed.Inventory { return s.inventory }

// FindInstalled searches the runtimes' folders in the background.
func (s *State) FindInstalled() {
	if s.scan.Running() {
		return
	}
	var found *installed.Inventory
	folders := s.Folders
	s.scan.Start(s, func(ctx context.Context) error {
		found = installed.Scan(ctx, folders)
		return nil
	}, func(error) {
		if len(found.Items) > 0 || len(s.inventory.Models()) > 0 {
			s.stale = true
		}
		s.inventory = found
		s.rebind()
		s.Refresh()
	})
}

// ChosenID is the id of the model that the user chose, or the path of its file, or empty.
func (s *State) ChosenID() string {
	if s.model != nil {
		return library.Origin(s.model)
	}
	return s.awaited
}

// HasChosen reports whether the model in the result is the user's choice. To choose the best pick is one too.
func (s *State) HasChosen() bool { return s.hasChosen || s.ChosenID() != "" }

// rebind finds the chosen model again after the lists have been read afresh.
// The last run's choice may be an installed file, and so waits for the search.
func (s *State) rebind() {
	id := s.ChosenID()
	if id == "" {
		return
	}
	if s.model = s.modelWithID(id); s.model == nil {
		s.typed.Quant, s.typed.FileSize = "", ""
	}
	if s.model != nil || s.inventory != nil {
		s.awaited = ""
	}
}

func (s *State) modelWithID(id string) *catalog.Model {
	all := s.Models().Models(s.inventory.Models()...)
	if i := slices.IndexFunc(all, func(m *catalog.Model) bool { return library.Origin(m) == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// ChooseRow selects a row of the ranking. Its quantization is fixed only where it is not the
// recommended one, which otherwise follows the settings.
func (s *State) ChooseRow(row *estimator.Summary) {
	quant := row.Quant
	if s.result.Ranking.Lead(s.result.EntryOf(row.Model)).Quant == quant {
		quant = nil
	}
	s.Choose(row.Model, quant)
}

// CatalogChanged makes everything follow another edition of the catalog.
func (s *State) CatalogChanged() {
	s.stale = true
	s.rebind()
	s.Refresh()
	s.FindInstalled()
}

// Today is the time by which the catalog's age is told.
func (s *State) Today() time.Time {
	if s.Now != nil {
		return s.Now()
	}
	return time.Now()
}
