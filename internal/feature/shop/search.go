package shop

import (
	"cmp"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/machine/prices"
)

// Option is a machine that runs the model.
type Option struct {
	Name      string
	Kind      Kind
	Price     prices.Price
	Power     prices.Power
	Estimate  *estimator.Estimate
	Estimator *estimator.Estimator
	// BestBuy says that no cheaper option is as fast.
	BestBuy bool
}

// Cost is the price of the working computer, which must be known.
func (o Option) Cost() catalog.Dollars { return o.Price.Total().Value }

// Result is the answer to a wish.
type Result struct {
	Wish Wish
	// Options meet the wish, and Misses are priced but do not. Both run from the cheapest.
	Options, Misses []Option
	// Unpriced are fast enough, at an unknown price: the fastest first, and server cards last.
	Unpriced []Option
	// Nearest is empty unless Options is.
	Nearest []Compromise
	// Rest is the price of the desktop without cards.
	Rest prices.Price
}

// Search forecasts the wish on all hardware.
func Search(w Wish, list prices.List) *Result {
	r := &Result{Wish: w, Rest: list.Price(w.Desktop)}
	for _, c := range w.candidates() {
		o, runs := w.forecast(c)
		if !runs {
			continue
		}
		o.Price, o.Power = list.Price(c.machine), list.Power(c.machine)
		fast, priced := w.WritesFast(o) && w.StartsSoon(o), o.Price.Total().Known()
		switch {
		case priced && fast && w.Affords(o):
			r.Options = append(r.Options, o)
		case priced:
			r.Misses = append(r.Misses, o)
		case fast:
			r.Unpriced = append(r.Unpriced, o)
		}
	}
	r.sort()
	best := 0.0
	for i := range r.Options {
		if pace := w.Pace(r.Options[i].Estimate); pace > best {
			r.Options[i].BestBuy, best = true, pace
		}
	}
	if len(r.Options) == 0 {
		r.Nearest = r.compromises(list)
	}
	return r
}

// forecast reports false where the model does not run, or a card would lie idle.
func (w *Wish) forecast(c candidate) (Option, bool) {
	e, err := estimator.New(c.machine, w.Workload, w.Options)
	if err != nil { // the machine lacks the runtime or the backend
		return Option{}, false
	}
	x, err := e.Estimate(w.Model, w.Quant)
	if err != nil || x.Fit == estimator.NoFit || x.TooShort {
		return Option{}, false
	}
	idle := (c.kind == Card || c.kind == Pair) && len(x.Memory.Cards) < len(c.machine.GPUs)
	return Option{Name: c.machine.Name, Kind: c.kind, Estimate: x, Estimator: e}, !idle
}

func (r *Result) sort() {
	faster := func(a, b Option) int { return cmp.Compare(r.Wish.Pace(b.Estimate), r.Wish.Pace(a.Estimate)) }
	cheaper := func(a, b Option) int { return cmp.Or(cmp.Compare(a.Cost(), b.Cost()), faster(a, b)) }
	slices.SortStableFunc(r.Options, cheaper)
	slices.SortStableFunc(r.Misses, cheaper)
	slices.SortStableFunc(r.Unpriced, func(a, b Option) int {
		switch {
		case a.forServers() == b.forServers():
			return faster(a, b)
		case a.forServers():
			return 1
		}
		return -1
	})
}

func (o Option) forServers() bool {
	gpus := o.Estimate.Machine.GPUs
	return len(gpus) > 0 && gpus[0].Kind == catalog.Server
}

// BestBuys lists the options than which nothing cheaper is as fast.
func (r *Result) BestBuys() []Option {
	return where(r.Options, func(o Option) bool { return o.BestBuy })
}

// where keeps the options that pass every test.
func where(options []Option, tests ...func(Option) bool) (kept []Option) {
	for _, o := range options {
		if !slices.ContainsFunc(tests, func(passes func(Option) bool) bool { return !passes(o) }) {
			kept = append(kept, o)
		}
	}
	return kept
}
