package speedtest

import (
	"time"

	"gonum.org/v1/gonum/stat"

	"tokcast/catalog"
)

// steadyVariation is the most that runs may vary without a warning.
const steadyVariation = 0.15

// rate is a speed in GB/s. Windows' clock can give zero for a short run.
func rate(read catalog.Bytes, elapsed time.Duration) float64 {
	return float64(read) / float64(catalog.GB) / max(elapsed, time.Microsecond).Seconds()
}

// summarize reduces runs in GB/s to their median, which one disturbed run cannot move far.
func summarize(rates []float64) Measurement {
	mean, deviation := stat.MeanStdDev(rates, nil)
	m := Measurement{Bandwidth: catalog.Median(rates, func(gbs float64) catalog.Bandwidth { return catalog.Bandwidth(gbs) }), Variation: deviation / mean, Runs: len(rates)}
	if m.Variation > steadyVariation {
		m.Warning = "The runs disagree. Close busy programs and test again."
	}
	return m
}
