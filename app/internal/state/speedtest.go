package state

import (
	"context"

	"fyne.io/fyne/v2"

	"tokcast/internal/machine/machines"
	"tokcast/internal/machine/speedtest"
)

// SpeedTest is how the latest test of this computer stands.
type SpeedTest struct {
	Running  bool
	Progress speedtest.Progress
	// Result is nil until a test has ended, and after one was Cancelled.
	Result    *speedtest.Result
	Cancelled bool
	// Err is why the result could not be kept.
	Err error

	cancel func()
}

// SpeedTest is the latest test.
func (s *State) SpeedTest() SpeedTest { return s.test }

// ListenToProgress calls changed as a test or a reading goes on, which alters no forecast.
func (s *State) ListenToProgress(changed func()) {
	s.progressListeners = append(s.progressListeners, changed)
}

// ToggleSpeedTest starts a test, or cancels the one that is running. The
// forecasts take up its result.
func (s *State) ToggleSpeedTest() {
	if s.test.Running {
		s.test.cancel()
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.test = SpeedTest{Running: true, Progress: speedtest.Progress{Stage: speedtest.StageRAM}, cancel: cancel}
	notify(s.progressListeners)
	var result speedtest.Result
	var err error
	computer, progress := s.computer(), s.progressInSteps()
	s.background(func() { result, err = computer.Measure(ctx, progress) }, func() {
		if cancel(); err != nil {
			s.test = SpeedTest{Cancelled: true}
			notify(s.progressListeners)
			return
		}
		s.Change(func(l *machines.Library) error { return l.Record(result) },
			func(err error) { s.test = SpeedTest{Result: &result, Err: err} })
	})
}

// progressInSteps redraws seldom, since drawing takes cores from the test.
func (s *State) progressInSteps() func(speedtest.Progress) {
	const step = 0.04
	var last speedtest.Progress
	return func(now speedtest.Progress) {
		if now.Stage == last.Stage && now.Fraction < last.Fraction+step {
			return
		}
		last = now
		fyne.Do(func() {
			s.test.Progress = now
			notify(s.progressListeners)
		})
	}
}
