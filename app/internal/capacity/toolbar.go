package capacity

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
)

// toolbar is the top of the screen: the machine, the model and the work, which all screens share.
type toolbar struct {
	state   *state.State
	view    *fyne.Container
	machine *controls.MachinePicker
	model   *widgets.Button
	finder  *widgets.ModelFinder
	quant   *widgets.Dropdown
	quants  []*catalog.Quant
	work    *controls.WorkBar
	problem *widgets.Paragraph
}

func newToolbar(st *state.State) *toolbar {
	c := &toolbar{
		state: st, machine: controls.NewMachinePicker(st.Edit, st.Library().Saved), finder: widgets.NewModelFinder(),
		work: controls.NewWorkBar(st), problem: widgets.NewProblem(),
	}
	c.model = widgets.NewButton("", nil, func() {
		c.finder.Open(c.model, st.Models().Models(), func(m *catalog.Model) { st.Choose(m, nil) })
	})
	c.model.After, c.model.Hint = theme.MenuDropDownIcon(), "Serve another model."
	c.quant = widgets.NewDropdown(nil, func(i int) { st.Choose(st.Result().Estimate.Model, c.quants[i]) })
	c.quant.Hint = "Quantization. A smaller one leaves memory for more slots."
	c.view = widgets.Inset(margin, 10, widgets.Column(look.Gap,
		widgets.Row(look.Gap, widgets.Item{Object: c.machine.View, Width: 300, Grows: true}, widgets.Item{Object: c.model}, widgets.Item{Object: c.quant}),
		widgets.Row(look.Gap, c.work.Items()...), c.problem))
	return c
}

// take chooses an offered model, and the keyboard from the offer, which then goes.
func (c *toolbar) take(x *estimator.Estimate) {
	c.state.Choose(x.Model, x.Quant)
	widgets.Focus(c.model)
}

func (c *toolbar) update() {
	const widest = 260
	result := c.state.Result()
	c.problem.Set(widgets.Sentence(c.state.Err()))
	widgets.ShowIf(c.model, result != nil)
	if widgets.ShowIf(c.quant, result != nil); result == nil {
		return
	}
	x := result.Estimate
	c.machine.Show(result.Settings, &x.Machine)
	c.work.Show(result.Estimator.Workload())
	c.model.Set(widgets.Shorten(text.Printable(x.Model.Name), look.Body, widest), nil)
	c.quants, c.quant.Options = nil, nil
	if entry := result.EntryOf(x.Model); entry != nil {
		for _, s := range entry.All {
			if s.Quant == x.Quant || (s.Fit != estimator.NoFit && s.Obtainable()) {
				c.quants, c.quant.Options = append(c.quants, s.Quant), append(c.quant.Options, s.Quant.Name)
			}
		}
	}
	c.quant.Mark(x.Quant.Name)
}
