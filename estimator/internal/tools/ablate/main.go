// Command ablate prints what each term of the speed formulas is worth: how much
// worse both cross-validations are without it. It takes about five minutes.
package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"sync"

	"tokcast/estimator/internal/fitting"
	"tokcast/estimator/internal/speed"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "ablate:", err)
		os.Exit(1)
	}
}

func run() error {
	// A fit retunes its samples, so each that runs beside another has its own.
	samples, err := fitting.Samples()
	if err != nil {
		return err
	}
	others, _ := fitting.Samples()
	var terms []speed.Term
	for term := range speed.TermCount {
		terms = append(terms, term)
	}
	var devices, families fitting.Ablation
	var both sync.WaitGroup
	both.Go(func() { devices = fitting.Ablate(samples, fitting.ByDevice, fitting.Folds, terms) })
	both.Go(func() { families = fitting.Ablate(others, fitting.ByFamily, fitting.Folds, terms) })
	both.Wait()
	worth := func(term speed.Term) float64 { return devices.Gain(term) + families.Gain(term) }
	slices.SortFunc(terms, func(a, b speed.Term) int { return cmp.Compare(worth(b), worth(a)) })
	fmt.Printf("%-20s %11s %11s\n", "Miss without", "New device", "New family")
	for _, term := range terms {
		fmt.Printf("%-20s %+10.2f%% %+10.2f%%\n", term, devices.Gain(term), families.Gain(term))
	}
	return nil
}
