package main

import (
	"cmp"
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	stress = flag.Duration("stress", 0, "give random input for this long; the test then uses the race detector")
	seed   = flag.Uint64("seed", 1, "the seed of the random input")
)

func TestRandomInput(t *testing.T) {
	d := startDisplay(t)
	length, acts, flags := 10*time.Second, 10, []string{}
	if *stress > 0 {
		length, acts, flags = *stress, 40, []string{"-race"}
	}
	m := newMonkey(d.sandbox(t, build(t, "tokcast/cmd/tokcast", flags...)), *seed)
	m.play(length, acts)
	t.Logf("seed %d: %d acts in %d visits to the screens; the window said: %s", *seed, m.acts, m.visits, m.said())
	if races := strings.Count(m.said(), "WARNING: DATA RACE"); races > 0 {
		t.Errorf("the race detector made %d reports, of which %d pass through Tokcast's code", races, ourRaces(m.said()))
	}
}

// ourRaces counts the reports with a frame of ours other than those that start Fyne's loop.
func ourRaces(log string) (count int) {
	for _, report := range strings.Split(log, "WARNING: DATA RACE")[1:] {
		frames := regexp.MustCompile(`(?m)^  tokcast/\S+`).FindAllString(report, -1)
		if slices.ContainsFunc(frames, func(frame string) bool { return frame != "  tokcast/app.Run()" }) {
			count++
		}
	}
	return count
}

// BenchmarkRandomInput follows the window's memory through five minutes of random
// input, or as long as -stress says. The goal is that it levels off: a last fifth like the third.
func BenchmarkRandomInput(b *testing.B) {
	const samples = 10
	m := newMonkey(startDisplay(b).sandbox(b, build(b, "tokcast/cmd/tokcast")), *seed)
	var fifths [5]float64
	for b.Loop() {
		for i := range fifths {
			var megabytes []float64
			for range samples {
				m.play(cmp.Or(*stress, 5*time.Minute)/time.Duration(len(fifths)*samples), 20)
				megabytes = append(megabytes, m.megabytes())
			}
			fifths[i] = slices.Sorted(slices.Values(megabytes))[samples/2]
		}
	}
	b.Logf("median MB in each fifth: %.0f, after %d acts", fifths, m.acts)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(fifths[4], "MB-last")
	b.ReportMetric(fifths[4]/fifths[2], "last/middle")
}

// BenchmarkIdle sets each screen's use of the CPU against an empty Fyne window's
// over the same seconds. The goal is a ratio of 1.
func BenchmarkIdle(b *testing.B) {
	const settling, watching = 3 * time.Second, 8 * time.Second
	empty := startDisplay(b).sandbox(b, build(b, "tokcast/internal/dev/tools/emptywindow"))
	app := startDisplay(b).sandbox(b, build(b, "tokcast/cmd/tokcast"))
	app.await("its advice", app.advised)
	for b.Loop() {
		for i, title := range screenTitles {
			app.open(i)
			app.resize(1340, 700)
			time.Sleep(settling)
			appBefore, emptyBefore := app.busy(), empty.busy()
			time.Sleep(watching)
			appBusy, emptyBusy := app.busy()-appBefore, empty.busy()-emptyBefore
			b.ReportMetric(float64(appBusy)/float64(emptyBusy), title+"/empty")
			b.ReportMetric(100*float64(emptyBusy)/float64(watching), "%CPU-empty")
		}
	}
	b.ReportMetric(0, "ns/op")
}
