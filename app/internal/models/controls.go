package models

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
)

// controls is the top of the screen: the machine, the work and the settings.
type controls struct {
	state    *state.State
	view     *fyne.Container
	machine  *widgets.MachinePicker
	work     *widgets.WorkBar
	showMore *widgets.Button
	more     *more
	offer    *offer
	notices  *widgets.Notices
	// showWarnings opens the warnings about the machine.
	showWarnings      *widgets.Button
	warnings, problem *widgets.Paragraph
}

func newControls(st *state.State, side, add, check fyne.CanvasObject, resized func()) *controls {
	c := &controls{
		state: st, machine: widgets.NewMachinePicker(st.Edit, st.Library().Saved), offer: newOffer(st, resized), notices: widgets.NewNotices(st), work: widgets.NewWorkBar(st), more: newMore(st),
		warnings: widgets.NewNotice(look.Small, look.CautionWash),
		problem:  widgets.NewProblem(),
	}
	changed := func(bool) {
		c.update()
		resized()
	}
	c.showMore, c.showWarnings = widgets.NewSwitch("More", changed), widgets.NewSwitch("", changed)
	c.showMore.Hint = "Every other setting: the CPU and RAM, the lengths of a turn, and the runtime's options."
	c.warnings.Bullets, c.showWarnings.On = true, true
	c.view = widgets.Inset(12, 10, widgets.Column(look.Gap,
		widgets.Row(look.Gap, widgets.Item{Object: c.machine.View, Width: 300, Grows: true}, widgets.Item{Object: c.offer.button}, widgets.Item{Object: c.showWarnings},
			widgets.Item{Object: add}, widgets.Item{Object: check}, widgets.Item{Object: side}),
		c.notices.View, c.warnings, c.offer.failure,
		widgets.Row(look.Gap, c.work.Items(widgets.Item{Object: c.showMore})...),
		c.more.view, c.problem,
	))
	return c
}

func (c *controls) update() {
	c.more.update(c.showMore.On)
	c.showMore.Text = "More"
	if set := c.more.countSet(); set > 0 {
		c.showMore.Text = fmt.Sprintf("More (%d set)", set)
	}
	c.showMore.After = theme.MenuDropDownIcon()
	if c.showMore.On {
		c.showMore.After = theme.MenuDropUpIcon()
	}
	c.showMore.Refresh()

	c.problem.Set()
	if err := c.state.Err(); err != nil {
		c.problem.Set(widgets.Sentence(err) + " The figures below are for the last settings that worked.")
	}
	work, warnings := estimator.Workloads()[max(c.work.Workload.Selected, 0)], []string(nil)
	if result := c.state.Result(); result != nil {
		machine := result.Estimator.Machine()
		c.machine.Show(result.Settings, &machine)
		work, warnings = result.Estimator.Workload(), machine.Warnings
	}
	c.offer.update()
	c.notices.Update()
	c.work.Show(work)
	c.listWarnings(warnings)
}

func (c *controls) listWarnings(warnings []string) {
	text := fmt.Sprintf("%d notes", len(warnings))
	if len(warnings) == 1 {
		text = "1 note"
	}
	c.warnings.Set(warnings...)
	c.showWarnings.Hint = "What could not be read or had to be assumed about this machine. Press to show or hide it."
	c.showWarnings.Set(text, theme.WarningIcon())
	widgets.ShowIf(c.showWarnings, len(warnings) > 0)
	widgets.ShowIf(c.warnings, c.showWarnings.On)
}
