package listing

import (
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Folds gives, for each older version among some rows, the model that it folds under.
type Folds map[*catalog.Model]*catalog.Model

// Fold puts each model under the newest version of it that is among the rows and ranks above it.
// Picks and installed files stay in view, and so does whatever a search finds.
func Fold(r *estimator.Ranking, q Query, rows []*estimator.Summary) Folds {
	if strings.TrimSpace(q.Search) != "" || q.Installed != nil || q.New {
		return nil
	}
	listed := make(map[*catalog.Model]bool, len(r.Entries))
	for _, row := range rows {
		listed[row.Model] = true
	}
	folds := Folds{}
	for i := range r.Entries {
		entry := &r.Entries[i]
		at := slices.IndexFunc(entry.Newer, func(m *catalog.Model) bool { return listed[m] })
		if at < 0 || !listed[entry.Best.Model] || staysInView(r, entry) {
			continue
		}
		under := entry.Newer[at]
		if newest := folds[under]; newest != nil {
			under = newest
		}
		folds[entry.Best.Model] = under
	}
	return folds
}

func staysInView(r *estimator.Ranking, entry *estimator.Entry) bool {
	picked := func(s *estimator.Summary) bool { return s != nil && s.Model == entry.Best.Model }
	return picked(r.Fastest) || picked(r.Smartest) || slices.ContainsFunc(entry.All, func(s estimator.Summary) bool { return s.Download.OnDisk() })
}

// Hide gives the rows without those that are folded.
func (f Folds) Hide(rows []*estimator.Summary) []*estimator.Summary {
	return slices.DeleteFunc(slices.Clone(rows), func(s *estimator.Summary) bool { return f[s.Model] != nil })
}

// Under counts the older versions that fold under a model.
func (f Folds) Under(model *catalog.Model) (count int) {
	for _, newest := range f {
		if newest == model {
			count++
		}
	}
	return count
}
