// Rate derives the catalog's quality ratings, and what each quantization costs,
// from tables of benchmark results. Run it in the repository's root:
//
//	go run ./internal/dev/tools/rate SCORES.csv QUANT-QUALITY.csv
//
// It rewrites ratings.csv and quant-loss.csv in catalog/data, and solution.csv
// here. It prints how well benchmarks and models are predicted when left out.
//
// Those tables are not in the repository. Without them,
//
//	go run ./internal/dev/tools/rate -add [SCORES.csv]
//
// rates the models that have no rating, and those in SCORES.csv, against
// solution.csv. It changes no other rating. docs/data.md has the method.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"tokcast/catalog"
)

// paths are the files that the tool writes.
type paths struct{ ratings, losses, solution string }

func main() {
	to := paths{"catalog/data/ratings.csv", "catalog/data/quant-loss.csv", "internal/dev/tools/rate/solution.csv"}
	if err := run(os.Args[1:], to, catalog.Models(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "rate:", err)
		os.Exit(1)
	}
}

func run(args []string, to paths, models []*catalog.Model, out io.Writer) error {
	switch {
	case len(args) == 1 && args[0] == "-add":
		return addRatings(nil, to, models, out)
	case len(args) != 2:
		return errors.New("give SCORES.csv and QUANT-QUALITY.csv to rate every model, or -add [SCORES.csv] to rate new ones")
	}
	if args[0] != "-add" {
		return rateAll(args[0], args[1], to, models, out)
	}
	results, err := readResults(args[1], models)
	if err != nil {
		return err
	}
	return addRatings(results, to, models, out)
}

func rateAll(scoresPath, trialsPath string, to paths, models []*catalog.Model, out io.Writer) error {
	rare, err := rareBenchmarks(scoresPath)
	if err != nil {
		return err
	}
	if len(rare) > 0 {
		fmt.Fprintf(out, "Not used, having no description and at most two scores: %s.\n\n", strings.Join(rare, "; "))
	}
	results, err := readResults(scoresPath, models, rare...)
	if err != nil {
		return err
	}
	trials, err := readTrials(trialsPath)
	if err != nil {
		return err
	}
	fitted, err := fitAbilities(models, results)
	if err != nil {
		return err
	}
	ratings := fitted.ratings()
	losses, err := quantLosses(models, trials, fitted)
	if err != nil {
		return err
	}
	return errors.Join(
		writeTable(to.ratings, ratingRows(models, ratings)),
		writeTable(to.losses, lossRows(losses)),
		writeTable(to.solution, fitted.solution().rows()),
		reportLeftOut(out, fitted),
		reportAdded(out, fitted),
	)
}
