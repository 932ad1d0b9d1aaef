package shop

import (
	"time"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
)

// buildDetail tells of the selected build, and takes the price of its first part.
type buildDetail struct {
	view                      *fyne.Container
	name, why, catches, label *widgets.Paragraph
	figures                   *widgets.Headline
	parts                     *widgets.Facts
	price                     *priceRow
}

func newBuildDetail(st *state.State) *buildDetail {
	d := &buildDetail{
		name: widgets.NewParagraph("", look.Lead), why: widgets.NewParagraph("", look.Small), catches: widgets.NewBullets(look.Small),
		label: widgets.NewParagraph("", look.Caption), figures: widgets.NewHeadline(), parts: widgets.NewFacts(), price: newPriceRow(st),
	}
	d.view = widgets.Column(look.Gap, d.name, d.why, d.figures, d.parts, d.price.view, widgets.Section("The catch", d.catches), d.label)
	d.view.Hide()
	return d
}

func (d *buildDetail) show(b shop.Build) {
	x := b.Estimate
	d.name.Set(text.Printable(b.Name))
	d.why.Set(b.Why)
	d.figures.Set(
		widgets.Fact{Name: "Quality", Value: report.Quality(&x.Summary), Meaning: report.Explain("Quality")},
		widgets.Fact{Name: "tok/s", Value: report.Speed(x.Decode), Bounds: report.SpeedBounds(x.Timing.Decode), Meaning: report.Explain("tok/s")},
		widgets.Fact{Name: "Wait", Value: report.Time(x.Wait()), Bounds: report.TimeBounds(x.Timing.FirstWord), Meaning: "Until the first word of the answer, after any thinking."},
		powerFact(b.Power),
	)
	var parts []widgets.Fact
	for _, part := range b.Parts() {
		fact := widgets.Fact{Name: text.Printable(part.Name), Value: part.Bill(), Meaning: part.Priced(time.Now())}
		if part.Spread != "" {
			fact.Meaning += "; quoted at " + part.Spread
		}
		parts = append(parts, fact)
	}
	d.parts.Set(parts...)
	d.price.showField(b.Price)
	d.catches.Set(append(shop.Sentences(b.Catches()), x.Warnings...)...)
	d.label.Set(report.Label(x))
}

func powerFact(power prices.Power) widgets.Fact {
	return widgets.Fact{Name: "Power", Value: power.String(), Bounds: "rated", Meaning: "The most that it is rated to draw: " + power.Basis() + "."}
}
