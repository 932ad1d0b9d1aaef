package capacity

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/feature/capacity"
)

// offer names a model that would serve the load where the chosen one does not.
type offer struct {
	view   *fyne.Container
	advice *widgets.Paragraph
	take   *widgets.Button
	found  *capacity.Substitute
}

func newOffer(take func(*estimator.Estimate)) *offer {
	o := &offer{advice: widgets.NewParagraph("", look.Body)}
	o.take = widgets.NewButton("Serve that model", nil, func() { take(o.found.Single) })
	o.take.Primary = true
	o.view = widgets.Card(widgets.Row(look.Gap, widgets.Item{Object: o.advice, Width: 240, Grows: true}, widgets.Item{Object: o.take}))
	o.view.Hide()
	return o
}

// await keeps the card's place, but not a button for an answer that no longer holds.
func (o *offer) await() {
	o.advice.Set("Looking for a model that would serve this load…")
	o.take.Hide()
}

func (o *offer) show(found *capacity.Substitute, chosen *estimator.Estimate, err error) {
	o.found = found
	if o.advice.Set(found.Advice(chosen)); err != nil {
		o.advice.Set(widgets.Sentence(err))
	}
	widgets.ShowIf(o.take, found != nil)
}
