package main

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestProgram(t *testing.T) {
	program := build(t, "tokcast/cmd/tokcast")
	fails := func(t *testing.T, d *display, wanted string) {
		t.Helper()
		cmd := d.command(t, program, t.TempDir())
		var out strings.Builder
		cmd.Stderr = &out
		check(t, cmd.Start())
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait() // the status is checked below
		if status := cmd.ProcessState.ExitCode(); status != 1 || !strings.Contains(out.String(), wanted) {
			t.Errorf("it ended with status %d, saying: %s", status, &out)
		}
	}
	t.Run("opens with advice for this computer", func(t *testing.T) {
		d := startDisplay(t)
		cmd := d.command(t, program, t.TempDir())
		check(t, cmd.Start())
		defer stop(cmd)
		waitFor(t, "the window", d.painted)
		waitFor(t, "the advice", d.advised)
	})
	t.Run("explains a missing display", func(t *testing.T) { fails(t, &display{}, "tokcast-cli") })
	t.Run("explains a display that is not one", func(t *testing.T) { fails(t, &display{name: "nonsense"}, "tokcast-cli") })
	t.Run("ends without OpenGL", func(t *testing.T) { fails(t, startDisplay(t, "-extension", "GLX"), "tokcast-cli") })
}

// opening is what it took to open a window: seconds to its first painted frame,
// to its controls and to its results, and its peak megabytes once it has settled.
type opening struct{ painted, drawn, ready, megabytes float64 }

func (d *display) open(b *testing.B, program, home string, drawn, ready func() bool) (o opening) {
	waitFor(b, "the last window to go", func() bool { return !d.painted() })
	cmd, start := d.command(b, program, home), time.Now()
	check(b, cmd.Start())
	defer stop(cmd)
	waitFor(b, "the window", d.painted)
	o.painted = time.Since(start).Seconds()
	waitFor(b, "its controls", drawn)
	o.drawn = time.Since(start).Seconds()
	waitFor(b, "its contents", ready)
	o.ready = time.Since(start).Seconds()
	time.Sleep(time.Second / 2)
	o.megabytes = peakMegabytes(b, cmd.Process.Pid)
	return o
}

func median(all []opening, of func(opening) float64) float64 {
	values := make([]float64, len(all))
	for i, o := range all {
		values[i] = of(o)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// BenchmarkWindow sets the app against an empty Fyne window, taking turns. The
// goals are Home's recommendation within twice the empty one's start-up, and 100 MB more.
func BenchmarkWindow(b *testing.B) {
	const rounds = 5
	d, home := startDisplay(b), b.TempDir()
	app, empty := build(b, "tokcast/cmd/tokcast"), build(b, "tokcast/internal/dev/tools/emptywindow")
	d.open(b, app, home, d.controlled, d.advised) // fills the caches of fonts and shaders
	var apps, empties []opening
	for b.Loop() {
		for range rounds {
			apps, empties = append(apps, d.open(b, app, home, d.controlled, d.advised)), append(empties, d.open(b, empty, home, d.painted, d.painted))
		}
	}
	painted, megabytes := func(o opening) float64 { return o.painted }, func(o opening) float64 { return o.megabytes }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(empties, painted), "ms-empty")
	b.ReportMetric(median(apps, painted)/median(empties, painted), "window/empty")
	b.ReportMetric(median(apps, func(o opening) float64 { return o.drawn })/median(empties, painted), "controls/empty")
	b.ReportMetric(median(apps, func(o opening) float64 { return o.ready })/median(empties, painted), "advised/empty")
	b.ReportMetric(median(apps, megabytes)/median(empties, megabytes), "memory/empty")
	b.ReportMetric(median(apps, megabytes)-median(empties, megabytes), "MB-more")
}
