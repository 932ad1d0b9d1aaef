package catalog

import (
	"sync"
	"sync/atomic"
	"time"

	"tokcast/internal/base/names"
)

// Edition is a list of models: the built-in one, or that with the user's update laid over it.
type Edition struct {
	Models []*Model
	// Updated is when Hugging Face was last asked for news, and zero for never.
	Updated time.Time
	// Problem says why a stored update is not in it.
	Problem error

	byID  func() map[string]*Model
	index func() *names.Index[*Model]
}

// NewEdition takes models, which must not change afterwards.
func NewEdition(models []*Model, updated time.Time) *Edition {
	return &Edition{
		Models: models, Updated: updated,
		index: sync.OnceValue(func() *names.Index[*Model] { return indexModels(models) }),
		byID: sync.OnceValue(func() map[string]*Model {
			byID := make(map[string]*Model, len(models))
			for _, m := range models {
				byID[m.ID] = m
			}
			return byID
		}),
	}
}

// BuiltIn is the edition that is embedded in the program, in the order of its ids.
func BuiltIn() *Edition { return builtIn() }

var builtIn = sync.OnceValue(func() *Edition { return NewEdition(readModels(), time.Time{}) })

// source is the edition in use, which is nil in read until it has been asked for.
type source struct {
	get  func() *Edition
	read atomic.Pointer[Edition]
}

var current atomic.Pointer[source]

// Use has the whole program take its models from another edition, which is read on first use.
func Use(read func() *Edition) {
	s := &source{}
	s.get = sync.OnceValue(func() *Edition {
		s.read.Store(read())
		return s.read.Load()
	})
	current.Store(s)
}

// Problem is that of the edition in use, if its models were asked for.
func Problem() error {
	if s := current.Load(); s != nil && s.read.Load() != nil {
		return s.read.Load().Problem
	}
	return nil
}

// Current is the edition in use.
func Current() *Edition {
	if s := current.Load(); s != nil {
		return s.get()
	}
	return BuiltIn()
}

// WithID gives the edition's model with that id, or nil.
func (e *Edition) WithID(id string) *Model { return e.byID()[id] }

// Start is the first day of the built-in catalog's month.
func Start() time.Time { return must(time.Parse(monthLayout, Date)) }

const monthLayout = "2006-01"

// Month is the one up to which the edition lists models.
func (e *Edition) Month() string { return max(Date, e.Updated.Format(monthLayout)) }

// Old reports whether its news is over two months old.
func (e *Edition) Old(now time.Time) bool {
	const months = 2
	return now.After(Start().AddDate(0, 1+months, 0)) && now.After(e.Updated.AddDate(0, months, 0))
}
