package compare

import (
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// Measure is a figure with a range, by which machines are compared.
type Measure struct {
	// Term is its name in the glossary, and Title that over a chart.
	Term, Title string
	// Key heads its columns in a spreadsheet.
	Key string
	// Wait marks a time, of which less is better. The others are speeds.
	Wait bool
	of   func(*estimator.Timing) estimator.Range[float64]
}

func plain[T ~float64](r estimator.Range[T]) estimator.Range[float64] {
	return estimator.Range[float64]{Value: float64(r.Value), Low: float64(r.Low), High: float64(r.High)}
}

// The measures.
var (
	Prefill = Measure{"Prefill", "Prefill, tok/s", "prefill_tps", false, func(t *estimator.Timing) estimator.Range[float64] { return plain(t.Prefill) }}
	Decode  = Measure{"tok/s", "Generation, tok/s", "decode_tps", false, func(t *estimator.Timing) estimator.Range[float64] { return plain(t.Decode) }}
	TTFT    = Measure{"TTFT", "First token (TTFT)", "ttft_s", true, func(t *estimator.Timing) estimator.Range[float64] { return plain(t.TTFT) }}
	Total   = Measure{"End to end", "End to end", "total_s", true, func(t *estimator.Timing) estimator.Range[float64] { return plain(t.Total) }}

	Measures = []Measure{Prefill, Decode, TTFT, Total}
)

// Of is the forecast, or zero where the model does not run.
func (m Measure) Of(x Result) estimator.Range[float64] {
	if !x.Runs() {
		return estimator.Range[float64]{}
	}
	return m.of(x.Timing)
}

// Text is the rounded value. A speed has no unit.
func (m Measure) Text(x Result) string {
	if m.Wait {
		return report.Time(estimator.Seconds(m.Of(x).Value))
	}
	return report.Speed(estimator.TokensPerSecond(m.Of(x).Value))
}

// WithUnit is Text for a sentence.
func (m Measure) WithUnit(x Result) string {
	if m.Wait || !x.Runs() {
		return m.Text(x)
	}
	return m.Text(x) + " tok/s"
}

// Bounds is the rounded range, or empty where the model does not run.
func (m Measure) Bounds(x Result) string {
	r := m.Of(x)
	switch {
	case !x.Runs():
		return ""
	case m.Wait:
		return report.TimeBounds(estimator.Range[estimator.Seconds]{Value: estimator.Seconds(r.Value), Low: estimator.Seconds(r.Low), High: estimator.Seconds(r.High)})
	}
	return report.SpeedBounds(estimator.Range[estimator.TokensPerSecond]{Low: estimator.TokensPerSecond(r.Low), High: estimator.TokensPerSecond(r.High)})
}

// Better says which way is good.
func (m Measure) Better() string {
	if m.Wait {
		return "less is better"
	}
	return "more is better"
}

// LargestContext is the longest that fits as the model is placed.
func (r Result) LargestContext() string {
	if r.MaxContext == 0 {
		return report.Unknown
	}
	return report.Context(r.MaxContext)
}
