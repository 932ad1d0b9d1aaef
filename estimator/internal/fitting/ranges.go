package fitting

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"tokcast/estimator/internal/speed"
)

// coverage is the share of the held-out results that a range should hold.
const coverage = 0.76

// leastSpread keeps every doubt in play, even one that the data hardly shows: an
// assumed figure or a split must always widen a range.
const leastSpread = 0.05

// FitSpread sizes the doubts so that ranges hold the results. It is a quantile
// regression.
func FitSpread(results []Result) (spread speed.Spread) {
	for i := range spread {
		spread[i] = fitSizes(slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return int(r.Doubts[speed.NewSize]) != i }))
	}
	return spread
}

func fitSizes(results []Result) (spread speed.Sizes) {
	weight := weights(results)
	spreadAt := func(x []float64) (s speed.Sizes) {
		for i := range s {
			s[i] = math.Hypot(leastSpread, x[i])
		}
		return s
	}
	loss := func(x []float64) (sum float64) {
		s := speed.Spread{spreadAt(x), spreadAt(x)}
		for i := range results {
			r := &results[i]
			outside := math.Abs(r.LogError) - math.Log(s.Factor(&r.Doubts))
			sum += max(coverage*outside, (coverage-1)*outside) * weight[i]
		}
		return sum
	}
	x := make([]float64, speed.NewSize)
	for i := range x {
		x[i] = 0.1
		if speed.Doubt(i) >= speed.ThinEvidence {
			x[i] = 0.5
		}
	}
	for range 2 { // a simplex can collapse early, and a restart frees it
		result, _ := optimize.Minimize(optimize.Problem{Func: loss}, x, &optimize.Settings{FuncEvaluations: 5000}, &optimize.NelderMead{})
		x = result.X
	}
	for i, value := range spreadAt(x) {
		spread[i] = fourDigits(value)
	}
	return spread
}

// weights lets a device with many rows count less for each.
func weights(results []Result) (weights []float64) {
	const crowd = 200
	rows := map[string]float64{}
	for _, r := range results {
		rows[r.Device]++
	}
	for _, r := range results {
		weights = append(weights, 1/(1+rows[r.Device]/crowd))
	}
	return weights
}
