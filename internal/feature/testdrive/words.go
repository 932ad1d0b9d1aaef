package testdrive

import (
	"fmt"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// Row sets a test-driven figure beside its forecast.
type Row struct{ Name, Driven, Bounds, Forecast, ForecastBounds string }

// Rows is empty where there is no estimate.
func (r *Result) Rows() []Row {
	if r.Estimate == nil || r.Estimate.Timing == nil || r.Forecast.Timing == nil {
		return nil
	}
	after, before := r.Estimate.Timing, r.Forecast.Timing
	speed := func(name string, a, b estimator.Range[estimator.TokensPerSecond]) Row {
		return Row{name, report.Speed(a.Value) + " tok/s", report.SpeedBounds(a), report.Speed(b.Value) + " tok/s", report.SpeedBounds(b)}
	}
	return []Row{
		speed("Prefill", after.Prefill, before.Prefill), speed("Generation", after.Decode, before.Decode),
		{"TTFT", report.Time(after.TTFT.Value), report.TimeBounds(after.TTFT), report.Time(before.TTFT.Value), report.TimeBounds(before.TTFT)},
	}
}

// Method says what was done.
func (r *Result) Method() string {
	return fmt.Sprintf("%s timed %d runs of slices with random weights, in %s and %s of disk. All of them have been removed.",
		r.Title, len(r.Slices), report.Time(estimator.Seconds(r.Took.Seconds())), report.Download(r.Disk))
}
