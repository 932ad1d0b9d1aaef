package models

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
)

// toolbar is the top of the screen: the machine, the work and the settings.
type toolbar struct {
	state    *state.State
	view     *fyne.Container
	machine  *controls.MachinePicker
	work     *controls.WorkBar
	showMore *widgets.Button
	more     *more
	offer    *offer
	notices  *controls.Notices
	// showWarnings opens the warnings about the machine.
	showWarnings      *widgets.Button
	warnings, problem *widgets.Paragraph
	check             *widgets.Button
	// tight says that the window is both narrow and low.
	tight bool
}

func newToolbar(st *state.State, side, add fyne.CanvasObject, check *widgets.Button, resized func()) *toolbar {
	c := &toolbar{
		state: st, check: check, machine: controls.NewMachinePicker(st.Edit, st.Library().Saved), offer: newOffer(st, resized), notices: controls.NewNotices(st), work: controls.NewWorkBar(st), more: newMore(st),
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
		widgets.Row(look.Gap, widgets.Item{Object: c.machine.View, Grows: true}, widgets.Item{Object: c.offer.button}, widgets.Item{Object: c.showWarnings},
			widgets.Item{Object: add}, widgets.Item{Object: check}, widgets.Item{Object: side}),
		c.notices.View, c.warnings, c.offer.failure,
		widgets.Row(look.Gap, c.work.Items(widgets.Item{Object: c.showMore})...),
		c.more.view, c.problem,
	))
	return c
}

// setTight keeps the controls to two lines, by leaving the lesser ones to More.
func (c *toolbar) setTight(tight bool) {
	if tight != c.tight {
		c.tight, c.offer.plain, c.showWarnings.On = tight, tight, !tight
		c.update()
	}
}

func (c *toolbar) update() {
	brief := c.tight && !c.showMore.On
	c.machine.SetBrief(brief)
	widgets.ShowIf(c.check, c.state.Result() != nil && (!brief || c.check.On))
	c.more.update(c.showMore.On)
	showFold(c.showMore, "More", c.more.countSet())

	c.problem.Set()
	if err := c.state.Err(); err != nil {
		c.problem.Set(widgets.Sentence(err) + " The figures below are for the last settings that worked.")
	}
	work, warnings := estimator.Workloads()[max(c.work.Workload.Selected, 0)], []string(nil)
	if result := c.state.Result(); result != nil {
		machine := result.Estimator.Machine()
		c.machine.Show(result.Settings, &machine)
		work, warnings = result.Estimator.Workload(), result.Estimator.Warnings()
	}
	c.offer.update()
	c.notices.Update()
	c.work.Show(work)
	c.listWarnings(warnings)
}

func (c *toolbar) listWarnings(warnings []string) {
	text := fmt.Sprintf("%d notes", len(warnings))
	if c.tight {
		text = ""
	} else if len(warnings) == 1 {
		text = "1 note"
	}
	c.warnings.Set(warnings...)
	c.showWarnings.Hint = "What could not be read or had to be assumed about this machine. Press to show or hide it."
	c.showWarnings.Text, c.showWarnings.Icon = text, theme.WarningIcon()
	c.showWarnings.Refresh()
	widgets.ShowIf(c.showWarnings, len(warnings) > 0)
	widgets.ShowIf(c.warnings, c.showWarnings.On)
}

// showFold labels a switch that unfolds other controls, with how many of them are set.
func showFold(b *widgets.Button, text string, set int) {
	if set > 0 {
		text = fmt.Sprintf("%s (%d set)", text, set)
	}
	after := theme.MenuDropDownIcon()
	if b.On {
		after = theme.MenuDropUpIcon()
	}
	if b.Text != text || b.After != after {
		b.Text, b.After = text, after
		b.Refresh()
	}
}
