package estimator

import (
	"cmp"
	"slices"

	"tokcast/catalog"
)

// clearPoints is the lead by which a model is clearly better than a later version of it.
const clearPoints = 4

// order sorts the entries, with the best pick first. An older version goes below a later one that it hardly beats.
func (r *Ranking) order() {
	rows := make(map[string]*Summary, len(r.Entries))
	for _, entry := range r.Entries {
		rows[entry.Best.Model.ID] = entry.Best
	}
	// Later versions are settled first, since the older ones follow them.
	slices.SortStableFunc(r.Entries, func(a, b Entry) int { return len(a.Best.Model.Traits.Later) - len(b.Best.Model.Traits.Later) })
	for i := range r.Entries {
		r.Entries[i].yield(rows)
	}
	slices.SortStableFunc(r.Entries, func(a, b Entry) int {
		return cmp.Or(r.place(a.Best.Model)-r.place(b.Best.Model), Compare(a.Best, b.Best))
	})
	above := make(map[string]bool, len(r.Entries))
	for i := range r.Entries {
		entry := &r.Entries[i]
		for _, later := range slices.Backward(entry.Best.Model.Traits.Later) {
			if above[later] {
				entry.Newer = append(entry.Newer, rows[later].Model)
			}
		}
		above[entry.Best.Model.ID] = entry.Best.tier() <= tooShort
	}
}

func (r *Ranking) place(model *catalog.Model) int {
	if r.Best != nil && r.Best.Model == model {
		return 0
	}
	return 1
}

// yield lowers the entry's files until it is below every later version that it does not clearly beat.
func (e *Entry) yield(rows map[string]*Summary) {
	const below = 1e-6
	var rivals []*Summary
	for _, later := range e.Best.Model.Traits.Later {
		if s := rows[later]; s != nil && s.Fit != NoFit && s.tier() == e.Best.tier() {
			rivals = append(rivals, s)
		}
	}
	slices.SortFunc(rivals, Compare)
	for _, rival := range rivals {
		if lead := e.Best.Merit() - rival.Merit(); lead >= 0 && lead < clearPoints {
			for i := range e.All {
				e.All[i].bonus -= lead + below
			}
		}
	}
}

// winner is the row with the highest score, or that of a later version of its model which it does not clearly beat.
// It is nil where there are no rows.
func winner(rows []*Summary, score func(*Summary) float64) *Summary {
	if len(rows) == 0 {
		return nil
	}
	top := slices.MaxFunc(rows, func(a, b *Summary) int { return cmp.Compare(score(a), score(b)) })
	later, least := top.Model.Traits.Later, score(top)-clearPoints
	return cmp.Or(winner(keep(rows, func(s *Summary) bool { return slices.Contains(later, s.Model.ID) && score(s) > least }), score), top)
}
