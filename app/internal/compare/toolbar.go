package compare

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/compare"
	"tokcast/internal/feature/export"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// toolbar is the top of the board: the models, the runtime and the work.
type toolbar struct {
	board                        *board
	view                         *fyne.Container
	model, add, drop, addMachine *widgets.Button
	finder                       *widgets.ModelFinder
	quant, runtime               *widgets.Dropdown
	work                         *controls.WorkBar
	exporter                     *controls.Exporter
	notices                      *controls.Notices
	problem                      *widgets.Paragraph
}

const sameQuant, ownQuants = "Same quantization", "Own quantizations"

func newToolbar(b *board) *toolbar {
	c := &toolbar{board: b, finder: widgets.NewModelFinder(), work: controls.NewWorkBar(b.state), notices: controls.NewNotices(b.state), problem: widgets.NewProblem()}
	c.model = widgets.NewButton("Reading this computer…", nil, func() { c.find(c.model, b.choose) })
	c.model.After, c.model.Hint = theme.MenuDropDownIcon(), "Change the model that the machines are compared on."
	c.add = widgets.NewButton("Another model", theme.ContentAddIcon(), func() { c.find(c.add, c.addModel) })
	c.add.Hint = "Compare the machines on several models at once."
	c.drop = widgets.NewButton("", theme.ContentClearIcon(), c.dropModel)
	c.drop.Hint = "Take this model out of the comparison."
	c.quant = widgets.NewDropdown(nil, c.chooseQuant)
	c.quant.Hint = "Quantization. By default all run the smallest file that any of them would choose for itself."
	runtime := new(settings.Settings).Field("runtime").WithAuto()
	labels, texts := runtime.Menu()
	labels[0] = "Runtime of Models"
	c.runtime = widgets.NewDropdown(labels, func(i int) {
		b.runtime = texts[i]
		clear(b.quants)
		b.update()
	})
	c.runtime.Hint = report.Explain(runtime.Term)
	c.addMachine = widgets.NewButton("Add a machine", theme.ContentAddIcon(), func() { b.cards.edit(len(b.lineup.Choices), c.addMachine) })
	c.addMachine.Primary = true
	c.exporter = controls.NewExporter(b.state, "this comparison", func() (*export.Document, error) {
		return export.Comparison(b.comparison, b.clock.Now()), nil
	})
	c.view = widgets.Inset(margin, look.Gap, widgets.Column(look.Gap,
		widgets.Row(look.Gap, widgets.Item{Object: c.model}, widgets.Item{Object: c.drop}, widgets.Item{Object: c.quant}, widgets.Item{Object: c.runtime}, widgets.Item{Object: c.add},
			widgets.Item{Object: widgets.Column(0), Grows: true}, widgets.Item{Object: c.exporter.Button}, widgets.Item{Object: c.addMachine}),
		widgets.Row(look.Gap, c.work.Items()...), c.notices.View, c.problem))
	return c
}

func (c *toolbar) find(under fyne.CanvasObject, chosen func(*catalog.Model)) {
	if st := c.board.state; st.Result() != nil {
		c.finder.Open(under, st.Models().Models(), chosen)
	}
}

func (c *toolbar) addModel(model *catalog.Model) {
	if b := c.board; !slices.Contains(b.models, model) {
		b.models = append(b.models, model)
	}
	c.board.choose(model)
}

func (c *toolbar) dropModel() {
	b := c.board
	b.models, b.current = slices.Delete(b.models, b.current, b.current+1), max(b.current-1, 0)
	b.choose(b.models[b.current])
	widgets.Focus(c.model)
}

func (c *toolbar) chooseQuant(index int) {
	b, option := c.board, c.quant.Options[index]
	model := b.models[b.current]
	if b.ownQuants, b.quants[model] = option == ownQuants, option; index < 2 {
		delete(b.quants, model)
	}
	b.update()
}

func (c *toolbar) update() {
	const widest = 260
	b, result := c.board, c.board.state.Result()
	c.notices.Update()
	c.problem.Set(widgets.Sentence(b.err))
	for _, control := range []fyne.CanvasObject{c.quant, c.runtime} {
		widgets.ShowIf(control, result != nil)
	}
	widgets.ShowIf(c.add, result != nil && len(b.models) < compare.MostModels)
	widgets.ShowIf(c.drop, len(b.models) > 1)
	widgets.ShowIf(c.addMachine, result != nil && len(b.lineup.Choices) < compare.MostMachines)
	widgets.ShowIf(c.exporter.Button, b.comparison != nil)
	if result == nil {
		return
	}
	c.work.Show(result.Estimator.Workload())
	c.model.Set(widgets.Shorten(text.Printable(b.models[b.current].Name), look.Body, widest), nil)
	c.listQuants()
}

func (c *toolbar) listQuants() {
	b := c.board
	model := b.models[b.current]
	c.quant.Options = []string{sameQuant, ownQuants}
	for _, quant := range model.Quants() {
		if quant.Format == b.runtimeInUse().Facts().Format && (quant.Staple() || model.Publishes(quant)) {
			c.quant.Options = append(c.quant.Options, quant.Name)
		}
	}
	switch {
	case b.quants[model] != "":
		c.quant.Mark(b.quants[model])
	case b.ownQuants:
		c.quant.Mark(ownQuants)
	default:
		c.quant.Mark(sameQuant)
	}
}
