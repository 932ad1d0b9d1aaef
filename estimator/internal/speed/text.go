package speed

import (
	_ "embed" // the fitted coefficients
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed coefficients.csv
var fittedText string

// Fitted is the table that `make fit` wrote.
var Fitted = sync.OnceValue(func() *Table {
	table, err := ParseTable(fittedText)
	if err != nil {
		panic(err)
	}
	return table
})

// ParseTable reads lines of scope, name and value.
func ParseTable(text string) (*Table, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comment, reader.FieldsPerRecord = '#', 3
	lines, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	t := NewTable()
	for _, line := range lines[1:] {
		scope, name := Scope(line[0]), line[1]
		value, err := strconv.ParseFloat(line[2], 64)
		term, isTerm := TermNamed(name)
		switch {
		case err == nil && isTerm:
			t.Set(scope, term, value)
		case err == nil && name == "Runs":
			t.Runs[scope] = int(value)
		case err == nil && name == "ExpertRuns":
			t.ExpertRuns[scope] = int(value)
		case err != nil || !t.setSpread(scope, name, value):
			return nil, fmt.Errorf("coefficients: cannot read %q", line)
		}
	}
	return t, nil
}

var termsByName = sync.OnceValue(func() map[string]Term {
	terms := map[string]Term{}
	for term := range TermCount {
		terms[term.String()] = term
	}
	return terms
})

// TermNamed finds a term by its name.
func TermNamed(name string) (Term, bool) {
	term, ok := termsByName()[name]
	return term, ok
}

// String writes the table as ParseTable reads it.
func (t *Table) String() string {
	var text strings.Builder
	line := func(scope Scope, name fmt.Stringer, value float64) {
		fmt.Fprintf(&text, "%s,%s,%.4g\n", scope, name, value)
	}
	text.WriteString(`# Written by "make fit"; do not edit. The scopes gpu and cpu hold each term's value,
# and the others factors on it. terms.go and doubt.go say what the names mean.
scope,name,value
`)
	for _, scope := range slices.Sorted(maps.Keys(t.Factors)) {
		for _, term := range slices.Sorted(maps.Keys(t.Factors[scope])) {
			line(scope, term, t.Factors[scope][term])
		}
	}
	for _, scope := range slices.Sorted(maps.Keys(t.Runs)) {
		fmt.Fprintf(&text, "%s,Runs,%d\n", scope, t.Runs[scope])
		if runs, counted := t.ExpertRuns[scope]; counted {
			fmt.Fprintf(&text, "%s,ExpertRuns,%d\n", scope, runs)
		}
	}
	for _, scope := range slices.Sorted(maps.Keys(t.sizes())) {
		for doubt := range NewSize {
			line(scope, doubt, t.sizes()[scope][doubt])
		}
	}
	return text.String()
}

func (t *Table) sizes() map[Scope]*Sizes {
	return map[Scope]*Sizes{
		"range decode": &t.DecodeSpread[0], "range decode new": &t.DecodeSpread[1], "range prefill": &t.PrefillSpread[0], "range prefill new": &t.PrefillSpread[1],
	}
}

func (t *Table) setSpread(scope Scope, name string, value float64) bool {
	spread := t.sizes()[scope]
	for doubt := range NewSize {
		if spread != nil && doubt.String() == name {
			spread[doubt] = value
			return true
		}
	}
	return false
}
