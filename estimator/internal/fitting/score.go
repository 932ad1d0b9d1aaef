package fitting

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"tokcast/estimator/internal/speed"
)

// Groups are the kinds of run that are scored apart. Deep is any run with 8,192
// tokens or more in the context.
var Groups = []string{
	"all", "everyday", "everyday-cpu", "everyday-igpu", "everyday-apple", "everyday-laptop", "everyday-offload", "everyday-lowbit",
	"fast", "gpu-dense", "gpu-moe", "deep", "cpu", "offload", "batched", "ollama", "mlx", "split",
}

// Select keeps the results of one test and group.
func Select(results []Result, prefill bool, group string) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool {
		return r.Prefill != prefill || !r.isIn(group)
	})
}

func (s *Sample) isIn(group string) bool {
	everyday := strings.HasPrefix(s.Group, "everyday")
	fast := !everyday && s.Group != "split"
	return map[string]bool{"all": true, "everyday": everyday, "fast": fast, "deep": fast && s.Depth >= 8192}[group] || group == s.Group
}

// Score sums up results, in percent.
type Score struct {
	Rows        int
	Median, P90 float64
	// Inside is the share of measurements within the range, and Width the median
	// of its high end over its low end, less one.
	Inside, Width float64
}

// ScoreOf scores results of one test.
func ScoreOf(results []Result, table *speed.Table) Score {
	if len(results) == 0 {
		return Score{}
	}
	var errors, widths []float64
	inside := 0
	for _, r := range results {
		factor := spreadOf(table, r.Prefill).Factor(&r.Doubts)
		errors, widths = append(errors, r.Error()), append(widths, factor*factor-1)
		if math.Abs(r.LogError) <= math.Log(factor) {
			inside++
		}
	}
	return Score{len(results), Percentile(errors, 0.5), Percentile(errors, 0.9), 100 * float64(inside) / float64(len(results)), Percentile(widths, 0.5)}
}

// Percentile is a quantile of shares, in percent.
func Percentile(shares []float64, p float64) float64 {
	return 100 * stat.Quantile(p, stat.Empirical, slices.Sorted(slices.Values(shares)), nil)
}

func spreadOf(table *speed.Table, prefill bool) *speed.Spread {
	if prefill {
		return &table.PrefillSpread
	}
	return &table.DecodeSpread
}
