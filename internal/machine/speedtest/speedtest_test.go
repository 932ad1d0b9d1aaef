package speedtest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"tokcast/catalog"
)

var quickTest = plan{
	ram:  ramPlan{buffer: leastBuffer, trial: time.Millisecond, run: 2 * time.Millisecond},
	disk: diskPlan{file: leastFile, write: time.Second, run: time.Millisecond},
}

func freeRAM(size catalog.Bytes) catalog.Figure[catalog.Bytes] {
	return catalog.From(catalog.Detected, size)
}

func quickOptions(t *testing.T) Options {
	return Options{FreeRAM: freeRAM(4 * leastBuffer), Dir: scratchDir(t)}
}

// scratchDir is a folder that fails the test if a file is left in it.
func scratchDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "speedtest")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := os.Remove(dir); err != nil {
			t.Errorf("a file was left behind: %v", err)
		}
	})
	return dir
}

func wantMeasured(t *testing.T, m Measurement) {
	t.Helper()
	for _, notADisk := range []string{errInRAM.Error(), errCached.Error(), "cannot bypass the cache"} {
		if strings.Contains(m.Reason, notADisk) {
			t.Skip("the temporary folder is not on a plain disk: ", m.Reason)
		}
	}
	if !m.Known() || m.Bandwidth <= 0 || m.Runs != runs || m.Reason != "" {
		t.Errorf("got %+v, want a figure", m)
	}
}

func wantReason(t *testing.T, m Measurement, part string) {
	t.Helper()
	if m.Known() || !strings.Contains(m.Reason, part) {
		t.Errorf("got %+v, want no figure and a reason with %q", m, part)
	}
}

func TestRunMeasuresBothPartsAndReportsProgress(t *testing.T) {
	opts := quickOptions(t)
	var stages []string
	var fractions []float64
	result, err := quickTest.run(t.Context(), opts, func(p Progress) {
		stages, fractions = append(stages, p.Stage), append(fractions, p.Fraction)
	})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{StageRAM, StageDisk}, slices.Compact(stages)); diff != "" {
		t.Error(diff)
	}
	if !slices.IsSorted(fractions) || fractions[0] != 0 || fractions[len(fractions)-1] != 1 {
		t.Errorf("progress does not rise from 0 to 1: %v", fractions)
	}
	wantMeasured(t, result.RAM)
	wantMeasured(t, result.Disk)
}

func TestABadFolderKeepsTheRAMFigure(t *testing.T) {
	for dir, reason := range map[string]string{
		"":                                   "no folder",
		filepath.Join(scratchDir(t), "gone"): "cannot be opened",
		"speedtest.go":                       "not a folder",
	} {
		result, err := quickTest.run(t.Context(), Options{FreeRAM: freeRAM(4 * leastBuffer), Dir: dir}, nil)
		if err != nil {
			t.Fatal(err)
		}
		wantMeasured(t, result.RAM)
		wantReason(t, result.Disk, reason)
	}
}

func TestUnknownFreeMemoryKeepsTheDiskFigure(t *testing.T) {
	result, err := quickTest.run(t.Context(), Options{Dir: scratchDir(t)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantReason(t, result.RAM, "unknown")
	wantMeasured(t, result.Disk)
}

func TestNoFreeMemoryMeasuresNothing(t *testing.T) {
	result, err := Run(t.Context(), Options{FreeRAM: freeRAM(0), Dir: scratchDir(t)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantReason(t, result.RAM, "close some programs")
	wantReason(t, result.Disk, "close some programs")
}

func TestCancelStopsEveryPhaseAndLeavesNoFile(t *testing.T) {
	for _, at := range []float64{0, 0.05, 0.15, 0.3, 0.5, 0.6, 0.9} {
		opts := quickOptions(t)
		ctx, cancel := context.WithCancel(t.Context())
		late := 0
		result, err := quickTest.run(ctx, opts, func(p Progress) {
			if ctx.Err() != nil {
				late++
			}
			if p.Fraction >= at && p.Fraction < 1 {
				cancel()
			}
		})
		cancelled := ctx.Err() != nil // not where the disk is refused before that point
		cancel()
		if cancelled && (!errors.Is(err, context.Canceled) || result != Result{} || late > 0) {
			t.Errorf("cancelled at %v: %+v, %v, and %d more steps", at, result, err, late)
		}
	}
}

func TestSummaryIsTheMedianAndWarnsOfNoise(t *testing.T) {
	for _, c := range []struct {
		rates []float64
		want  Measurement
	}{
		{[]float64{51, 49, 50}, Measurement{Bandwidth: 50, Variation: 0.02, Runs: 3}},
		{[]float64{50, 20, 50}, Measurement{
			Bandwidth: 50, Variation: 0.433, Runs: 3,
			Warning: "The runs disagree. Close busy programs and test again.",
		}},
	} {
		if diff := cmp.Diff(c.want, summarize(c.rates), cmpopts.EquateApprox(0, 0.001)); diff != "" {
			t.Error(diff)
		}
	}
}
