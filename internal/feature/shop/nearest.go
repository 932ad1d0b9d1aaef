package shop

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
)

// Compromise is an option that a looser wish would have.
type Compromise struct {
	Option
	// Relax says what to give up, as in "raise the budget to $3,449".
	Relax string
}

// compromises relaxes each limit alone or, where none of that helps, several.
func (r *Result) compromises(ctx context.Context, list prices.List) (found []Compromise) {
	w := &r.Wish
	suggest := func(among []Option, badness func(Option) float64) {
		if len(among) > 0 {
			o := slices.MinFunc(among, func(a, b Option) int { return cmp.Compare(badness(a), badness(b)) })
			found = append(found, Compromise{o, w.Relax(o)})
		}
	}
	suggest(where(r.Misses, w.WritesFast, w.StartsSoon), func(o Option) float64 { return float64(o.Cost()) })
	suggest(where(r.Misses, w.Affords, w.StartsSoon), func(o Option) float64 { return -float64(o.Estimate.Decode) })
	suggest(where(r.Misses, w.Affords, w.WritesFast), func(o Option) float64 { return float64(o.Estimate.TTFT) })
	if len(found) == 0 {
		suggest(r.Misses, w.distance)
	}
	if smaller, ok := w.smallerFile(ctx, list); ok {
		found = append(found, smaller)
	}
	return found
}

// NearestFirst lists the compromises, then the other misses by how far they fall short.
func (r *Result) NearestFirst() (options []Option) {
	for _, c := range r.Nearest {
		options = append(options, c.Option)
	}
	others := where(r.Misses, func(o Option) bool {
		return !slices.ContainsFunc(r.Nearest, func(c Compromise) bool { return c.Estimate == o.Estimate })
	})
	slices.SortStableFunc(others, func(a, b Option) int { return cmp.Compare(r.Wish.distance(a), r.Wish.distance(b)) })
	return append(options, others...)
}

// distance multiplies the factors by which an option misses each limit.
func (w *Wish) distance(o Option) float64 {
	factor := max(float64(w.MinSpeed/o.Estimate.Decode), 1)
	if !w.StartsSoon(o) {
		factor *= float64(o.Estimate.TTFT / w.MaxTTFT)
	}
	if !w.Affords(o) {
		factor *= float64(o.Cost() / max(w.Budget.Value, 1))
	}
	return factor
}

// Relax says what the wish must give up to have an option. It rounds so that
// the figures, typed back, let it in.
func (w *Wish) Relax(o Option) string {
	var steps []string
	if quant := o.Estimate.Quant; quant != w.Quant {
		steps = append(steps, "take the smaller "+quant.Name+" file, which answers worse")
	}
	if !w.Affords(o) {
		steps = append(steps, "raise the budget to "+roundedUp(o.Cost()))
	}
	if !w.WritesFast(o) {
		steps = append(steps, "accept "+twoDigits(float64(o.Estimate.Decode), math.Floor)+" tok/s")
	}
	if !w.StartsSoon(o) {
		steps = append(steps, "wait "+twoDigits(float64(o.Estimate.TTFT), math.Ceil)+" s for the first token")
	}
	return strings.Join(steps, " and ")
}

func twoDigits(n float64, round func(float64) float64) string {
	unit := math.Pow(10, math.Floor(math.Log10(n))-1)
	return report.Figure(round(n/unit) * unit)
}

// smallerFile finds the richest of the usual smaller files with which something
// meets the wish, and the cheapest machine for it.
func (w *Wish) smallerFile(ctx context.Context, list prices.List) (richest Compromise, found bool) {
	usual := []string{"Q8_0", "Q6_K", "Q5_K_M", "Q4_K_M", "IQ4_XS", "Q3_K_M", "Q2_K"}
	at := slices.Index(usual, w.Quant.Name)
	if (at < 0 && !strings.HasSuffix(w.Quant.Name, "F16")) || w.Options.FileSize > 0 {
		return Compromise{}, false
	}
	affordable := w.affordable(list)
	trial, offered := *w, w.published
	// From the smallest up, since where that fails all do.
	for _, name := range slices.Backward(usual[at+1:]) {
		i := slices.IndexFunc(offered, func(q *catalog.Quant) bool { return q.Name == name })
		if i < 0 {
			continue
		}
		trial.Quant = offered[i]
		o, meets := trial.firstFastEnough(ctx, affordable, list)
		if !meets {
			break
		}
		richest, found = Compromise{o, w.Relax(o)}, true
	}
	return richest, found
}

func (w *Wish) firstFastEnough(ctx context.Context, candidates []offer, list prices.List) (Option, bool) {
	for _, c := range candidates {
		if _, e := w.house(ctx, []candidate{c.candidate}); e != nil {
			if s := e.Summarize(w.Model, w.Quant); w.meets(&s) {
				return newOption(c.candidate, e, w.Model, w.Quant, list)
			}
		}
	}
	return Option{}, false
}

// affordable lists the candidates within the budget, the cheapest first.
func (w *Wish) affordable(list prices.List) []offer {
	return slices.DeleteFunc(priced(slices.Concat(w.candidates(list)...), list), func(o offer) bool { return w.Budget.Known() && o.cost > w.Budget.Value })
}
