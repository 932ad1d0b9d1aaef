package shop

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/machine/prices"
)

// Shape is a sort of build. An answer has one of each, as far as it can.
type Shape string

// The shapes.
const (
	UsedCard     Shape = "used card"
	NewCard      Shape = "new card"
	SeveralCards Shape = "several cards"
	Mac          Shape = "Mac"
	UnifiedBox   Shape = "unified box"
	BareDesktop  Shape = "no card"
)

// Build is a computer with the best model that it runs for the work.
type Build struct {
	Option
	Shape Shape
	// Why says why one would choose it over the others of an answer.
	Why string

	// worth is the model's merit, less the points for the drawbacks.
	worth float64
}

// offer is a candidate with a price.
type offer struct {
	candidate
	cost      catalog.Dollars
	list      prices.List
	drawbacks drawbacks
}

// priced keeps the candidates that have a price, the cheapest first.
func priced(candidates []candidate, list prices.List) (offers []offer) {
	for _, c := range candidates {
		if price := list.Price(c.machine); price.Total().Known() {
			offers = append(offers, offer{c, price.Total().Value, list, drawbacksOf(c, price)})
		}
	}
	slices.SortStableFunc(offers, cheaperOffer)
	return offers
}

func cheaperOffer(a, b offer) int { return cmp.Compare(a.cost, b.cost) }

func (o offer) shape() Shape {
	switch {
	case o.kind == NoCard:
		return BareDesktop
	case o.kind == System && o.machine.GPUs[0].Vendor() == "Apple":
		return Mac
	case o.kind == System:
		return UnifiedBox
	case o.kind != Card:
		return SeveralCards
	case o.drawbacks.has(used):
		return UsedCard
	}
	return NewCard
}

// offers lists all that has a price. New cards are tried apart, since a cheaper used one does not outdo them.
func (b *Buyer) offers(list prices.List) []offer {
	// Smaller cards give too little memory for their slot.
	const leastInSeveral = 12 * catalog.GiB
	list.Condition = b.Condition
	desktops := b.desktopsAt(list)
	all := priced(slices.Concat(systems(), desktops), list)
	for _, condition := range []catalog.Condition{catalog.Used, catalog.New} {
		if list.Condition = condition; cmp.Or(b.Condition, condition) != condition {
			continue
		}
		for _, card := range worthTrying(list, func(*catalog.Part) bool { return true }, 1) {
			for count := 1; count <= mostCards && (count == 1 || card.Memory.Value >= leastInSeveral); count++ {
				all = append(all, priced(housing(desktops, card, count), list)...)
			}
		}
	}
	slices.SortStableFunc(all, cheaperOffer)
	return all
}

// survey gives, from the cheapest, each build that is better than all cheaper ones of its shape.
func (b *Buyer) survey(ctx context.Context, models []*catalog.Model, list prices.List) []Build {
	byShape := map[Shape][]offer{}
	for _, o := range b.offers(list) {
		byShape[o.shape()] = append(byShape[o.shape()], o)
	}
	field := estimator.NewField(models)
	shapes := []Shape{SeveralCards, UsedCard, NewCard, Mac, UnifiedBox, BareDesktop}
	builds := slices.Concat(iter.Map(shapes, func(shape *Shape) []Build { return b.climb(ctx, field, byShape[*shape]) })...)
	slices.SortStableFunc(builds, func(a, b Build) int { return cmp.Compare(a.Cost(), b.Cost()) })
	return builds
}

// climb goes through offers from the cheapest. Each need only try the files that could beat the best so far.
func (b *Buyer) climb(ctx context.Context, field *estimator.Field, offers []offer) (builds []Build) {
	const noise = 0.5
	floor := math.Inf(-1)
	for _, o := range offers {
		if ctx.Err() != nil {
			return nil
		}
		e, err := estimator.New(o.machine, b.Workload, b.Options)
		if err != nil { // the machine lacks the runtime or the backend
			continue
		}
		points := o.drawbacks.points(&o.machine)
		best := field.Best(e, floor+points)
		if best == nil || !b.earnsItsCards(o.candidate, best) {
			continue
		}
		if option, runs := newOption(o.candidate, e, best.Model, best.Quant, o.list); runs {
			option.Name = option.Title()
			builds = append(builds, Build{Option: option, Shape: o.shape(), worth: best.Merit() - points})
			floor = max(floor, best.Merit()-points+noise)
		}
	}
	return builds
}
