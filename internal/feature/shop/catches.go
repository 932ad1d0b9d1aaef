package shop

import (
	"math"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
)

// drawbacks is a set of what counts against hardware, beside its price and speed.
type drawbacks uint8

const (
	used drawbacks = 1 << iota
	serverCard
	driversEnded
	severalCards
	thinPrice
	// sealed is a computer that takes no upgrade, and assembled one that must be put together.
	sealed
	assembled
)

func (d drawbacks) has(one drawbacks) bool { return d&one != 0 }

func (d drawbacks) within(others drawbacks) bool { return d&^others == 0 }

func cardDrawbacks(gpu catalog.GPU) (d drawbacks) {
	if gpu.Kind == catalog.Server {
		d |= serverCard
	}
	if catalog.GenerationNamed(gpu.Generation.Value).DriversEnded {
		d |= driversEnded
	}
	return d
}

func drawbacksOf(c candidate, price prices.Price) (d drawbacks) {
	switch c.kind {
	case Saved:
		return 0
	case System:
		d = sealed
	case NoCard:
		return assembled
	case Card:
		d = assembled | cardDrawbacks(c.machine.GPUs[0])
	default:
		d = assembled | cardDrawbacks(c.machine.GPUs[0]) | severalCards
	}
	if price.Lines[0].Street.Condition == catalog.Used {
		d |= used
	}
	if price.Lines[0].Street.Thin {
		d |= thinPrice
	}
	return d
}

// points is what the bother counts for against a model's rating, where builds are weighed. They are judgements.
func (d drawbacks) points(m *catalog.Machine) (points float64) {
	const usedPoints, serverPoints, driverPoints, cardPoints, thinPoints = 0.5, 2, 2, 1, 1
	count := func(one drawbacks, cost float64) {
		if d.has(one) {
			points += cost
		}
	}
	count(used, usedPoints)
	count(serverCard, serverPoints)
	count(driversEnded, driverPoints)
	count(severalCards, cardPoints*float64(len(m.GPUs)-1))
	count(thinPrice, thinPoints)
	return points
}

// Catch is something to know before buying.
type Catch struct{ Brief, Text string }

func (d drawbacks) catches() (all []Catch) {
	for _, c := range []struct {
		drawbacks
		Catch
	}{
		{used, Catch{"used", "It is used: expect no warranty, and test it while you can return it."}},
		{serverCard, Catch{"server card", "A server card has no fan of its own and no display output. Add a blower, and a CPU with graphics."}},
		{driversEnded, Catch{"drivers ended", "Its maker's newest compute toolkit has dropped this card, so runtimes will drop it too."}},
		{severalCards, Catch{"several slots", "Each card needs a slot with room and air."}},
		{thinPrice, Catch{"unsure price", "Its price rests on single listings, so you may have to pay more."}},
		{sealed, Catch{"no upgrade", "Its memory and its GPU can never be upgraded."}},
		{assembled, Catch{"self-built", "It is parts, which you or a shop must put together."}},
	} {
		if d.has(c.drawbacks) {
			all = append(all, c.Catch)
		}
	}
	return all
}

func (o Option) drawbacks() drawbacks {
	return drawbacksOf(candidate{kind: o.Kind, machine: o.Estimate.Machine}, o.Price)
}

// slowPrefill takes over a minute for a long document.
const slowPrefill estimator.TokensPerSecond = 300

// Catches lists what counts against the option.
func (o Option) Catches() []Catch {
	x := o.Estimate
	all := o.drawbacks().catches()
	if x.Prefill < slowPrefill {
		all = append(all, Catch{"slow prefill", "It reads prompts at only " + report.Speed(x.Prefill) + " tok/s, so long documents are slow to start."})
	}
	if supply, large := largeSupply(o.Power.Total().Value); large && o.Kind.hasCards() {
		all = append(all, supply)
	}
	return all
}

// Catches leads with a model that is under the work's goal.
func (b Build) Catches() []Catch {
	if x := b.Estimate; !x.FastEnough() {
		return append([]Catch{{"under the goal", report.Reason(&x.Summary, x.Workload)}}, b.Option.Catches()...)
	}
	return b.Option.Catches()
}

// largeSupply allows a quarter for peaks. A 15 A circuit at 120 V carries 1,440 W for long.
func largeSupply(rated catalog.Watts) (Catch, bool) {
	const headroom, usual, circuit = 1.25, 850, 1440
	needed := catalog.Watts(math.Ceil(float64(rated)*headroom/50) * 50)
	text := "It needs a power supply of about " + prices.Watts(needed) + "."
	if rated > circuit {
		text += " That is more than an ordinary US wall circuit carries."
	}
	return Catch{"large power supply", text}, needed > usual
}

// Sentences gives the text of each catch.
func Sentences(catches []Catch) (sentences []string) {
	for _, c := range catches {
		sentences = append(sentences, c.Text)
	}
	return sentences
}
