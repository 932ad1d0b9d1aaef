package shop

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tokcast/catalog"
	"tokcast/internal/machine/prices"
)

// Answer is what a budget buys.
type Answer struct {
	Buyer Buyer
	// Builds are within the budget, the best buy first. There are none where it buys nothing.
	Builds []Build
	// Less is a much cheaper build than the first, and More the next step up beyond the budget. Either may be nil.
	Less, More *Build
	// Market has every build that is the best of its shape for its price, from the cheapest.
	Market []Build
}

// MostBuilds is the longest answer.
const MostBuilds = 5

// How builds are chosen. These are judgements.
const (
	fewestBuilds = 3
	// doublingPoints is the rating points that twice the price must buy.
	doublingPoints = 1.5
	// stepPoints is the least gain that is a step up, and lessShare the most that a clearly cheaper build costs.
	stepPoints, lessShare = 2, 0.75
)

// Recommend searches all builds and models. It ends early where the context does.
func Recommend(ctx context.Context, b Buyer, models []*catalog.Model, list prices.List) *Answer {
	a := &Answer{Buyer: b, Market: b.survey(ctx, models, list)}
	within := slices.DeleteFunc(slices.Clone(a.Market), func(one Build) bool { return !b.Affords(one.Option) || a.matched(one) })
	slices.SortStableFunc(within, func(x, y Build) int { return cmp.Compare(y.value(), x.value()) })
	if len(within) == 0 {
		return a
	}
	a.choose(within)
	for i := range a.Builds {
		a.Builds[i].Why = a.why(i)
	}
	if i := slices.IndexFunc(within, func(one Build) bool { return one.Cost() <= lessShare*a.Builds[0].Cost() }); i >= 0 {
		a.Less = &within[i]
	}
	best := slices.MaxFunc(a.Builds, func(x, y Build) int { return cmp.Compare(x.worth, y.worth) })
	if i := slices.IndexFunc(a.Market, func(one Build) bool {
		return !b.Affords(one.Option) && one.worth >= best.worth+stepPoints && one.Serves()
	}); i >= 0 {
		a.More = &a.Market[i]
	}
	return a
}

// Serves reports whether its model is usable for the work.
func (b Build) Serves() bool { return b.Estimate.Serves(b.Estimate.Workload) }

// value sets a build's worth against its price. A usable one comes before all others.
func (b Build) value() float64 {
	const usable = 1000
	value := b.worth - doublingPoints*math.Log2(float64(max(b.Cost(), 100)))
	if b.Serves() {
		return value + usable
	}
	return value
}

// matched reports whether a cheaper build is as good in every respect.
func (a *Answer) matched(b Build) bool {
	return slices.ContainsFunc(a.Market, func(cheaper Build) bool { return cheaper.drawbacks().within(b.drawbacks()) && cheaper.outruns(b) })
}

// outruns reports whether a build is cheaper than another, and its model as good, as fast and as prompt, or so nearly that nobody would notice.
func (b Build) outruns(other Build) bool {
	const points, times = 0.5, 1.05
	x, y := b.Estimate, other.Estimate
	return b.Cost() < other.Cost() && x.Quality+points >= y.Quality && times*x.Decode >= y.Decode && x.TTFT <= times*y.TTFT
}

// choose takes the best usable build of each shape. Where those are too few, it takes other
// hardware of the same shapes, and then builds that are not usable.
func (a *Answer) choose(byValue []Build) {
	take := func(most int, wanted func(Build) bool) {
		for _, b := range byValue {
			if len(a.Builds) < most && wanted(b) && !slices.ContainsFunc(a.Builds, b.sameHardware) {
				a.Builds = append(a.Builds, b)
			}
		}
	}
	newShape := func(b Build) bool {
		return !slices.ContainsFunc(a.Builds, func(o Build) bool { return o.Shape == b.Shape })
	}
	take(MostBuilds, func(b Build) bool { return b.Serves() && newShape(b) })
	take(fewestBuilds, Build.Serves)
	take(fewestBuilds, newShape)
	take(fewestBuilds, func(Build) bool { return true })
	slices.SortStableFunc(a.Builds, func(x, y Build) int { return cmp.Compare(y.value(), x.value()) })
}

// sameHardware reports whether two builds differ only in their RAM or their condition.
func (b Build) sameHardware(other Build) bool {
	return slices.EqualFunc(b.Estimate.Machine.GPUs, other.Estimate.Machine.GPUs, func(x, y catalog.GPU) bool { return x.Name == y.Name })
}

// Steps lists the builds that meet the work's goal with a better model than any cheaper one that does.
func (a *Answer) Steps() (steps []Build) {
	for _, b := range a.Market {
		if b.Estimate.FastEnough() && (len(steps) == 0 || b.Estimate.Quality > steps[len(steps)-1].Estimate.Quality) {
			steps = append(steps, b)
		}
	}
	return steps
}
