package machine

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// rightNow shows what was free on this computer when it was last read.
type rightNow struct {
	state *state.State
	view  *fyne.Container
	again *widgets.Button
	facts *widgets.Facts
	when  *widgets.Paragraph
}

func newRightNow(st *state.State) *rightNow {
	n := &rightNow{state: st, again: widgets.NewButton("", nil, st.Detect), facts: widgets.NewFacts(), when: widgets.NewParagraph("", look.Caption)}
	n.view = widgets.Card(titled("Right now", n.again), n.facts, n.when)
	return n
}

func (n *rightNow) update(here bool) {
	widgets.ShowIf(n.view, here)
	now, gpus := n.state.Moment(), n.state.Library().This().GPUs
	facts := []widgets.Fact{free("Free RAM", now.FreeRAM, report.Memory)}
	for i := range min(len(gpus), len(now.FreeGPU)) {
		facts = append(facts, free("Free on "+text.Printable(gpus[i].Name), now.FreeGPU[i], report.Memory))
	}
	power := widgets.Fact{Name: "Power", Value: "unknown"}
	if now.OnBattery.Value {
		power.Value = "on battery"
	} else if now.OnBattery.Known() {
		power.Value = "plugged in"
	}
	n.facts.Set(append(facts, free("Free disk space", now.FreeDisk, report.Download), power)...)
	n.when.Set("As of " + now.At.Format("15:04") + ".")
	if n.again.Set("Read again", theme.ViewRefreshIcon()); now.Reading {
		n.again.Set("Reading…", theme.ViewRefreshIcon())
	}
}

func free(name string, size catalog.Figure[catalog.Bytes], format func(catalog.Bytes) string) widgets.Fact {
	if !size.Known() {
		return widgets.Fact{Name: name, Value: "unknown"}
	}
	return widgets.Fact{Name: name, Value: format(size.Value)}
}
