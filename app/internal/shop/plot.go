package shop

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
)

var measures = []shop.Measure{shop.Generation, shop.EndToEnd}

// pricePlot sets price against speed, and marks the best buys.
type pricePlot struct {
	view    *fyne.Container
	title   *widgets.Paragraph
	measure *widgets.Segmented
	scatter *widgets.Scatter
	// by is empty until the user chooses.
	by shop.Measure
}

func newPricePlot(measureChanged func(), choose func(name string)) *pricePlot {
	p := &pricePlot{title: widgets.NewParagraph("", look.Heading)}
	p.measure = widgets.NewSegmented([]widgets.Segment{
		{Text: "Generation", Hint: "Judge by generation speed alone."},
		{Text: "End to end", Hint: "Judge by the time to read the prompt, think and write the answer."},
	}, func(i int) {
		p.by = measures[i]
		measureChanged()
	})
	p.scatter = widgets.NewScatter(dollarTick, report.Tick)
	p.scatter.Legend, p.scatter.OnSelected, p.scatter.Height = [3]string{"Falls short", "Does it", "Best buy"}, choose, 170
	p.view = widgets.Column(look.Tight, widgets.Row(look.Gap, widgets.Item{Object: p.title, Width: 150, Grows: true}, widgets.Item{Object: p.measure}), p.scatter)
	return p
}

func (p *pricePlot) show(r *shop.Result, selected string) {
	w, plot := &r.Wish, p.scatter
	p.measure.Mark(slices.Index(measures, w.By))
	p.title.Set("Turns an hour against price")
	plot.Across, plot.Upright = widgets.Guide{}, widgets.Guide{At: float64(w.Budget.Value), Label: "budget"}
	if w.By == shop.Generation {
		p.title.Set("tok/s against price")
		plot.Across = widgets.Guide{At: float64(w.MinSpeed)}
	}
	// Far dearer machines would squeeze the ones in question into a corner.
	dearest := catalog.Dollars(math.Inf(1))
	if w.Budget.Known() && len(r.Options) > 0 {
		dearest = 1.5 * w.Budget.Value
	}
	plot.Dots, plot.Selected = nil, selected
	for i, o := range slices.Concat(r.Options, r.Misses) {
		dot := widgets.Dot{X: float64(o.Cost()), Y: w.Pace(o.Estimate), Name: o.Name, Hint: hint(o)}
		if o.BestBuy {
			dot.Rank = widgets.Leading
		} else if i < len(r.Options) {
			dot.Rank = widgets.Plain
		}
		if o.Cost() <= dearest || o.Name == selected {
			plot.Dots = append(plot.Dots, dot)
		}
	}
	widgets.ShowIf(p.view, len(plot.Dots) > 0)
	plot.Refresh()
}

func hint(o shop.Option) string {
	x := o.Estimate
	return fmt.Sprintf("%s, %s: %s tok/s, first token in %s, %s end to end.",
		text.Printable(o.Name), o.Price, report.Speed(x.Decode), report.Time(x.TTFT), report.Time(x.Timing.Total.Value))
}
