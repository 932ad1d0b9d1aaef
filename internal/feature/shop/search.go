package shop

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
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
	// BestBuy says that it is on the short list.
	BestBuy bool
	// Typed describes its machine as a user would.
	Typed settings.Settings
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
	// Rest is the price of the wish's Desktop without cards.
	Rest prices.Price
}

// Search forecasts the wish on all hardware. It ends early where the context does.
func Search(ctx context.Context, w Wish, list prices.List) *Result {
	list.Condition = w.Condition
	r := &Result{Wish: w, Rest: list.Price(w.Desktop)}
	found := iter.Map(w.candidates(list), func(ways *[]candidate) (o Option) {
		if c, e := w.house(ctx, *ways); e != nil {
			o, _ = newOption(c, e, w.Model, w.Quant, list)
		}
		return o
	})
	for _, o := range where(found, func(o Option) bool { return o.Estimate != nil }) {
		switch fast, priced := w.WritesFast(o) && w.StartsSoon(o), o.Price.Total().Known(); {
		case priced && fast && w.Affords(o):
			r.Options = append(r.Options, o)
		case priced:
			r.Misses = append(r.Misses, o)
		case fast:
			r.Unpriced = append(r.Unpriced, o)
		}
	}
	r.sort()
	if r.markBestBuys(); len(r.Options) == 0 {
		r.Nearest = r.compromises(ctx, list)
	}
	return r
}

// The short list has at most mostBestBuys, each leastStep times as fast as the one before.
const mostBestBuys, leastStep = 5, 1.25

// markBestBuys takes the cheapest, and spaces the others evenly up to the fastest. Those leave out
// server cards and cards whose drivers have ended, which would crowd out what most people should buy.
func (r *Result) markBestBuys() {
	if len(r.Options) == 0 {
		return
	}
	r.Options[0].BestBuy = true
	usual := where(r.Options, func(o Option) bool { return !o.drawbacks().has(serverCard | driversEnded) })
	if len(usual) == 0 {
		return
	}
	pace := func(o Option) float64 { return r.Wish.Pace(o.Estimate) }
	step := max(leastStep, math.Pow(pace(r.fastest())/pace(usual[0]), 1/(mostBestBuys-1.01)))
	wanted := 0.0
	for _, o := range usual {
		if pace(o) >= wanted {
			r.Options[slices.IndexFunc(r.Options, func(same Option) bool { return same.Estimate == o.Estimate })].BestBuy, wanted = true, step*pace(o)
		}
	}
}

func (r *Result) fastest() Option {
	return slices.MaxFunc(r.Options, func(a, b Option) int { return cmp.Compare(r.Wish.Pace(a.Estimate), r.Wish.Pace(b.Estimate)) })
}

// house takes the first way to have some hardware that meets the wish or, failing that, the
// fastest. The estimator is nil where the model does not run, or a card adds little.
func (w *Wish) house(ctx context.Context, ways []candidate) (chosen candidate, e *estimator.Estimator) {
	const clearly = 1.1
	var best estimator.Summary
	for _, c := range ways {
		trial, err := estimator.New(c.machine, w.Workload, w.Options)
		if err != nil || ctx.Err() != nil { // the machine may lack the runtime or the backend
			break
		}
		s := trial.Summarize(w.Model, w.Quant)
		if s.Fit == estimator.NoFit || s.TooShort {
			continue
		}
		meets := w.meets(&s)
		if e == nil || meets || clearly*s.Turn(w.Workload) < best.Turn(w.Workload) {
			chosen, e, best = c, trial, s
		}
		if meets || s.Fit == estimator.OnGPU {
			break
		}
	}
	if e == nil || !w.earnsItsCards(chosen, &best) {
		return chosen, nil
	}
	return chosen, e
}

func (w *Wish) meets(s *estimator.Summary) bool {
	return s.Decode >= w.MinSpeed && (w.MaxTTFT == 0 || s.TTFT <= w.MaxTTFT)
}

// newOption reports false where the file cannot run as the options say.
func newOption(c candidate, e *estimator.Estimator, model *catalog.Model, quant *catalog.Quant, list prices.List) (Option, bool) {
	x, err := e.Estimate(model, quant)
	if err != nil {
		return Option{}, false
	}
	return Option{Name: c.machine.Name, Kind: c.kind, Price: list.Price(c.machine), Power: list.Power(c.machine), Estimate: x, Estimator: e, Typed: c.typed}, true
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

// BestBuys is the short list.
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
