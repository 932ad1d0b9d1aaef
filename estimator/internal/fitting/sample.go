// Package fitting fits the speed coefficients to the public measurements, and
// judges them by cross-validation.
package fitting

import (
	"fmt"
	"math"

	"tokcast/estimator"
	"tokcast/estimator/internal/speed"
	"tokcast/internal/forecast/measured"
	"tokcast/internal/forecast/settings"
)

// Sample is a measurement, with the run that forecasts it.
type Sample struct {
	*measured.Measurement
	// Device and Family are what cross-validation leaves out.
	Device, Family string
	probe          speed.Probe
	// devices are the sample's own, and may be tuned freely.
	devices []*speed.Device
}

// noHome suffices, since every measurement names its machine.
var noHome settings.Home

// Samples prepares every measurement.
func Samples() ([]*Sample, error) {
	var samples []*Sample
	for _, m := range measured.All() {
		x, _, err := m.Settings.Estimate(noHome, m.Model)
		if err != nil {
			return nil, fmt.Errorf("%s on %s: %w", m.Model, m.Device(), err)
		}
		samples = append(samples, newSample(m, x))
	}
	return samples, nil
}

func newSample(m *measured.Measurement, x *estimator.Estimate) *Sample {
	s := &Sample{Measurement: m, Device: x.Machine.CPU.Name, Family: x.Model.Family}
	s.probe = speed.Probe{Run: x.Timer.Run, Attention: speed.AttentionWorkOf(x.Timer.Layers, m.Depth+1, m.Tokens), Batch: m.Parallel}
	if m.Prefill {
		s.probe.Attention, s.probe.Tokens = speed.AttentionWorkOf(x.Timer.Layers, m.Depth, m.Tokens), m.Tokens
	}
	if s.devices = s.probe.Run.Devices(); len(s.probe.Run.GPUs) > 0 {
		s.Device = x.Machine.GPUs[0].Name
	}
	return s
}

// seconds is the measured time of the whole prompt, or of one token.
func (s *Sample) seconds() float64 { return float64(max(s.probe.Tokens, 1)) / float64(s.Speed) }

// logError is the log of forecast speed over measured speed.
func (s *Sample) logError() float64 {
	cost := s.probe.Cost()
	return math.Log(s.seconds() / cost.Total())
}

// setup names the computer and software of the measurement. Its samples share
// their quirks: a driver, a power limit, a build.
func (s *Sample) setup() string {
	return fmt.Sprint(s.Credit, s.Device, s.devices[0].Backend, s.Settings.Runtime, s.Settings.CPU, s.Era, s.Prefill)
}

// Result is how a forecast fared on a sample.
type Result struct {
	*Sample
	LogError float64
	Doubts   speed.Doubts
	// tuned has devices of its own, with the coefficients that made the forecast.
	tuned speed.Probe
}

// Error is the miss as a share of the measured speed.
func (r Result) Error() float64 { return math.Abs(math.Expm1(r.LogError)) }

// Judge forecasts the current samples with a table.
func Judge(table *speed.Table, samples []*Sample) (results []Result) {
	known := map[speed.Class]speed.Coefficients{}
	for _, s := range samples {
		if s.Era != measured.Current {
			continue
		}
		for _, d := range s.devices {
			if _, ok := known[d.Class]; !ok {
				known[d.Class] = table.Coefficients(d.Class)
			}
			d.Tune(known[d.Class])
		}
		cost := s.probe.Cost()
		results = append(results, Result{s, s.logError(), table.Doubts(&s.probe, &cost), s.probe.On(func(d *speed.Device) *speed.Device { return new(*d) })})
	}
	return results
}
