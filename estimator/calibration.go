package estimator

import (
	"math"
	"slices"
	"sync"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// Evidence is the kind of a measurement.
type Evidence string

// A real run may be wild. A slice is a few synthetic layers, repeated until their times settled,
// and a test drive is a whole model as its slices give it.
const (
	RealRun   Evidence = ""
	Slice     Evidence = "slice"
	TestDrive Evidence = "testdrive"
)

// Measurement is a run that was timed on the machine.
type Measurement struct {
	// Forecast is the estimate for the same run, made without calibration.
	Forecast *Estimate
	// A speed that was not measured is 0.
	Prefill, Decode TokensPerSecond
	Evidence        Evidence
	// Margins is for a slice or a test drive.
	Margins Margins
}

// Margins are the logs of the factors of two 80% ranges.
type Margins struct {
	Prefill float64 `json:"prefill"`
	Decode  float64 `json:"decode"`
}

// Calibration moves a machine's forecasts towards what was measured on it, and
// narrows their ranges. One wild run does not count.
type Calibration struct {
	// byEngine has a correction for each runtime's coefficients, worked out on first use.
	byEngine map[string]func() *speed.Correction
	// first is the engine of the first measurement, which speaks for those that have none.
	first  string
	driven map[string]Margins
}

// Calibrate learns from measurements, the latest first. It returns nil where there are none.
func Calibrate(measurements []Measurement) *Calibration {
	measurements = slices.DeleteFunc(slices.Clone(measurements), func(m Measurement) bool { return m.Forecast.Timing == nil })
	if len(measurements) == 0 {
		return nil
	}
	c := &Calibration{map[string]func() *speed.Correction{}, measurements[0].Forecast.Runtime.Coefficients, map[string]Margins{}}
	grouped, seen := map[string][]Measurement{}, map[string]bool{}
	for _, m := range measurements {
		engine, subject := m.Forecast.Runtime.Coefficients, m.Forecast.subject()
		if m.Evidence == TestDrive && seen[subject] {
			continue // a later run of the same file knows better
		}
		if m.Evidence == TestDrive {
			c.driven[subject] = m.Margins
		}
		grouped[engine], seen[subject] = append(grouped[engine], m), true
	}
	for engine, own := range grouped {
		c.byEngine[engine] = sync.OnceValue(func() *speed.Correction { return correct(own) })
	}
	return c
}

func correct(measurements []Measurement) *speed.Correction {
	var settled, steps, prompts []speed.Observation
	for _, m := range measurements {
		step, prompt := m.observations()
		if m.Evidence == RealRun {
			steps, prompts = append(steps, step...), append(prompts, prompt...)
		} else {
			settled = slices.Concat(settled, step, prompt)
		}
	}
	known := speed.Correct(settled)
	if credible := slices.Concat(speed.Credible(steps, known), speed.Credible(prompts, known)); len(credible) > 0 {
		return speed.Correct(append(settled, credible...))
	}
	return known
}

// observations gives one for each speed that was measured.
func (m *Measurement) observations() (step, prompt []speed.Observation) {
	x := m.Forecast
	w := &x.Workload
	observe := func(before, span, tokens int, measured TokensPerSecond, forecast Range[TokensPerSecond], margin float64) []speed.Observation {
		if measured == 0 {
			return nil
		}
		o := speed.Observation{
			Probe:   speed.Probe{Run: x.Timer.Run, Attention: speed.AttentionWorkOf(x.Timer.Layers, before, span), Tokens: tokens, Batch: x.Options.Parallel},
			Subject: x.subject(), Seconds: float64(max(tokens, 1)) / float64(measured), Doubt: math.Log(float64(forecast.Value / forecast.Low)),
		}
		const toDeviation, exact = 1.28, 0.004
		switch m.Evidence {
		case Slice:
			o.Noise, o.Quirk = max(margin/toDeviation, exact), exact
		case TestDrive: // its own forecast follows it wholly, and the others as far as it is sure
			o.Noise, o.Quirk = exact, max(margin, 0.05)
		}
		return []speed.Observation{o}
	}
	return observe(w.Cached+w.Prompt, w.Answer, 0, m.Decode, x.Timing.Decode, m.Margins.Decode),
		observe(w.Cached, w.Prompt, w.Prompt, m.Prefill, x.Timing.Prefill, m.Margins.Prefill)
}

func (s *Summary) subject() string { return subjectOf(s.Model, s.Quant, s.Fit, s.Runtime) }

// subjectOf is equal for runs of one file, in like placements, on one engine.
func subjectOf(model *catalog.Model, quant *catalog.Quant, fit Fit, runtime *catalog.RuntimeFacts) string {
	id := model.ID
	if model.Source != nil && model.Source.SameAs != "" {
		id = model.Source.SameAs
	}
	return id + " " + quant.Name + " " + string(fit) + " " + runtime.Coefficients
}

// correction is for forecasts under one runtime.
func (c *Calibration) correction(runtime *catalog.RuntimeFacts) *speed.Correction {
	if c == nil {
		return nil
	}
	if own := c.byEngine[runtime.Coefficients]; own != nil {
		return own()
	}
	return c.byEngine[c.first]().Shrunk()
}

// margins gives the factors of the ranges of a step and a prompt, and marks where they come from.
func (j *job) margins(t *Timing, s *Summary, p *plan, step, prompt speed.Probe) (stepFactor, promptFactor float64) {
	if c := j.options.Calibration; c != nil {
		if driven, found := c.driven[s.subject()]; found {
			t.Calibrated, t.TestDriven = true, true
			return math.Exp(driven.Decode), math.Exp(driven.Prefill)
		}
	}
	margin := func(probe speed.Probe) float64 {
		probe.Run.CPU, probe.Run.Quirks = j.plainCPU, speed.Quirks{}
		if p.pool != nil {
			probe.Run.GPUs = p.pool.plainStages
		}
		factor, bears := j.engine.correction.Narrow(&probe, speed.Fitted().Margin(&probe))
		if t.Calibrated = t.Calibrated || bears; probe.Tokens == 0 && !bears {
			t.Narrowest = narrowers[speed.Fitted().Gravest(&probe)]
		}
		return factor
	}
	return margin(step), margin(prompt)
}
