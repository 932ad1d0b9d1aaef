package estimator

import (
	"math"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// Measurement is a run that was timed on the machine.
type Measurement struct {
	// Forecast is the estimate for the same run, made without calibration.
	Forecast *Estimate
	// A speed that was not measured is 0.
	Prefill, Decode TokensPerSecond
}

// Calibration moves a machine's forecasts towards what was measured on it, and
// narrows their ranges. One wild run does not count.
type Calibration struct {
	decode, prefill []observation
}

type observation struct {
	speed.Observation
	runtime *catalog.RuntimeFacts
	backend catalog.Backend
}

// Calibrate learns from measurements. It returns nil where there are none.
func Calibrate(measurements []Measurement) *Calibration {
	var c Calibration
	for _, m := range measurements {
		x := m.Forecast
		if x.Timing == nil {
			continue
		}
		timer := &x.Timer
		observe := func(cost speed.Cost, forecast, measured TokensPerSecond) observation {
			seen := speed.Observation{Traits: timer.TraitsOf(&cost), LogRatio: math.Log(float64(forecast / measured))}
			return observation{seen, x.Runtime, x.Options.Backend}
		}
		w, parallel := x.Workload, x.Options.Parallel
		if m.Decode > 0 {
			c.decode = append(c.decode, observe(timer.Step(w.Cached+w.Prompt+w.Answer/2, parallel), x.Decode, m.Decode))
		}
		if m.Prefill > 0 {
			c.prefill = append(c.prefill, observe(timer.Read(w.Cached, w.Prompt*parallel), x.Prefill, m.Prefill))
		}
	}
	if len(c.decode)+len(c.prefill) == 0 {
		return nil
	}
	return &c
}

// corrections are for forecasts under one runtime and backend.
func (c *Calibration) corrections(runtime *catalog.RuntimeFacts, backend catalog.Backend) speed.Corrections {
	if c == nil {
		return speed.Corrections{}
	}
	correct := func(belief speed.Prior, all []observation) *speed.Correction {
		seen := make([]speed.Observation, len(all))
		for i, o := range all {
			seen[i] = o.Observation
			seen[i].OtherRuntime = o.runtime.Coefficients != runtime.Coefficients || (o.backend != backend && o.backend != catalog.CPUOnly && backend != catalog.CPUOnly)
		}
		return belief.Correct(seen)
	}
	return speed.Corrections{Decode: correct(speed.DecodePrior, c.decode), Prefill: correct(speed.PrefillPrior, c.prefill)}
}
