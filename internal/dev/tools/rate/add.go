package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"tokcast/catalog"
)

// addRatings rates the models that have no rating or have results, and keeps
// the ratings of all the others.
func addRatings(results []result, to paths, models []*catalog.Model, out io.Writer) error {
	earlier, err := readSolution(to.solution)
	if err != nil {
		return err
	}
	for _, r := range results {
		if err := checkUnit(r); err != nil {
			return err
		}
	}
	fitted, err := fitAgainst(earlier, models, results)
	if err != nil {
		return err
	}
	ratings, added := fitted.ratings(), 0
	for i, m := range models {
		if m.Quality.Known && ratings[i].Inferred {
			ratings[i] = m.Quality
			continue
		}
		added++
		fmt.Fprintf(out, "%s: general %.1f, coding %.1f, from %d benchmarks\n", m.ID, ratings[i].General, ratings[i].Coding, len(ratings[i].Benchmarks))
	}
	if added == 0 {
		return errors.New("every model has a rating already, and no score was given")
	}
	return writeTable(to.ratings, ratingRows(models, ratings))
}

// checkUnit catches a score that was copied as a fraction, or from another column.
func checkUnit(r result) error {
	b, _ := benchmarkNamed(r.benchmark)
	isElo := b.ceiling > 100
	switch {
	case isElo && r.score <= 100:
		return fmt.Errorf("%s on %s: %g is not an Elo rating", r.model.ID, r.benchmark, r.score)
	case !isElo && (r.score < 0 || r.score > 100 || r.score > 0 && r.score < 1):
		return fmt.Errorf("%s on %s: give %g in percent, rounded to a whole number if it is under 1", r.model.ID, r.benchmark, r.score)
	}
	return nil
}

// fitAgainst fits a few results, with an earlier solution in place of all the
// results that it came from.
func fitAgainst(earlier solution, models []*catalog.Model, results []result) (*fit, error) {
	for _, r := range results {
		if earlier.has("results " + r.model.ID) {
			return nil, fmt.Errorf("%s was rated from the full tables, so only those can rate it again", r.model.ID)
		}
		if !earlier.has("difficulty " + r.benchmark) {
			return nil, fmt.Errorf("no rated model has a score on %q, so its difficulty is unknown; leave it out", r.benchmark)
		}
	}
	// A base model with no results was solved through its fine-tunes alone, so its own results may move it.
	earlier = maps.Clone(earlier)
	for _, r := range results {
		for _, own := range []string{"model ", "coding ", "switch "} {
			delete(earlier, own+r.model.ID)
		}
	}
	f := &fit{models: models, results: results, earlier: earlier, unknowns: map[string]int{}}
	f.curve(anchor) // so that there is something to solve for, even with no results
	return f, f.solve()
}

// reportAdded leaves out a tenth of the models at a time, rates each of them as
// -add would, and prints how far that lies from its rating in the full fit.
func reportAdded(out io.Writer, full *fit) error {
	const folds = 10
	var want, scored, unscored []float64
	ratings := full.ratings()
	for fold := range folds {
		heldOut := func(r result) bool { return slices.Index(full.models, r.model)%folds == fold }
		rest, err := fitAbilities(full.models, slices.DeleteFunc(slices.Clone(full.results), heldOut))
		if err != nil {
			return err
		}
		earlier := rest.solution()
		for i := fold; i < len(full.models); i += folds {
			if ratings[i].Inferred {
				continue
			}
			own := slices.DeleteFunc(slices.Clone(full.results), func(r result) bool {
				return r.model != full.models[i] || !earlier.has("difficulty "+r.benchmark)
			})
			with, errWith := fitAgainst(earlier, full.models, own)
			without, errWithout := fitAgainst(earlier, full.models, nil)
			if err := errors.Join(errWith, errWithout); err != nil {
				return err
			}
			want = append(want, ratings[i].General)
			scored, unscored = append(scored, with.ratings()[i].General), append(unscored, without.ratings()[i].General)
		}
	}
	_, err := fmt.Fprintf(out, "\nRated by -add, %d models left out miss their rating by a mean of %.1f points with their scores, and %.1f with none.\n",
		len(want), meanMiss(want, scored), meanMiss(want, unscored))
	return err
}
