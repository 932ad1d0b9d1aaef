package state

import (
	"slices"

	"tokcast/internal/report"
)

// Notices are troubles with what is stored, until they are dismissed.
func (s *State) Notices() []string { return s.notices }

// Report adds a notice.
func (s *State) Report(err error) {
	if text := report.Printable(err.Error()) + "."; !slices.Contains(s.notices, text) {
		s.notices = append(s.notices, text)
		notify(s.listeners)
	}
}

// Dismiss clears the notices.
func (s *State) Dismiss() {
	s.notices = nil
	notify(s.listeners)
}
