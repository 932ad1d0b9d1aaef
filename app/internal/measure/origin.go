package measure

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/settings"
)

// origin asks whose run it is, while the forecasts in view are for other hardware.
type origin struct {
	panel  *Panel
	view   *fyne.Container
	choice *widgets.Segmented
}

func newOrigin(p *Panel) *origin {
	o := &origin{panel: p, choice: widgets.NewSegmented([]widgets.Segment{{Text: "This computer"}, {Text: "The machine chosen above"}}, func(int) {})}
	o.view = labelled("It runs on", widgets.Item{Object: o.choice})
	return o
}

func (o *origin) update() {
	o.choice.Segments[1].Hint = o.panel.hardwareInView()
	widgets.ShowIf(o.view, !o.panel.state.Result().Settings.OnThisComputerUnchanged())
}

func (o *origin) told() (told measure.Told) {
	if !o.view.Visible() || o.choice.Selected == 0 {
		return told
	}
	told.Settings = o.panel.state.Result().Settings
	for _, field := range told.Settings.Fields() {
		if field.Group != settings.OfMachine {
			*field.Value = ""
		}
	}
	return told
}

// labelled sets controls in a row after their name.
func labelled(name string, items ...widgets.Item) *fyne.Container {
	return widgets.Row(look.Gap, append([]widgets.Item{{Object: widgets.NewParagraph(name, look.Body.In(look.Muted)), Width: 64}}, items...)...)
}
