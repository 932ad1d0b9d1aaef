package measure

import (
	"time"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// EntryJSON is a run as programs read it. Null stands for what is unknown.
type EntryJSON struct {
	ID       int           `json:"id"`
	When     time.Time     `json:"when"`
	Model    *string       `json:"model"`
	Quant    *string       `json:"quant"`
	ServedAs string        `json:"served_as"`
	Context  *int          `json:"context"`
	Hardware string        `json:"hardware"`
	Runtime  string        `json:"runtime"`
	Setup    runtime.Setup `json:"setup"`
	Measured MeasuredJSON  `json:"measured"`
	// Forecast is without calibration, and Calibrated is from the other runs.
	Forecast   *report.EstimateJSON `json:"forecast"`
	Calibrated *report.EstimateJSON `json:"calibrated_forecast"`
	Counts     bool                 `json:"counts"`
	Excluded   *string              `json:"why_not"`
	Notes      []string             `json:"notes"`
}

// MeasuredJSON holds the medians of the repeats. Lengths are in tokens.
type MeasuredJSON struct {
	Cached    int                        `json:"cached"`
	Prompt    *int                       `json:"prompt"`
	Answer    *int                       `json:"answer"`
	Repeats   *int                       `json:"repeats"`
	Variation *float64                   `json:"variation"`
	Load      *estimator.Seconds         `json:"load_s"`
	TTFT      *estimator.Seconds         `json:"ttft_s"`
	Prefill   *estimator.TokensPerSecond `json:"prefill_tps"`
	Decode    *estimator.TokensPerSecond `json:"decode_tps"`
	TPOT      *estimator.Seconds         `json:"tpot_s"`
	Total     *estimator.Seconds         `json:"total_s"`
	Gaps      *GapsJSON                  `json:"itl_s"`
}

// GapsJSON is the times between tokens.
type GapsJSON struct {
	Mean   estimator.Seconds   `json:"mean"`
	P50    estimator.Seconds   `json:"p50"`
	P99    estimator.Seconds   `json:"p99"`
	Series []estimator.Seconds `json:"series"`
}

// JSON prepares the entry for encoding.
func (e *Entry) JSON() EntryJSON {
	t := &e.Timing
	j := EntryJSON{
		ID: e.ID, When: e.When, ServedAs: e.Model.Name, Context: known(e.Setup.Context), Hardware: e.Hardware(), Runtime: e.Runtime(), Setup: e.Setup,
		Measured: MeasuredJSON{
			Cached: t.Cached, Prompt: known(t.Prompt), Answer: known(t.Answer), Repeats: known(t.Repeats), Variation: known(t.Variation),
			Load: known(t.Load), TTFT: known(t.TTFT), Prefill: known(t.Prefill), Decode: known(t.Decode), TPOT: known(t.TPOT), Total: known(t.Total),
		},
		Forecast: estimateJSON(e.Forecast), Calibrated: estimateJSON(e.Calibrated),
		Counts: e.Excluded == "", Excluded: known(e.Excluded), Notes: append([]string{}, e.Notes()...),
	}
	if e.Subject != nil {
		j.Model, j.Quant = &e.Subject.Model.ID, &e.Subject.Quant
	}
	if len(t.Gaps) > 0 {
		j.Measured.Gaps = &GapsJSON{t.Gaps.Mean(), t.Gaps.Percentile(50), t.Gaps.Percentile(99), t.Gaps}
	}
	return j
}

func known[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func estimateJSON(x *estimator.Estimate) *report.EstimateJSON {
	if x == nil {
		return nil
	}
	return new(runtimes.EstimateJSON(x))
}
