// Package listing searches, filters and sorts the rows of a ranking. The window's
// list and the terminal's table are both drawn from it.
package listing

import (
	"cmp"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Fit is how well a row must run to be listed.
type Fit int

// The filters on fit.
const (
	Runs Fit = iota
	AllOnGPU
	FastEnough
	Everything
)

// Fits lists the filters on fit, in the order of a menu.
func Fits() []Fit { return []Fit{Runs, AllOnGPU, FastEnough, Everything} }

// String names the filter for people.
func (f Fit) String() string {
	return [...]string{"Runs here", "All on the GPU", "Fast enough", "Everything"}[f]
}

func (f Fit) admits(s *estimator.Summary) bool {
	switch f {
	case AllOnGPU:
		return s.Fit == estimator.OnGPU
	case FastEnough:
		return s.FastEnough() && !s.TooShort
	case Everything:
		return true
	}
	return s.Fit != estimator.NoFit
}

// Query chooses rows and their order. The zero value lists each model that runs
// once, the best first.
type Query struct {
	// Search is a name or a part of one, and may name a quantization too.
	Search string
	Fit    Fit
	// Family is one of Families, in any case, or empty for all.
	Family string
	// Quant is the one quantization to list, or nil for any.
	Quant *catalog.Quant
	// Vision and Reasoning keep only the models that have them.
	Vision, Reasoning bool
	// New keeps only the models that an update found.
	New bool
	// Installed, unless it is nil, keeps only the files that it reports to be on
	// disk. It is given a nil quantization to ask after any.
	Installed func(*catalog.Model, *catalog.Quant) bool
	// EveryQuant gives a row to each quantization, not to each model.
	EveryQuant bool
	// Sort puts the column's best value first, unless Reverse is set.
	Sort    Column
	Reverse bool
}

// Rows lists what the query asks for. The rows point into the ranking. Where a
// model has one row and its recommended quantization is filtered out, the best
// one that is left stands in.
func Rows(r *estimator.Ranking, q Query) []*estimator.Summary {
	search := newSearch(q.Search)
	rows := make([]*estimator.Summary, 0, len(r.Entries))
	var standIns []*estimator.Summary
	for i := range r.Entries {
		entry := &r.Entries[i]
		found, quant := search.find(entry.Best.Model)
		if !found || !q.admitsModel(entry.Best.Model) {
			continue
		}
		wanted := func(s *estimator.Summary) bool {
			return q.admitsFile(s) && search.hasQuant(s.Quant, quant) && (s.Obtainable() || q.admitsUnpublished(entry, quant))
		}
		lead := r.Lead(entry)
		recommended := wanted(lead)
		if recommended {
			rows = append(rows, lead)
		}
		if q.EveryQuant {
			rows = appendOthers(rows, entry, lead, wanted)
		} else if !recommended {
			others := appendOthers(standIns, entry, lead, wanted)
			standIns = others[:min(len(others), len(standIns)+1)]
		}
	}
	return sorted(merge(rows, standIns), q.Sort, q.Reverse)
}

// Models lists the models that the query's search and filters admit, for a list
// that has no machine.
func Models(models []*catalog.Model, q Query) []*catalog.Model {
	search := newSearch(q.Search)
	return slices.DeleteFunc(slices.Clone(models), func(m *catalog.Model) bool {
		found, _ := search.find(m)
		return !found || !q.admitsModel(m)
	})
}

// Admits reports whether a forecast passes the search and every filter.
func (q *Query) Admits(s *estimator.Summary) bool {
	search := newSearch(q.Search)
	found, quant := search.find(s.Model)
	return found && q.admitsModel(s.Model) && q.admitsFile(s) && search.hasQuant(s.Quant, quant)
}

// NeedsEveryQuant reports whether the rows must come from a ranking of every quantization.
func (q *Query) NeedsEveryQuant() bool {
	return q.EveryQuant || q.Quant != nil || newSearch(q.Search).quant != ""
}

// admitsUnpublished lists a file that cannot be fetched only where it, or a model that has
// no other, was asked for by name or added.
func (q *Query) admitsUnpublished(entry *estimator.Entry, quantSearched bool) bool {
	if q.EveryQuant || q.Quant != nil || quantSearched {
		return true
	}
	return !entry.Best.Obtainable() && (strings.TrimSpace(q.Search) != "" || q.Fit == Everything || entry.Best.Model.Source != nil)
}

func (q *Query) admitsFile(s *estimator.Summary) bool {
	return q.Fit.admits(s) && (q.Quant == nil || q.Quant.Name == s.Quant.Name) && (q.Installed == nil || q.Installed(s.Model, s.Quant))
}

func (q *Query) admitsModel(m *catalog.Model) bool {
	return (m.Vision || !q.Vision) && (m.Reasoning || !q.Reasoning) && (m.Traits.New || !q.New) && (q.Installed == nil || q.Installed(m, nil)) &&
		(q.Family == "" || strings.EqualFold(m.Family, strings.TrimSpace(q.Family)))
}

// appendOthers adds the wanted quantizations beside the recommended one, the best first.
func appendOthers(rows []*estimator.Summary, entry *estimator.Entry, lead *estimator.Summary, wanted func(*estimator.Summary) bool) []*estimator.Summary {
	start := len(rows)
	for i := range entry.All {
		if s := &entry.All[i]; s.Quant != lead.Quant && wanted(s) {
			rows = append(rows, s)
		}
	}
	slices.SortStableFunc(rows[start:], estimator.Compare)
	return rows
}

// merge puts each stand-in ahead of the first row that it beats, and leaves the
// ranking's own order alone.
func merge(rows, standIns []*estimator.Summary) []*estimator.Summary {
	if len(standIns) == 0 {
		return rows
	}
	slices.SortStableFunc(standIns, estimator.Compare)
	merged := make([]*estimator.Summary, 0, len(rows)+len(standIns))
	for _, row := range rows {
		for len(standIns) > 0 && estimator.Compare(standIns[0], row) < 0 {
			merged, standIns = append(merged, standIns[0]), standIns[1:]
		}
		merged = append(merged, row)
	}
	return append(merged, standIns...)
}

// Families lists the models' families in alphabetical order.
func Families(models []*catalog.Model) []string {
	var families []string
	for _, m := range models {
		if m.Family != "" && !slices.Contains(families, m.Family) {
			families = append(families, m.Family)
		}
	}
	slices.SortFunc(families, func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return families
}
