// Command fit refits the speed coefficients to the measurements, prints both
// cross-validations, and rewrites the figures and the plot in docs/accuracy.md.
// Run it from the repository's root, as `make fit` does.
package main

import (
	"fmt"
	"os"
	"regexp"

	"tokcast/estimator/internal/fitting"
)

const (
	coefficientsPath = "estimator/internal/speed/coefficients.csv"
	docPath          = "docs/accuracy.md"
	plotPath         = "docs/accuracy.png"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

var figuresBlock = regexp.MustCompile(`(?s)<!-- make fit -->.*<!-- end -->`)

func run() error {
	doc, err := os.ReadFile(docPath)
	if err != nil {
		return err
	}
	study, err := fitting.NewStudy()
	if err != nil {
		return err
	}
	figures := study.Tables()
	fmt.Print(figures)
	if err := os.WriteFile(coefficientsPath, []byte(study.Table.String()), 0o644); err != nil {
		return err
	}
	doc = figuresBlock.ReplaceAllLiteral(doc, []byte("<!-- make fit -->\n"+figures+"<!-- end -->"))
	if err := os.WriteFile(docPath, doc, 0o644); err != nil {
		return err
	}
	return drawPlot(study.NewDevice, plotPath)
}
