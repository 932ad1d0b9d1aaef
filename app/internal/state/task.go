package state

import "context"

// Task is slow work that can be cancelled. The zero value is idle.
type Task struct {
	current *context.CancelFunc
}

// Running reports whether work is under way.
func (t *Task) Running() bool { return t.current != nil }

// Start runs work off the window's goroutine, and then done back on it. Work
// that it takes the place of is cancelled, and never calls its own done.
func (t *Task) Start(s *State, work func(context.Context) error, done func(error)) {
	t.Abandon()
	ctx, cancel := context.WithCancel(context.Background())
	t.current = &cancel
	var err error
	s.background(func() { err = work(ctx) }, func() {
		if cancel(); t.current == &cancel {
			t.current = nil
			done(err)
		}
	})
}

// Cancel asks the work to end. Done is still called.
func (t *Task) Cancel() {
	if t.current != nil {
		(*t.current)()
	}
}

// Abandon cancels the work, and drops its result.
func (t *Task) Abandon() {
	t.Cancel()
	t.current = nil
}

func (s *State) background(work, then func()) {
	if s.Background != nil {
		s.Background(work, then)
		return
	}
	work()
	then()
}
