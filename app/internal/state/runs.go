package state

import (
	"context"
	"slices"

	"tokcast/hwdetect"
	"tokcast/internal/base/guard"
	"tokcast/internal/feature/measure"
	"tokcast/internal/feature/run"
	"tokcast/internal/machine/machines"
)

// Book holds the timed runs. The forecasts follow a change that is made through ChangeRuns.
func (s *State) Book() *measure.Book {
	if s.book == nil {
		home := s.Library().Home()
		home.Model = s.Models().Find
		s.book = measure.Open(s.Store, home)
	}
	return s.book
}

// Runs lists the runs, the latest first, as of the last ChangeRuns.
func (s *State) Runs() []measure.Entry { return s.entries }

// ChangeRuns alters the runs as Change does the machines.
func (s *State) ChangeRuns(change func(*measure.Book) error, done func(error)) {
	var entries []measure.Entry
	book := s.Book()
	s.Change(func(*machines.Library) error {
		err := change(book)
		entries = book.Entries()
		return err
	}, func(err error) {
		s.entries = entries
		done(err)
	})
}

// ReloadRuns takes up what has been stored since, by either program.
func (s *State) ReloadRuns(then func()) {
	s.ChangeRuns(func(b *measure.Book) error {
		b.Reload()
		return nil
	}, func(error) {
		s.reportProblems()
		then()
	})
}

// BatteryCheck gives a function, for any goroutine, that reads whether this computer is on battery.
func (s *State) BatteryCheck() func() bool {
	computer := s.computer()
	return func() bool {
		_, now := computer.Read(context.Background())
		return now.OnBattery.Value
	}
}

// Launcher is what gets models running, for any goroutine.
func (s *State) Launcher() run.Env {
	computer := s.computer()
	return run.Env{Hub: s.Hub, Store: s.Store, Computer: s.Folders.Computer, Finder: s.Servers, Yard: guard.In(s.Store.Dir), Busy: s.Busy, Now: func(ctx context.Context) hwdetect.State {
		_, now := computer.Read(ctx)
		return now
	}}
}

// Started lists the servers that Tokcast started, as of the last FindStarted.
func (s *State) Started() []guard.About { return s.started }

// FindStarted does work in the background, if there is any, and then lists the servers afresh.
func (s *State) FindStarted(work func(guard.Yard)) {
	var found []guard.About
	yard := guard.In(s.Store.Dir)
	s.background(func() {
		if work != nil {
			work(yard)
		}
		found = yard.List()
	}, func() {
		if !slices.Equal(found, s.started) {
			s.started = found
			s.Redraw()
		}
	})
}

// RuntimesChanged makes the forecasts follow a runtime that has been installed.
func (s *State) RuntimesChanged() {
	s.stale = true
	s.Refresh()
}
