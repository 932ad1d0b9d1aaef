package shop

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
)

// optionDetail tells of the selected machine, and takes its price.
type optionDetail struct {
	view, advice                          *fyne.Container
	name, relax, placement, tips, caution *widgets.Paragraph
	label                                 *widgets.Paragraph
	price                                 *priceRow
	figures                               *widgets.Headline
	// shown is the name of the option.
	shown string
}

func newOptionDetail(st *state.State) *optionDetail {
	d := &optionDetail{
		name: widgets.NewParagraph("", look.Lead), relax: widgets.NewNotice(look.Small, look.CautionWash), price: newPriceRow(st),
		figures: widgets.NewHeadline(), placement: widgets.NewParagraph("", look.Small), tips: widgets.NewBullets(look.Small),
		caution: widgets.NewBullets(look.Small), label: widgets.NewParagraph("", look.Caption),
	}
	d.advice = widgets.Section("What would help", d.tips)
	d.view = widgets.Column(look.Gap, d.name, d.relax, d.price.view, d.figures, d.placement, d.caution, d.advice, d.label)
	d.view.Hide()
	return d
}

func (d *optionDetail) show(r *shop.Result, o shop.Option) {
	x, t := o.Estimate, o.Estimate.Timing
	d.shown = o.Name
	d.name.Set(text.Printable(o.Title()))
	if d.relax.Set(); r.Wish.Relax(o) != "" {
		d.relax.Set("For this one, " + r.Wish.Relax(o) + ".")
	}
	d.price.showPrice(o.Price)
	d.figures.Set(
		widgets.Fact{Name: "tok/s", Value: report.Speed(t.Decode.Value), Bounds: report.SpeedBounds(t.Decode), Meaning: report.Explain("tok/s")},
		widgets.Fact{Name: "TTFT", Value: report.Time(t.TTFT.Value), Bounds: report.TimeBounds(t.TTFT), Meaning: report.Explain("TTFT")},
		widgets.Fact{Name: "Prefill tok/s", Value: report.Speed(t.Prefill.Value), Bounds: report.SpeedBounds(t.Prefill), Meaning: report.Explain("Prefill")},
		powerFact(o.Power),
	)
	placement := report.Placement(x)
	if x.ThinkingTokens > 0 {
		placement += " It thinks first, so the answer starts after " + report.Time(t.FirstWord.Value) + "."
	}
	d.placement.Set(placement)
	d.caution.Set(append(shop.Sentences(o.Catches()), x.Warnings...)...)
	tips := report.Tips(o.Estimator, x)
	d.tips.Set(tips...)
	widgets.ShowIf(d.advice, len(tips) > 0)
	d.label.Set(report.Label(x))
}
