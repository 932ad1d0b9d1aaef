package main

import (
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
)

// caution is the standard deviations taken off every ability, so that a model
// with thin evidence, or none, does not become a top pick on a guess.
const caution = 1

// The weakest and the best model's places on the scale.
const lowest, highest = 2, 98

// scale gives the weakest model's ability, and the rating points in a unit of it.
func (f *fit) scale() (weakest, points float64) {
	if f.earlier != nil {
		return f.earlier[scaleWeakest], f.earlier[scalePoints]
	}
	weakest, best := math.Inf(1), math.Inf(-1)
	for _, r := range f.results {
		ability := f.value(f.ability(subject{model: r.model}))
		weakest, best = min(weakest, ability), max(best, ability)
	}
	return weakest, (highest - lowest) / (best - weakest)
}

// ratings rates every model, in their order.
func (f *fit) ratings() []catalog.Quality {
	weakest, points := f.scale()
	rate := func(s subject) float64 {
		ability := f.ability(s)
		cautious := f.value(ability) - caution*f.deviation(ability)
		return min(aboveZero(lowest+points*(cautious-weakest)), 100)
	}
	ratings := make([]catalog.Quality, len(f.models))
	for i, m := range f.models {
		q := catalog.Quality{Known: true, Benchmarks: f.benchmarksOf(m), Switchable: switchable(m, f.results)}
		q.Inferred = len(q.Benchmarks) == 0
		q.Rating = catalog.Rating{General: rate(subject{m, 0, false}), Coding: rate(subject{m, 0, true})}
		if q.Switchable {
			// A model that thinking confuses can always be run without.
			q.Plain = catalog.Rating{General: rate(subject{m, 1, false}), Coding: rate(subject{m, 1, true})}
			q.General, q.Coding = max(q.General, q.Plain.General), max(q.Coding, q.Plain.Coding)
		}
		ratings[i] = q
	}
	return ratings
}

// aboveZero bends the foot of the scale, so that the tiniest models keep their order.
func aboveZero(rating float64) float64 {
	const knee = 4
	return max(knee*math.Log1p(math.Exp(rating/knee)), 0.1)
}

func (f *fit) benchmarksOf(m *catalog.Model) []string {
	var names []string
	for _, r := range f.results {
		if r.model != m {
			continue
		}
		checked := slices.ContainsFunc(f.results, func(o result) bool { return o.model == m && o.benchmark == r.benchmark && !o.vendor })
		if checked {
			names = append(names, r.benchmark)
		} else {
			names = append(names, r.benchmark+" (maker's figure)")
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func ratingRows(models []*catalog.Model, ratings []catalog.Quality) [][]string {
	rows := [][]string{{"model", "general", "coding", "plain_general", "plain_coding", "benchmarks"}}
	for i, q := range ratings {
		row := []string{models[i].ID, decimal(q.General, 1), decimal(q.Coding, 1), "", "", strings.Join(q.Benchmarks, "; ")}
		if q.Switchable {
			row[3], row[4] = decimal(q.Plain.General, 1), decimal(q.Plain.Coding, 1)
		}
		rows = append(rows, row)
	}
	return rows
}
