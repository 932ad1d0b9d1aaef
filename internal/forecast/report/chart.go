package report

import (
	"math"

	"github.com/dustin/go-humanize"

	"tokcast/catalog"
)

// GiB is Memory without its unit, for a figure that stands beside one that has it.
func GiB(b catalog.Bytes) string { return sized(b.GiB()) }

// Tick labels a round number on an axis: "2.5" or "1,000".
func Tick(n float64) string { return humanize.Commaf(math.Round(n*1000) / 1000) }
