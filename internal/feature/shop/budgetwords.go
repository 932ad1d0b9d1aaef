package shop

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
)

// Label is what must travel with the answer's figures.
func (a *Answer) Label() string {
	b := &a.Buyer
	label := fmt.Sprintf("For %s at %s of context", report.Purpose(b.Workload), report.Context(b.Workload.Context))
	if b.Options.Runtime != "" {
		label += ", with " + b.Options.Runtime.Facts().Title
	}
	if b.Condition != "" {
		label += ", " + string(b.Condition) + " hardware only"
	}
	return label + tuning(b.Options)
}

// Verdict answers the question in a sentence or two.
func (a *Answer) Verdict() string {
	budget, purpose := prices.Dollars(a.Buyer.Budget.Value), report.Purpose(a.Buyer.Workload)
	switch {
	case len(a.Market) == 0:
		return "No hardware with a current price runs a model for this work. Shorten the context, or change the settings."
	case len(a.Builds) == 0:
		least := a.Market[0]
		verdict := fmt.Sprintf("%s buys no computer that runs a model. The least is %s, for the %s.", budget, roundedUp(least.Cost()), least.Name)
		if least.Serves() {
			return verdict
		}
		return verdict + a.leastUsable()
	case !a.Builds[0].Serves():
		return fmt.Sprintf("Nothing for %s is good and fast enough for %s; these come nearest.", budget, purpose) + a.leastUsable()
	}
	best := a.Builds[0]
	verdict := fmt.Sprintf("The best buy for %s is the %s, at %s. It runs %s.", purpose, best.Name, best.Price, best.Runs())
	if a.Buyer.Budget.Known() && best.Cost() < lessShare*a.Buyer.Budget.Value {
		verdict += " The rest of the budget would gain little."
	}
	return verdict
}

func (a *Answer) leastUsable() string {
	if i := slices.IndexFunc(a.Market, Build.Serves); i >= 0 {
		return fmt.Sprintf(" The least that does for %s is %s, for the %s.", report.Purpose(a.Buyer.Workload), roundedUp(a.Market[i].Cost()), a.Market[i].Name)
	}
	return ""
}

// roundedUp writes a price so that, typed back as a budget, it is enough.
func roundedUp(price catalog.Dollars) string {
	return prices.Dollars(catalog.Dollars(math.Ceil(float64(price))))
}

// Runs words the build's model with its figures.
func (b Build) Runs() string {
	x := b.Estimate
	runs := fmt.Sprintf("%s, rated %s, at %s tok/s after a wait of %s", report.Title(&x.Summary), report.Quality(&x.Summary), report.Speed(x.Decode), report.Time(x.Wait()))
	if x.ThinkingOff {
		return runs + ", with thinking off"
	}
	return runs
}

// SpendLess says what a much cheaper build would lose.
func (a *Answer) SpendLess() string {
	switch {
	case len(a.Builds) == 0 || !a.Builds[0].Serves():
		return ""
	case a.Less == nil:
		return "Nothing much cheaper runs a model."
	}
	text := fmt.Sprintf("%s less buys the %s, at %s. %s", prices.Dollars(a.Builds[0].Cost()-a.Less.Cost()), a.Less.Name, a.Less.Price, a.Less.against(a.Builds[0]))
	if !a.Less.Serves() {
		text += " That is not enough for " + report.Purpose(a.Buyer.Workload) + "."
	}
	return text
}

// SpendMore says what the next step up would buy.
func (a *Answer) SpendMore() string {
	switch {
	case len(a.Builds) == 0 || !a.Buyer.Budget.Known():
		return ""
	case a.More == nil:
		return "No dearer build is clearly better for this work."
	}
	return fmt.Sprintf("The next step up is the %s, at %s. %s", a.More.Name, a.More.Price, a.More.against(a.Builds[0]))
}

// against sets a build's figures beside the first's.
func (b Build) against(first Build) string {
	x, y := b.Estimate, first.Estimate
	text := fmt.Sprintf("It runs %s: quality %s against %s, %s tok/s against %s, and a wait of %s against %s.", report.Title(&x.Summary),
		report.Quality(&x.Summary), report.Quality(&y.Summary), report.Speed(x.Decode), report.Speed(y.Decode), report.Time(x.Wait()), report.Time(y.Wait()))
	if catches := Briefs((b.drawbacks() &^ first.drawbacks()).catches()); catches != "" {
		text += " The catch: " + catches + "."
	}
	return text
}

// Briefs lists catches in a word or two each.
func Briefs(catches []Catch) string {
	var words []string
	for _, c := range catches {
		words = append(words, c.Brief)
	}
	return strings.Join(words, ", ")
}

// why names what a build leads the others in, and then what its shape is good for.
func (a *Answer) why(index int) string {
	b := a.Builds[index]
	var leads []string
	for _, respect := range []struct {
		words string
		score func(Build) float64
	}{
		{"the best model", func(b Build) float64 { return math.Round(b.Estimate.Quality) }},
		{"the fastest writing", func(b Build) float64 { return float64(b.Estimate.Decode) }},
		{"the shortest wait", func(b Build) float64 { return -float64(b.Estimate.Wait()) }},
		{"the lowest price", func(b Build) float64 { return -float64(b.Cost()) }},
	} {
		others := slices.Delete(slices.Clone(a.Builds), index, index+1)
		if len(others) > 0 && !slices.ContainsFunc(others, func(o Build) bool { return respect.score(o) >= respect.score(b) }) {
			leads = append(leads, respect.words)
		}
	}
	var why []string
	if index == 0 && b.Serves() {
		why = append(why, "It gives the most for its price.")
	}
	if len(leads) > 0 {
		why = append(why, "Of these, it has "+english.OxfordWordSeries(leads, "and")+".")
	}
	return strings.Join(append(why, b.virtue()), " ")
}

func (b Build) virtue() string {
	m := &b.Estimate.Machine
	switch b.Shape {
	case Mac, UnifiedBox:
		return "It comes ready to use, and its GPU shares all " + report.Capacity(m.RAM.Size.Value) + " of memory."
	case SeveralCards:
		return "The cards hold " + report.Capacity(m.GPUs[0].Memory.Value*catalog.Bytes(len(m.GPUs))) + " between them."
	case BareDesktop:
		return "A card can be added later."
	case UsedCard:
		return "One used card is a simple way to " + report.Capacity(m.GPUs[0].Memory.Value) + " of fast memory."
	}
	if b.Price.Lines[0].Each.Origin == catalog.Typed {
		return "It is one card, at the price that you typed."
	}
	return "It is one new card, under warranty."
}

// Notes say what the answer's prices rest on.
func (a *Answer) Notes(now time.Time) []string {
	var all []prices.Price
	for _, b := range a.Builds {
		all = append(all, b.Price)
	}
	return append(PriceNotes(now, all...), "Hardware with no current price is left out. Type a price to bring it in.")
}
