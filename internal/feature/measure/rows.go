package measure

import (
	"fmt"
	"math"
	"slices"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// Row sets a measured figure beside its forecasts. Each text may be Unknown.
type Row struct {
	Name, Measured string
	// Forecast is without calibration. Miss is how far it is above or below the measurement: "+12%".
	Forecast, Bounds, Miss string
	// Calibrated is the forecast that the computer's other runs give.
	Calibrated, CalibratedMiss string
}

// metric reads a figure from a forecast. Low and High are 0 where it has no range.
type metric struct {
	name     string
	measured float64
	write    func(float64) string
	forecast func(*estimator.Timing) estimator.Range[float64]
}

func plainRange[T ~float64](r estimator.Range[T]) estimator.Range[float64] {
	return estimator.Range[float64]{Value: float64(r.Value), Low: float64(r.Low), High: float64(r.High)}
}

func metrics(t *runtime.Timing) []metric {
	type timing = *estimator.Timing
	type span = estimator.Range[float64]
	wait := func(s float64) string { return report.Time(estimator.Seconds(s)) }
	gap := func(s float64) string { return report.TPOT(estimator.Seconds(s)) }
	speed := func(v float64) string { return report.Figure(v) + " tok/s" }
	tpot := func(f timing) span {
		return span{Value: float64(f.TPOT), Low: 1 / float64(f.Decode.High), High: 1 / float64(f.Decode.Low)}
	}
	return []metric{
		{"Load", float64(t.Load), wait, func(f timing) span { return span{Value: float64(f.Load)} }},
		{"TTFT", float64(t.TTFT), wait, func(f timing) span { return plainRange(f.TTFT) }},
		{"Prefill", float64(t.Prefill), speed, func(f timing) span { return plainRange(f.Prefill) }},
		{"Generation", float64(t.Decode), speed, func(f timing) span { return plainRange(f.Decode) }},
		{"TPOT", float64(t.TPOT), gap, tpot},
		{"End to end", float64(t.Total), wait, func(f timing) span { return plainRange(f.Total) }},
		{"ITL mean", float64(t.Gaps.Mean()), gap, tpot},
		{"ITL P50", float64(t.Gaps.Percentile(50)), gap, tpot},
		{"ITL P99", float64(t.Gaps.Percentile(99)), gap, func(timing) span { return span{} }},
	}
}

// Rows has a row for each figure, or for llama-bench the one that a test
// gives. Either forecast may be nil.
func Rows(r *runtime.Result, forecast, calibrated *estimator.Estimate) (rows []Row) {
	for _, m := range metrics(&r.Timing) {
		if m.measured == 0 && r.Program.Bench {
			continue
		}
		row := Row{Name: m.name, Measured: m.text(m.measured), Bounds: report.Unknown}
		plain, moved := m.of(forecast), m.of(calibrated)
		row.Forecast, row.Miss = m.text(plain.Value), Miss(plain.Value, m.measured)
		row.Calibrated, row.CalibratedMiss = m.text(moved.Value), Miss(moved.Value, m.measured)
		if plain.High > 0 {
			row.Bounds = m.write(plain.Low) + " to " + m.write(plain.High)
		}
		rows = append(rows, row)
	}
	return rows
}

func (m metric) of(x *estimator.Estimate) (r estimator.Range[float64]) {
	if x == nil || x.Timing == nil {
		return r
	}
	return m.forecast(x.Timing)
}

func (m metric) text(value float64) string {
	if value == 0 {
		return report.Unknown
	}
	return m.write(value)
}

// Miss is how far a forecast is above or below a measurement: "+12%".
func Miss(forecast, measured float64) string {
	if forecast == 0 || measured == 0 {
		return report.Unknown
	}
	if percent := math.Round(100 * (forecast/measured - 1)); percent != 0 {
		return fmt.Sprintf("%+.0f%%", percent)
	}
	return "0%"
}

// Stutter says whether the tokens came evenly, or "" where the gaps are unknown.
func Stutter(gaps runtime.Gaps) string {
	if len(gaps) == 0 {
		return ""
	}
	// A shorter pause is not noticed, however fast the other tokens come.
	const noticed estimator.Seconds = 0.05
	usual, pauses := gaps.Percentile(50), 0
	for _, gap := range gaps {
		if gap > max(3*usual, noticed) {
			pauses++
		}
	}
	longest := report.TPOT(slices.Max(gaps))
	if pauses == 0 {
		return "No stutter: the longest gap was " + longest + "."
	}
	return fmt.Sprintf("Stutter: %d of %s gaps were over three times the usual one, and the longest was %s.", pauses, report.Count(len(gaps)), longest)
}
