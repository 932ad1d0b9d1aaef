// Package hwdetect reads this computer and describes it as a catalog.Machine.
//
// Reading is apart from parsing: Read takes raw readings, and their methods are
// pure, so that readings from any system can be replayed on any other. Drivers
// are asked in a child process, for which a program must call Serve first.
package hwdetect

import (
	"context"
	"encoding/json"
	"fmt"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

// Serve must be the first call in main, or in TestMain. In a process that Read
// started, it asks a driver and exits. In any other it returns at once.
func Serve() { probe.Serve() }

// Readings are the raw facts about a computer at one moment. Their JSON holds
// no serial number or user name, so a bug report can carry it.
type Readings struct{ capture probe.Capture }

// Read takes the readings within five seconds, whatever the drivers do. It
// wakes a sleeping NVIDIA GPU, so call it once rather than on a timer.
func Read(ctx context.Context) Readings { return Readings{probe.Read(ctx)} }

// Machine describes the computer. What could not be read is assumed and
// labelled so, and the warnings say what to do about it.
func (r Readings) Machine() catalog.Machine { return interpret(&r.capture).machine }

// State is what changes from one moment to the next.
type State struct {
	FreeRAM catalog.Figure[catalog.Bytes]
	// FreeGPU is what a runtime could have now of each of Machine's GPUs. For an
	// integrated GPU, it overlaps with FreeRAM.
	FreeGPU []catalog.Figure[catalog.Bytes]
	// FreeDisk is the space where models are kept.
	FreeDisk  catalog.Figure[catalog.Bytes]
	OnBattery catalog.Figure[bool]
}

// Now gives the computer's state when the readings were taken.
func (r Readings) Now() State { return interpret(&r.capture).state }

// FreeRAM reads State.FreeRAM afresh. It asks no driver, so it is quick and lets a GPU sleep.
func FreeRAM() catalog.Figure[catalog.Bytes] {
	c := computer{Capture: new(probe.ReadRAM())}
	c.findRAMSize()
	return c.state.FreeRAM
}

// MarshalJSON writes the readings.
func (r Readings) MarshalJSON() ([]byte, error) { return json.Marshal(r.capture) }

// UnmarshalJSON reads what MarshalJSON wrote.
func (r *Readings) UnmarshalJSON(data []byte) error {
	var capture probe.Capture
	if err := json.Unmarshal(data, &capture); err != nil {
		return err
	}
	if capture.Format != probe.Format {
		return fmt.Errorf("the readings have format %d, and this version reads format %d", capture.Format, probe.Format)
	}
	r.capture = capture
	return nil
}
