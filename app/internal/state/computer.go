package state

import (
	"context"
	"sync"
	"time"

	"tokcast/catalog"
	"tokcast/hwdetect"
	"tokcast/internal/base/host"
	"tokcast/internal/machine/machines"
	"tokcast/internal/machine/speedtest"
)

// Computer is the hardware that the window runs on. Both calls may take seconds.
type Computer interface {
	Read(context.Context) (catalog.Machine, hwdetect.State)
	Measure(context.Context, func(speedtest.Progress)) (speedtest.Result, error)
}

type realComputer struct{}

func (realComputer) Read(ctx context.Context) (catalog.Machine, hwdetect.State) {
	readings := hwdetect.Read(ctx)
	return readings.Machine(), readings.Now()
}

// Measure reads the free memory afresh, since the test may take only a share of it.
func (realComputer) Measure(ctx context.Context, progress func(speedtest.Progress)) (speedtest.Result, error) {
	return speedtest.Run(ctx, speedtest.Options{FreeRAM: hwdetect.FreeRAM(), Dir: host.ModelFolder()}, progress)
}

func (s *State) computer() Computer {
	if s.Computer == nil {
		return realComputer{}
	}
	return s.Computer
}

// Moment is what was free on this computer when it was last read.
type Moment struct {
	hwdetect.State
	At time.Time
	// Reading says that it is being read again.
	Reading bool
}

// Moment is the last reading.
func (s *State) Moment() Moment { return s.moment }

// Detect reads this computer, and the catalog and the store meanwhile. It never
// runs on a timer, since it wakes a sleeping GPU.
func (s *State) Detect() {
	if s.moment.Reading {
		return
	}
	s.moment.Reading = true
	notify(s.progressListeners)
	var machine catalog.Machine
	var now hwdetect.State
	computer, library, models := s.computer(), s.Library(), s.Models()
	s.background(func() {
		var reading sync.WaitGroup
		reading.Go(func() { machine, now = computer.Read(context.Background()) })
		library.Reload()
		models.Added()
		prepare()
		reading.Wait()
	}, func() {
		s.moment = Moment{State: now, At: time.Now()}
		s.SetDetected(machine)
		s.reportProblems()
		s.FindInstalled()
		s.FindStarted(nil)
	})
}

// reportProblems makes a notice of each stored file that cannot be used.
func (s *State) reportProblems() {
	for _, err := range []error{s.Library().Problem(), s.Models().Problem(), s.Book().Problem()} {
		if err != nil {
			s.Report(err)
		}
	}
}

// RightNow says how the chosen model would fare beside the programs that were
// running, where that differs from its forecast.
func (s *State) RightNow() (sentences []string) {
	if s.result == nil || !s.result.Settings.OnThisComputer() {
		return nil
	}
	now := machines.Now(s.result.Detail, s.moment.State).Answer(s.result.Estimate)
	if now.Differs() {
		sentences = append(sentences, now.Sentence())
	}
	return append(sentences, now.Warnings()...)
}
