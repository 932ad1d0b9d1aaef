package fitting

import (
	"math"
	"slices"

	"tokcast/estimator/internal/speed"
)

// Ablation is a cross-validation with every term, and one more without each.
// All list their results in the same order.
type Ablation struct {
	With    []Result
	Without map[speed.Term][]Result
}

// Ablate cross-validates the formulas without each of the terms in turn. The
// other terms are refitted, so that they can take over its work.
func Ablate(samples []*Sample, groupOf func(*Sample) string, folds int, terms []speed.Term) Ablation {
	priors := DefaultPriors()
	a := Ablation{Without: map[speed.Term][]Result{}}
	for seen, unseen := range split(samples, groupOf, folds) {
		start := newProblem(seen, &priors).solve()
		a.With = append(a.With, Judge(refit(seen, priors, start), unseen)...)
		for _, term := range terms {
			a.Without[term] = append(a.Without[term], Judge(refit(seen, priors, start, term), unseen)...)
		}
	}
	return a
}

// refit goes on from an earlier solution, with some terms held idle.
func refit(samples []*Sample, priors Priors, start []float64, idle ...speed.Term) *speed.Table {
	p := newProblem(samples, &priors)
	for i, u := range p.unknowns {
		if u.scope != "" && slices.Contains(idle, u.term) {
			p.unknowns[i].spread = 0
		}
	}
	for _, c := range p.classes {
		c.prior = new(*c.prior)
		for _, term := range idle {
			c.prior[term] = priors.Idle[term]
		}
	}
	table := p.table(p.descend(start, 0.5, 2, 1, 1), &priors)
	for _, term := range idle {
		table.Set(speed.AnyGPU, term, priors.Idle[term])
		table.Set(speed.AnyCPU, term, priors.Idle[term])
	}
	return table
}

// Gain is how much a term lowers the miss, in percent of the miss with it.
func (a Ablation) Gain(term speed.Term) float64 {
	return 100 * (miss(a.Without[term])/miss(a.With) - 1)
}

// miss is the mean size of the log errors. A row counts for at most a factor of
// two, and a device with many rows counts less for each, as in the ranges' fit.
func miss(results []Result) float64 {
	var sum, total float64
	for i, weight := range weights(results) {
		sum, total = sum+weight*min(math.Abs(results[i].LogError), math.Ln2), total+weight
	}
	return sum / total
}
