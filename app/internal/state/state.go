// Package state holds what the screens share: the settings, this computer, the
// chosen model, and the forecasts that follow from them. It belongs to the
// window's goroutine.
package state

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/store"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/installed"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/library"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// State is the shared state. The zero value waits for SetDetected, stores
// and reaches nothing, and does its slow work at once.
type State struct {
	// Store is where the user's machines are kept.
	Store store.Store
	// Background runs work off the window's goroutine, and then the other back on it.
	Background func(work, then func())
	// Computer is the hardware to read and test. Nil means the real one.
	Computer Computer
	// Folders is where to look for installed models, Hub where to look models up,
	// and Servers where to look for runtimes.
	Folders installed.Env
	Hub     hub.Client
	Servers runtime.Finder
	// Offline reports whether this computer has no network. Nil means that it has one.
	Offline func() bool
	// Busy gives the share of the CPUs that is in use. It may be nil.
	Busy func(context.Context) float64
	// Now tells how old the catalog is. Nil means the real time.
	Now func() time.Time
	// DriveOffered says that the user has answered Home's offer of a test drive.
	DriveOffered bool

	typed     settings.Settings
	detected  atomic.Pointer[catalog.Machine]
	moment    Moment
	library   *machines.Library
	models    *library.Library
	book      *measure.Book
	entries   []measure.Entry
	inventory *installed.Inventory
	scan      Task
	started   []guard.About
	// changes wait their turn to be written.
	changes []func()
	test    SpeedTest
	// restored says that the settings are the last run's, and may no longer hold.
	restored bool
	// stale says that a machine, a model or a run has changed since the result was made.
	stale   bool
	notices []string
	// awaited is the id of the last run's model, until that has been found.
	awaited   string
	hasChosen bool
	// model is nil until the user chooses one.
	model                        *catalog.Model
	result                       *Result
	err                          error
	listeners, progressListeners []func()
}

// Listen calls changed now, and after every change.
func (s *State) Listen(changed func()) {
	s.listeners = append(s.listeners, changed)
	changed()
}

// Settings is what the controls hold, valid or not.
func (s *State) Settings() settings.Settings { return s.typed }

// Result is the last good result. It is nil until there has been one.
func (s *State) Result() *Result { return s.result }

// Err says why the settings give no result of their own.
func (s *State) Err() error { return s.err }

// Home gives the settings the user's machines, models and calibration. Call it only once there is a Result.
func (s *State) Home() settings.Home {
	home, inventory := s.Book().Home(), s.inventory
	home.Installed, home.Offline = inventory.Files, s.Offline
	if s.Folders.Getenv != nil {
		home.Runtime = runtimes.Auto(s.Folders.Computer)
	}
	return home
}

// Restore starts from the last run's settings and the id of its model. Those that no longer hold give way.
func (s *State) Restore(last settings.Settings, model string) {
	s.typed, s.awaited, s.restored = last, model, true
}

// SetDetected takes this computer's hardware.
func (s *State) SetDetected(machine catalog.Machine) {
	s.detected.Store(&machine)
	if err := catalog.Current().Problem; err != nil {
		s.Report(err)
	}
	s.dropMissingMachine()
	s.rebind()
	if s.restored && s.adopt(&s.typed) != nil {
		s.typed = settings.Settings{}
		s.notices = append(s.notices, "The last settings no longer hold, so these are the defaults.")
	}
	s.stale, s.restored = !s.restored, false
	s.Refresh()
}

// Choose selects a model in a quantization. Nil means the recommended one of either.
func (s *State) Choose(model *catalog.Model, quant *catalog.Quant) {
	s.model, s.awaited, s.hasChosen = model, "", true
	s.Edit(func(to *settings.Settings) {
		to.Quant, to.FileSize = "", ""
		if quant == nil {
			return
		}
		to.Quant = quant.Name
		if runtime := to.RuntimeFacts(); quant.Format != catalog.GGUF && quant.Format != runtime.Hosts && !runtime.Loads(quant) {
			to.Runtime = ""
		}
	})
}

// Refresh makes the forecasts follow a change of something other than the settings.
func (s *State) Refresh() {
	if s.detected.Load() != nil {
		s.err = s.adopt(&s.typed)
		if s.err != nil && s.result != nil {
			_ = s.adopt(new(s.result.Settings)) // where that fails too, the last result stands
		}
	}
	s.Redraw()
}

// Redraw has every screen show the state afresh.
func (s *State) Redraw() { notify(s.listeners) }

// Edit changes the settings. While one of them is wrong, Err says so, and the
// result goes on following the others.
func (s *State) Edit(edit func(*settings.Settings)) {
	edit(&s.typed)
	if s.detected.Load() != nil {
		s.err = s.adopt(&s.typed)
		if s.err != nil && s.result != nil {
			good := s.result.Settings
			edit(&good)
			_ = s.adopt(&good) // where that fails too, the last result stands
		}
	}
	notify(s.listeners)
}

func notify(listeners []func()) {
	for _, changed := range listeners {
		changed()
	}
}

// adopt makes the result that of these settings. A file that was chosen earlier
// gives way where the new machine or runtime cannot run it.
func (s *State) adopt(to *settings.Settings) error {
	result, err := s.rank(*to)
	if err != nil {
		return err
	}
	if s.model != nil && result.EntryOf(s.model) == nil {
		s.notices = append(s.notices, text.Printable(s.model.Name)+" is not listed, since its file is for another runtime.")
		s.model, to.Quant, to.FileSize = nil, "", ""
	}
	model := cmp.Or(s.model, result.Ranking.Entries[0].Best.Model)
	err = result.estimate(to, model)
	if err != nil && s.result != nil && to.Quant == s.result.Settings.Quant && to.FileSize == s.result.Settings.FileSize {
		to.Quant, to.FileSize = "", ""
		err = result.estimate(to, model)
	}
	if err != nil {
		return err
	}
	if to.Quant != "" || to.FileSize != "" {
		s.model = model // a file belongs to one model
	}
	result.Settings, s.result, s.stale = *to, result, false
	return nil
}

// prepare reads the catalog and sizes its models, so that the first result is as
// quick as the later ones. Any goroutine may call it.
func prepare() {
	if e, err := estimator.New(catalog.Typical(), estimator.Workloads()[0], estimator.Options{}); err == nil {
		e.Rank(catalog.Models())
	}
}
