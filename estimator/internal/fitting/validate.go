package fitting

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// ByDevice makes a cross-validation leave out whole devices.
func ByDevice(s *Sample) string { return s.Device }

// ByModel leaves out single models.
func ByModel(s *Sample) string { return s.Model }

// ByFamily leaves out model families.
func ByFamily(s *Sample) string { return s.Family }

// CrossValidate forecasts each sample from a fit that saw nothing of its group.
func CrossValidate(samples []*Sample, priors Priors, groupOf func(*Sample) string, folds int) (results []Result) {
	for seen, unseen := range split(samples, groupOf, folds) {
		results = append(results, Judge(Fit(seen, priors), unseen)...)
	}
	return results
}

// split gives, for each fold, the samples outside it and those in it.
func split(samples []*Sample, groupOf func(*Sample) string, folds int) iter.Seq2[[]*Sample, []*Sample] {
	foldOf := assignFolds(samples, groupOf, folds)
	return func(yield func(seen, unseen []*Sample) bool) {
		for fold := range folds {
			var seen, unseen []*Sample
			for _, s := range samples {
				if foldOf[groupOf(s)] == fold {
					unseen = append(unseen, s)
				} else {
					seen = append(seen, s)
				}
			}
			if !yield(seen, unseen) {
				return
			}
		}
	}
}

// assignFolds gives the groups to the folds in turn, starting with the largest.
func assignFolds(samples []*Sample, groupOf func(*Sample) string, folds int) map[string]int {
	sizes := map[string]int{}
	for _, s := range samples {
		sizes[groupOf(s)]++
	}
	foldOf := map[string]int{}
	for i, group := range slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) }) {
		foldOf[group] = i % folds
	}
	return foldOf
}

// ByContributor leaves out all that one person measured.
func ByContributor(s *Sample) string { return cmp.Or(s.Credit, s.Source) }
