// Rate derives the catalog's quality ratings, and what each quantization costs,
// from tables of benchmark results. Run it in the repository's root:
//
//	go run ./internal/dev/tools/rate SCORES.csv QUANT-QUALITY.csv
//
// It rewrites ratings.csv and quant-loss.csv in catalog/data, and prints how well
// each benchmark is predicted when it is left out. docs/data.md has the method.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"tokcast/catalog"
)

func main() {
	if err := run(os.Args[1:], filepath.Join("catalog", "data"), catalog.Models(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "rate:", err)
		os.Exit(1)
	}
}

func run(args []string, folder string, models []*catalog.Model, out io.Writer) error {
	if len(args) != 2 {
		return errors.New("usage: go run ./internal/dev/tools/rate SCORES.csv QUANT-QUALITY.csv")
	}
	results, err := readResults(args[0], models)
	if err != nil {
		return err
	}
	trials, err := readTrials(args[1])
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
		writeTable(filepath.Join(folder, "ratings.csv"), ratingRows(models, ratings)),
		writeTable(filepath.Join(folder, "quant-loss.csv"), lossRows(losses)),
		reportLeftOut(out, fitted),
	)
}
