package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
)

// reportLeftOut fits again without each benchmark, and prints how well the
// abilities from all the others predict it.
func reportLeftOut(out io.Writer, full *fit) error {
	const fewest = 20 // results; a curve through fewer says little
	counts := map[string]int{}
	var names []string
	for _, r := range full.results {
		counts[r.benchmark]++
		if counts[r.benchmark] == fewest && r.benchmark != anchor {
			names = append(names, r.benchmark)
		}
	}
	slices.Sort(names)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Left out\tResults\tMean miss\tGuessing the mean\tCorrelation")
	for _, name := range names {
		scores, predicted, err := predictLeftOut(full, name)
		if err != nil {
			return fmt.Errorf("without %s: %w", name, err)
		}
		mean := slices.Repeat([]float64{stat.Mean(scores, nil)}, len(scores))
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.1f\t%.2f\n", name, len(scores),
			meanMiss(scores, predicted), meanMiss(scores, mean), stat.Correlation(scores, predicted, nil))
	}
	return table.Flush()
}

// predictLeftOut takes from the benchmark only the two numbers of its curve.
func predictLeftOut(full *fit, name string) (scores, predicted []float64, err error) {
	rest, err := fitAbilities(full.models, slices.DeleteFunc(slices.Clone(full.results), func(r result) bool { return r.benchmark == name }))
	if err != nil {
		return nil, nil, err
	}
	var abilities []float64
	for _, r := range full.results {
		if r.benchmark == name {
			scores, abilities = append(scores, r.score), append(abilities, rest.value(rest.apparentAbility(r)))
		}
	}
	b, _ := benchmarkNamed(name)
	predict := func(line []float64) []float64 {
		predicted := make([]float64, len(scores))
		for i, ability := range abilities {
			predicted[i], _ = b.score(line[0]*ability + line[1])
		}
		return predicted
	}
	miss := func(line []float64) float64 { return meanMiss(scores, predict(line)) }
	best, err := optimize.Minimize(optimize.Problem{Func: miss}, []float64{1, 0}, nil, &optimize.NelderMead{})
	if err != nil {
		return nil, nil, err
	}
	return scores, predict(best.X), nil
}

func meanMiss(scores, predicted []float64) (mean float64) {
	for i, score := range scores {
		mean += math.Abs(score-predicted[i]) / float64(len(scores))
	}
	return mean
}
