package measure

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/settings"
)

// origin asks whose run it is.
type origin struct {
	panel  *Panel
	view   *fyne.Container
	choice *widgets.Segmented
	// own are the choices that stand whatever machine is in view. The last of them is this computer.
	own []widgets.Segment
}

// newOrigin shows itself only while the forecasts in view are for other hardware.
func newOrigin(p *Panel) *origin {
	return originAmong(p, "It runs on", widgets.Segment{Text: "This computer"})
}

// newPastedOrigin never takes a run for this computer's unasked.
func newPastedOrigin(p *Panel) *origin {
	return originAmong(p, "It ran on",
		widgets.Segment{Text: "The hardware that it names", Hint: "It calibrates this computer only if it names this computer's hardware."},
		widgets.Segment{Text: "This computer", Hint: "It calibrates this computer, although it names no hardware."})
}

func originAmong(p *Panel, label string, own ...widgets.Segment) *origin {
	o := &origin{panel: p, own: slices.Clip(own), choice: widgets.NewSegmented(own, func(int) {})}
	o.view = labelled(label, widgets.Item{Object: o.choice})
	return o
}

func (o *origin) update() {
	o.choice.Segments = o.own
	if !o.panel.state.Result().Settings.OnThisComputerUnchanged() {
		o.choice.Segments = append(o.choice.Segments, widgets.Segment{Text: "The machine chosen above", Hint: o.panel.hardwareInView()})
	}
	if o.choice.Selected >= len(o.choice.Segments) {
		o.choice.Mark(0)
	}
	o.choice.Refresh()
	widgets.ShowIf(o.view, len(o.choice.Segments) > 1)
}

func (o *origin) told() (told measure.Told) {
	if o.choice.Selected < len(o.own) {
		told.Here = o.choice.Selected == len(o.own)-1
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
