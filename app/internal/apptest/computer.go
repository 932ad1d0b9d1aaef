package apptest

import (
	"context"
	"testing"

	"tokcast/app/internal/state"
	"tokcast/catalog"
	"tokcast/hwdetect"
	"tokcast/internal/base/store"
	"tokcast/internal/machine/speedtest"
)

// Computer is a state.Computer with given readings.
type Computer struct {
	Machine catalog.Machine
	Now     hwdetect.State
	Result  speedtest.Result
	// Halfway, where it is set, is called in the middle of a speed test.
	Halfway func()
}

// Read implements state.Computer.
func (c *Computer) Read(context.Context) (catalog.Machine, hwdetect.State) { return c.Machine, c.Now }

// Measure implements state.Computer.
func (c *Computer) Measure(ctx context.Context, progress func(speedtest.Progress)) (speedtest.Result, error) {
	if progress(speedtest.Progress{Stage: speedtest.StageDisk, Fraction: 0.5}); c.Halfway != nil {
		c.Halfway()
	}
	return c.Result, ctx.Err()
}

// NewState makes a state for the computer, under a temporary TOKCAST_HOME.
func NewState(t testing.TB, c *Computer) *state.State {
	t.Setenv("TOKCAST_HOME", t.TempDir())
	return &state.State{Store: store.Default(), Computer: c, Now: catalog.Start}
}
