package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/settings"
)

// listFlags choose the rows of a list of models, and their order.
type listFlags struct {
	search, family, quant, fit, sort, limit                 string
	reasoning, everyQuant, reverse, installed, older, fresh bool
}

// usualRows is how many rows fill a terminal.
const usualRows = 20

// addFilters adds the flags that need no machine.
func (l *listFlags) addFilters(cmd *cobra.Command) {
	cmd.Flags().StringVar(&l.search, "search", "", "only models with these `words` in their names")
	cmd.Flags().StringVar(&l.family, "family", "", "only this `family`, such as Qwen or Gemma")
	cmd.Flags().BoolVar(&l.reasoning, "reasoning", false, "only models that can think before they answer")
	cmd.Flags().BoolVar(&l.fresh, "new", false, "only the models that update found")
}

func (l *listFlags) add(cmd *cobra.Command) {
	l.addFilters(cmd)
	flags := cmd.Flags()
	flags.StringVar(&l.fit, "fit", "", "`which` to list: runs (default), gpu, fast or everything")
	flags.StringVar(&l.quant, "quant", "", "only this `quantization` (default: each model's recommended one)")
	flags.BoolVar(&l.installed, "installed", false, "only the files that are on this computer")
	flags.BoolVar(&l.everyQuant, "every-quant", false, "a row for every quantization")
	flags.BoolVar(&l.older, "older", false, "also the older versions of listed models, which JSON and exports always have")
	flags.StringVar(&l.sort, "sort", "", "`column`: best (default), model, quant, quality, fit, memory, prefill, tok/s or ttft")
	flags.BoolVar(&l.reverse, "reverse", false, "reverse the order")
	flags.StringVar(&l.limit, "limit", "", fmt.Sprintf("`number` of rows, or all (default: %d, and all in JSON)", usualRows))
}

// The words are in the order of listing's constants.
var (
	fitWords  = []string{"runs", "gpu", "fast", "everything"}
	sortWords = []string{"best", "model", "quant", "quality", "fit", "memory", "prefill", "tok/s", "ttft"}
)

func (l *listFlags) query(search []string, all func(...*catalog.Model) []*catalog.Model) (listing.Query, error) {
	fit, fitErr := settings.Word("fit", l.fit, fitWords...)
	column, sortErr := settings.Word("sort", l.sort, sortWords...)
	family, familyErr := settings.Word("family", l.family, l.families(all)...)
	q := listing.Query{
		Search: strings.TrimSpace(l.search + " " + strings.Join(search, " ")),
		Fit:    listing.Fit(max(slices.Index(fitWords, fit), 0)), Family: family, Reasoning: l.reasoning, New: l.fresh,
		EveryQuant: l.everyQuant, Sort: listing.Column(max(slices.Index(sortWords, column), 0)), Reverse: l.reverse,
	}
	var quantErr error
	if l.quant != "" {
		q.Quant, quantErr = catalog.FindQuant(l.quant)
	}
	return q, cmp.Or(fitErr, sortErr, familyErr, quantErr)
}

func (l *listFlags) families(all func(...*catalog.Model) []*catalog.Model) []string {
	if l.family == "" {
		return nil
	}
	return listing.Families(all())
}

// rows is the most rows to print.
func (l *listFlags) rows(inJSON bool) (int, error) {
	switch limit := strings.ToLower(strings.TrimSpace(l.limit)); {
	case limit == "" && !inJSON:
		return usualRows, nil
	case limit == "", limit == "all":
		return math.MaxInt, nil
	}
	n, unit, ok := settings.Quantity(l.limit)
	if !ok || unit != "" || n < 1 || n != math.Trunc(n) {
		return 0, &settings.Error{Setting: "limit", Value: l.limit, Problem: "is not a number of rows; give 1 or more, or all"}
	}
	return int(min(n, math.MaxInt32)), nil
}

// searchModels lists the models that pass the filters. A search that finds no
// model at all is an unknown name, and gets the nearest.
func searchModels(all []*catalog.Model, q listing.Query) ([]*catalog.Model, error) {
	models := listing.Models(all, q)
	if len(models) > 0 || len(listing.Models(all, listing.Query{Search: q.Search})) > 0 {
		return models, nil
	}
	model, err := catalog.FindModel(q.Search)
	if err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("no name has all of %.60q; the nearest is: %s", q.Search, model.Name)
}
