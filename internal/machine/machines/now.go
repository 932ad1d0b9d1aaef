package machines

import (
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/hwdetect"
	"tokcast/internal/forecast/report"
)

// Moment is this computer with only the memory that was free when it was read.
// It gives the second answer: whether a model fits right now.
type Moment struct {
	state hwdetect.State
	// freeGPU goes with the machine's accelerators.
	freeGPU []catalog.Figure[catalog.Bytes]
	crowded *estimator.Estimator
}

// Now prepares the second answer for an estimator's forecasts. Use it only where
// Settings.OnThisComputer holds.
func Now(e *estimator.Estimator, state hwdetect.State) *Moment {
	m := e.Machine()
	now := &Moment{state: state}
	// Where a size had to be corrected, the reading of what is free is wrong too.
	if m.RAM.Size.Origin == catalog.Typed {
		now.state.FreeRAM = catalog.Figure[catalog.Bytes]{}
	}
	used, crowded := m.Accelerators(), withDefaults(m)
	for i, gpu := range m.GPUs {
		if !slices.Contains(used, gpu) {
			continue
		}
		var free catalog.Figure[catalog.Bytes]
		if i < len(state.FreeGPU) && gpu.Memory.Origin != catalog.Typed && (!gpu.Unified() || m.RAM.Size.Origin != catalog.Typed) {
			free = state.FreeGPU[i]
		}
		if gpu.Unified() && !free.Known() && now.state.FreeRAM.Known() {
			free = catalog.From(catalog.Assumed, now.state.FreeRAM.Value+gpu.Memory.Value)
		}
		now.freeGPU = append(now.freeGPU, free)
		if free.Known() {
			crowded.GPUs[i].Usable.Value = min(crowded.GPUs[i].Usable.Value, free.Value)
		}
	}
	if free := now.state.FreeRAM; free.Known() {
		crowded.RAM.Usable.Value = min(crowded.RAM.Usable.Value, free.Value)
	}
	var err error
	now.crowded, err = estimator.New(crowded, e.Workload(), e.Options())
	if err != nil {
		now.crowded = e
	}
	return now
}

// Answer says how one of that estimator's estimates would fare now.
func (now *Moment) Answer(x *estimator.Estimate) report.Now {
	answer := report.Now{Usual: x, Estimate: x, OnBattery: now.state.OnBattery.Value, FreeDisk: now.state.FreeDisk}
	if x.Fit == estimator.NoFit {
		return answer
	}
	answer.Shortages = now.shortages(x)
	if len(answer.Shortages) > 0 {
		if crowded, err := now.crowded.Estimate(x.Model, x.Quant); err == nil {
			answer.Estimate = crowded
		}
	}
	return answer
}

// Short reports whether the answer would differ, without working it out.
func (now *Moment) Short(x *estimator.Estimate) bool {
	return x.Fit != estimator.NoFit && len(now.shortages(x)) > 0
}

func (now *Moment) shortages(x *estimator.Estimate) (shortages []report.Shortage) {
	note := func(name string, needed catalog.Bytes, free catalog.Figure[catalog.Bytes]) {
		if free.Known() && needed > free.Value {
			shortages = append(shortages, report.Shortage{Memory: name, Needed: needed, Free: free.Value})
		}
	}
	for _, card := range x.Memory.Cards {
		if card.Index < len(now.freeGPU) {
			note(card.Name, card.Total(), now.freeGPU[card.Index])
		}
	}
	inRAM := x.Memory.Host.Total()
	if x.Memory.Unified {
		if len(shortages) > 0 {
			return shortages // the same memory
		}
		inRAM += max(x.Memory.GPU.Total()-x.Memory.Cards[0].Memory.Value, 0)
	}
	note("RAM", inRAM, now.state.FreeRAM)
	return shortages
}

// Estimator forecasts within the memory that was free.
func (now *Moment) Estimator() *estimator.Estimator { return now.crowded }
