// Package speedtest measures how fast this computer reads its RAM and its disk.
package speedtest

import (
	"context"
	"strings"
	"time"

	"tokcast/catalog"
)

// The stages of a test, in order.
const (
	StageRAM  = "Reading RAM"
	StageDisk = "Reading the disk"
)

// Options say what a test may use.
type Options struct {
	// FreeRAM is the memory that is free now. The test takes a quarter of it
	// at most, and leaves RAM unmeasured if it is unknown.
	FreeRAM catalog.Figure[catalog.Bytes]
	// Dir is an existing folder on the disk to measure. Empty skips the disk.
	Dir string
}

// Progress says how far a test has come.
type Progress struct {
	// Stage is StageRAM or StageDisk.
	Stage string
	// Fraction rises from 0 to 1 over the whole test.
	Fraction float64
}

// Result holds both parts of a test. One may fail without the other.
type Result struct {
	RAM, Disk Measurement
}

// Measurement is a read speed, or the reason why there is none.
type Measurement struct {
	// Bandwidth is the median of the runs. It means nothing unless Known.
	Bandwidth catalog.Bandwidth
	// Variation is the runs' standard deviation over their mean: 0.03 is 3%.
	Variation float64
	// Runs is how many runs were timed.
	Runs int
	// Reason is a sentence on why nothing was measured; empty if Known.
	Reason string
	// Warning is a sentence on why a Known figure deserves doubt, or empty.
	Warning string
}

// Known reports whether there is a figure.
func (m Measurement) Known() bool { return m.Runs > 0 }

// Run measures RAM and then the disk, in a few seconds. It calls progress,
// which may be nil, on the caller's goroutine. The only error is ctx's.
func Run(ctx context.Context, opts Options, progress func(Progress)) (Result, error) {
	return fullTest.run(ctx, opts, progress)
}

// plan is how much a test reads, and for how long.
type plan struct {
	ram  ramPlan
	disk diskPlan
}

var fullTest = plan{
	// A run spans two of a cgroup's usual 100 ms periods, so a quota shows in it.
	ram:  ramPlan{buffer: catalog.GiB, trial: 60 * time.Millisecond, run: 200 * time.Millisecond},
	disk: diskPlan{file: catalog.GiB, write: 2 * time.Second, run: 200 * time.Millisecond},
}

// runs is how many times each part is timed.
const runs = 7

func (p plan) run(ctx context.Context, opts Options, progress func(Progress)) (Result, error) {
	if progress == nil {
		progress = func(Progress) {}
	}
	whole := tracker(func(fraction float64) { progress(Progress{StageRAM, fraction}) })
	ram := orReason(p.ram.measure(ctx, opts.FreeRAM, whole.part(0, 0.5)))
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	whole = func(fraction float64) { progress(Progress{StageDisk, fraction}) }
	disk := orReason(p.disk.measure(ctx, opts, whole.part(0.5, 1)))
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	whole(1)
	return Result{RAM: ram, Disk: disk}, nil
}

// orReason turns the failure of one part into that part's result.
func orReason(m Measurement, err error) Measurement {
	if err != nil {
		return Measurement{Reason: "Not measured: " + strings.TrimSuffix(err.Error(), ".") + "."}
	}
	return m
}

// tracker is told what fraction of some work is done.
type tracker func(fraction float64)

// part returns a tracker for the stretch of the work between two fractions.
func (t tracker) part(from, to float64) tracker {
	return func(fraction float64) { t(from + (to-from)*min(fraction, 1)) }
}
