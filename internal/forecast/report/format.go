// Package report puts forecasts into words, figures and commands. The window and
// the terminal share it, so that one thing has one name and one rounding.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Unknown stands where there is no figure.
const Unknown = "–"

// Memory is in GiB: "4.6 GiB".
func Memory(b catalog.Bytes) string { return sized(b.GiB()) + " GiB" }

// Download is in decimal GB, as Hugging Face shows it: "4.9 GB".
func Download(b catalog.Bytes) string { return sized(float64(b)/float64(catalog.GB)) + " GB" }

func sized(n float64) string {
	switch {
	case n >= 99.95:
		return humanize.Comma(int64(math.Round(n)))
	case n > 0 && n < 0.095:
		return fmt.Sprintf("%.2f", max(n, 0.01))
	}
	return fmt.Sprintf("%.1f", n)
}

// Capacity is the size of a memory as it is sold: "24 GiB".
func Capacity(b catalog.Bytes) string { return strings.Replace(Memory(b), ".0 ", " ", 1) }

// Count groups thousands: "20,000".
func Count(n int) string { return humanize.Comma(int64(n)) }

// Context is a length of context: "8K", "1M" or "768". It rounds down.
func Context(tokens int) string {
	switch {
	case tokens >= 1<<20 && tokens%(1<<20) == 0:
		return strconv.Itoa(tokens>>20) + "M"
	case tokens >= 8<<10, tokens > 0 && tokens%(1<<10) == 0:
		return strconv.Itoa(tokens>>10) + "K"
	}
	return Count(tokens)
}

// Params is a number of weights: "8.2B".
func Params(n int64) string {
	if n >= 1e12 {
		return Figure(float64(n)/1e12) + "T"
	}
	if n >= 1e11 {
		return fmt.Sprintf("%.0fB", float64(n)/1e9)
	}
	return Figure(float64(n)/1e9) + "B"
}

// Figure keeps two significant digits, all that a forecast's range supports.
func Figure(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'e', 1, 64), 64)
	if rounded >= 1 && rounded < 10 {
		return fmt.Sprintf("%.1f", rounded)
	}
	if rounded >= 0.1 && rounded < 1 {
		return fmt.Sprintf("%.2f", rounded)
	}
	return humanize.Commaf(rounded)
}

// Speed is a speed without its unit: "42".
func Speed(v estimator.TokensPerSecond) string {
	if v == 0 {
		return Unknown
	}
	return Figure(float64(v))
}

// Time picks a unit that suits the wait: "80 ms", "3.2 s", "4.5 min".
func Time(s estimator.Seconds) string {
	if s == 0 {
		return Unknown
	}
	worth, unit := timeUnit(s)
	return Figure(float64(s)/worth) + " " + unit
}

func timeUnit(s estimator.Seconds) (worth float64, unit string) {
	switch {
	case s < 0.0995:
		return 1e-3, "ms"
	case s < 115: // which would round to 120
		return 1, "s"
	case s < 2*3600:
		return 60, "min"
	}
	return 3600, "h"
}

// TPOT is the gap between tokens, in milliseconds unless it is very long.
func TPOT(s estimator.Seconds) string {
	if s > 0 && s < 1 {
		return Figure(1000*float64(s)) + " ms"
	}
	return Time(s)
}

// SpeedBounds is a range without its unit: "36–49".
func SpeedBounds(r estimator.Range[estimator.TokensPerSecond]) string {
	return Speed(r.Low) + "–" + Speed(r.High)
}

// TimeBounds is a range in the unit of its value: "2.7–3.9 s".
func TimeBounds(r estimator.Range[estimator.Seconds]) string {
	worth, unit := timeUnit(r.Value)
	return Figure(float64(r.Low)/worth) + "–" + Figure(float64(r.High)/worth) + " " + unit
}

// Quality is the rating, marked with a tilde where it is inferred.
func Quality(s *estimator.Summary) string { return Rating(s.Model, s.Quality) }

// Rating writes any of a model's ratings as Quality does.
func Rating(m *catalog.Model, rating float64) string {
	switch quality := m.Quality; {
	case !quality.Known:
		return Unknown
	case quality.Inferred:
		return fmt.Sprintf("~%.0f", rating)
	}
	return fmt.Sprintf("%.0f", rating)
}
