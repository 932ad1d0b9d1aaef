package state

import (
	"slices"

	"tokcast/internal/base/text"
)

// Notices are troubles with what is stored, until they are dismissed.
func (s *State) Notices() []string { return s.notices }

// Report adds a notice.
func (s *State) Report(err error) {
	if notice := text.Printable(err.Error()) + "."; !slices.Contains(s.notices, notice) {
		s.notices = append(s.notices, notice)
		notify(s.listeners)
	}
}

// Dismiss clears the notices.
func (s *State) Dismiss() {
	s.notices = nil
	notify(s.listeners)
}
