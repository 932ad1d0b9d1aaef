package shop

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
)

// moneyPlot draws what money buys: the quality of each build's model against its price.
type moneyPlot struct {
	view    *fyne.Container
	scatter *widgets.Scatter
}

func newMoneyPlot(choose func(key string)) *moneyPlot {
	plot := widgets.NewScatter(dollarTick, report.Tick)
	plot.Legend, plot.OnSelected, plot.Height = [3]string{"Under the goal", "Fast enough", "Best for its price"}, choose, 160
	plot.Cropped = true
	p := &moneyPlot{widgets.Column(look.Tight, widgets.NewParagraph("What money buys: quality against price", look.Heading), plot), plot}
	p.view.Hide()
	return p
}

func dollarTick(usd float64) string { return prices.Dollars(catalog.Dollars(usd)) }

func (p *moneyPlot) show(a *shop.Answer, selected string) {
	plot, steps := p.scatter, a.Steps()
	plot.Dots, plot.Selected, plot.Upright = nil, selected, widgets.Guide{At: float64(a.Buyer.Budget.Value), Label: "budget"}
	for _, b := range a.Market {
		same := func(other shop.Build) bool { return other.Estimate == b.Estimate }
		dot := widgets.Dot{X: float64(b.Cost()), Y: b.Estimate.Quality, Name: keyOf(b), Hint: text.Printable(b.Name + ", " + b.Price.String() + ": " + b.Runs() + ".")}
		if slices.ContainsFunc(steps, same) {
			dot.Rank = widgets.Leading
		} else if b.Estimate.FastEnough() {
			dot.Rank = widgets.Plain
		}
		if i := slices.IndexFunc(a.Builds, same); i >= 0 {
			dot.Badge = strconv.Itoa(i + 1)
		}
		plot.Dots = append(plot.Dots, dot)
	}
	widgets.ShowIf(p.view, len(plot.Dots) > 0)
	plot.Refresh()
}
