// Package machines is the user's own hardware: this computer with its
// corrections and measurements, and saved machines. It has no interface of its
// own, so that the window and the terminal share it.
package machines

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

// This is the name of this computer, wherever a machine is named.
const This = "this"

// contents is the store's document.
type contents struct {
	// Corrections are this computer's.
	Corrections []correction `json:"corrections,omitempty"`
	Saved       []saved      `json:"saved,omitempty"`
}

type saved struct {
	Machine     catalog.Machine `json:"machine"`
	Corrections []correction    `json:"corrections,omitempty"`
}

func (s *saved) subject() subject { return subject{base: s.Machine, corrections: &s.Corrections} }

var storeFormat = store.Format[contents]{Topic: "machines", Version: 2, MostMB: 16, Check: func(c *contents) error {
	for i := range c.Saved {
		s := &c.Saved[i]
		if err := cmp.Or(check(&s.Machine), checkCorrections(s.Corrections)); err != nil {
			return fmt.Errorf("in %.60q, %w", s.Machine.Name, err)
		}
	}
	return checkCorrections(c.Corrections)
}}

// Library holds the user's machines. Every change is written at once, on top of
// whatever another program has written. It is safe for concurrent use.
type Library struct {
	document store.Document[contents]
	detected func() catalog.Machine
	diskSize func() catalog.Bytes
	loaded   atomic.Pointer[snapshot]
	// writing keeps the snapshots in the order of the writes.
	writing sync.Mutex
}

type snapshot struct {
	contents
	problem error
}

// Open gives the machines in a store, which is read on first use. Detected gives
// this computer as it was read; it is called often, but only where this
// computer is asked for.
func Open(s store.Store, detected func() catalog.Machine) *Library {
	return &Library{document: store.Document[contents]{Store: s, Format: storeFormat}, detected: detected, diskSize: sync.OnceValue(modelDiskSize)}
}

// Reload reads the store again, to see what another program has changed.
func (l *Library) Reload() {
	l.writing.Lock()
	defer l.writing.Unlock()
	c, err := l.document.Load()
	l.loaded.Store(&snapshot{c, err})
}

func (l *Library) current() *snapshot {
	if l.loaded.Load() == nil {
		l.Reload()
	}
	return l.loaded.Load()
}

// Problem says why the stored file cannot be used, or is nil. The library is
// then empty, and refuses changes.
func (l *Library) Problem() error { return l.current().problem }

func (l *Library) update(change func(*contents) error) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	c, err := l.document.Update(change)
	if err == nil {
		l.loaded.Store(&snapshot{contents: c})
	}
	return err
}

// Home gives the settings this computer, corrected, and the saved machines. It
// follows every later change.
func (l *Library) Home() settings.Home { return settings.Home{This: l.This, Saved: l.Saved} }

// This is this computer with its corrections. A warning tells of those set aside.
func (l *Library) This() catalog.Machine {
	s, _ := l.subject(&l.current().contents, This)
	m, err := s.corrected()
	if err != nil {
		m.Warnings = append(m.Warnings, fmt.Sprintf("The corrections are left out, since %v. Reset that one.", err))
	}
	for _, c := range s.setAside() {
		m.Warnings = append(m.Warnings, fmt.Sprintf("The %s %s of %s is set aside: it was for the %s, which this computer lacks now.", c.Origin, c.Figure, c.Value, c.Part))
	}
	return m
}

// SetAside counts this computer's corrections that were made for other hardware.
func (l *Library) SetAside() int {
	s, _ := l.subject(&l.current().contents, This)
	return len(s.setAside())
}

func (l *Library) subject(c *contents, name string) (subject, error) {
	if settings.IsThis(name) {
		return subject{l.detected(), &c.Corrections, l.diskSize}, nil
	}
	i, err := c.find(name)
	if err != nil {
		return subject{}, err
	}
	return c.Saved[i].subject(), nil
}

// Editable reports whether a name is This or a saved machine's. Any other
// machine must be saved before it can be corrected.
func (l *Library) Editable(name string) bool {
	return settings.IsThis(name) || l.current().index(name) >= 0
}

// Figures lists the figures of this computer or of a saved machine, and marks
// those that can be reset.
func (l *Library) Figures(name string) ([]Figure, error) {
	s, err := l.subject(&l.current().contents, name)
	if err != nil {
		return nil, err
	}
	m, _ := s.corrected() // This reports the error
	figures := Figures(m)
	for _, f := range fields(&m) {
		i, found := s.activeCorrection(f)
		if !found {
			continue
		}
		figure := &figures[slices.IndexFunc(figures, func(figure Figure) bool { return figure.Key == f.key() })]
		figure.Corrected = true
		if c := (*s.corrections)[i]; c.Origin == catalog.Measured {
			figure.Meaning = c.measuring()
		}
	}
	return figures, nil
}

// edit changes the corrections of one machine, unless that leaves it impossible.
func (l *Library) edit(name string, change func(subject) error) error {
	if settings.IsThis(name) {
		l.detected() // may take seconds, which no other program should wait for
	}
	return l.update(func(c *contents) error {
		s, err := l.subject(c, name)
		if err != nil {
			return err
		}
		if err := change(s); err != nil {
			return err
		}
		m, err := s.corrected()
		return cmp.Or(err, checkWhole(&m))
	})
}

// Set corrects one figure of this computer or of a saved machine.
func (l *Library) Set(name, key, text string) error { return l.SetAll(name, []Entry{{key, text}}) }

// SetAll corrects several figures, or with an error none.
func (l *Library) SetAll(name string, entries []Entry) error {
	return l.edit(name, func(s subject) (err error) {
		for _, entry := range entries {
			err = cmp.Or(err, s.add(entry, correction{Origin: catalog.Typed, Date: today()}))
		}
		return err
	})
}

func today() string { return time.Now().Format(time.DateOnly) }

// Reset takes back the latest correction or measurement of each figure.
func (l *Library) Reset(name string, keys ...string) error {
	return l.edit(name, func(s subject) (err error) {
		for _, key := range keys {
			err = cmp.Or(err, s.reset(key))
		}
		return err
	})
}

// ResetAll takes back every correction and measurement, but for those set aside.
func (l *Library) ResetAll(name string) error {
	return l.edit(name, func(s subject) error {
		*s.corrections = s.setAside()
		return nil
	})
}

// ForgetSetAside deletes this computer's corrections that were made for other hardware.
func (l *Library) ForgetSetAside() error {
	return l.edit(This, func(s subject) error {
		aside := s.setAside()
		*s.corrections = slices.DeleteFunc(*s.corrections, func(c correction) bool { return slices.Contains(aside, c) })
		return nil
	})
}
