package state

import (
	"fmt"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

// Library is the user's machines, for reading. Change alters them.
func (s *State) Library() *machines.Library {
	if s.library == nil {
		s.library = machines.Open(s.Store, func() catalog.Machine { return *s.detected.Load() })
	}
	return s.library
}

// Change alters the library off the window's goroutine, after any earlier
// change. Then it calls done, and the forecasts follow.
func (s *State) Change(change func(*machines.Library) error, done func(error)) {
	library := s.Library()
	s.changes = append(s.changes, func() {
		var err error
		s.background(func() { err = change(library) }, func() {
			if s.changes = s.changes[1:]; len(s.changes) > 0 {
				defer s.changes[0]()
			}
			s.stale = true
			done(err)
			s.dropMissingMachine()
			s.Refresh()
		})
	})
	if len(s.changes) == 1 {
		s.changes[0]()
	}
}

// UseMachine names the base machine in the settings, and drops what was said of the old one.
func UseMachine(s *settings.Settings, name string) {
	for _, field := range s.Fields() {
		if field.Group == settings.OfMachine {
			*field.Value = ""
		}
	}
	s.Machine, s.Backend = name, ""
	if s.RuntimeFacts().Needs != "" {
		s.Runtime = ""
	}
}

// dropMissingMachine returns to this computer where another program has deleted
// the chosen machine.
func (s *State) dropMissingMachine() {
	name := s.typed.Machine
	if settings.IsThis(name) {
		return
	}
	if _, err := (settings.Settings{Machine: name}).Hardware(s.Home()); err != nil {
		UseMachine(&s.typed, "")
		s.notices = append(s.notices, fmt.Sprintf("The machine %.60q was not found, so the forecasts are for this computer.", name))
	}
}
