package shop

import (
	"context"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/feature/shop"
	"tokcast/internal/machine/prices"
	"tokcast/internal/model/library"
)

// Find is the view that finds hardware for a model.
type Find struct {
	controls.Follower
	state            *state.State
	view             *fyne.Container
	sentence         *sentence
	verdict, problem *widgets.Paragraph
	shelves          *widgets.Segmented
	filter           *widgets.Entry
	table            *widgets.Table
	empty, label     *widgets.Paragraph
	plot             *pricePlot
	detail           *optionDetail

	task state.Task
	// followed is the model that the other screens showed when last we looked. It is nil on entering.
	followed *catalog.Model
	result   *shop.Result
	rows     []shop.Option
	// chosen names the option that the user selected, if any.
	chosen string
}

// NewFind builds the view. It follows the state between Enter and Leave.
func NewFind(st *state.State) *Find {
	f := &Find{
		state: st, verdict: widgets.NewNotice(look.Body, look.AccentWash), problem: widgets.NewProblem(), detail: newOptionDetail(st),
		empty: widgets.NewParagraph("Reading this computer…", look.Body.In(look.Muted)), label: widgets.NewParagraph("", look.Caption),
	}
	f.sentence = newSentence(st, func() {
		f.chosen = ""
		f.search()
	})
	f.plot = newPricePlot(f.search, func(name string) {
		widgets.Focus(f.table.Body) // which keeps a price that is being typed
		f.filter.Mark("")
		f.choose(name)
	})
	f.filter = widgets.NewEntry("Search hardware", func(string) { f.turnToMatches() })
	// The row must stay selected as its new price moves it.
	f.detail.price.entry.OnFocused = func() { f.chosen = f.detail.shown }
	f.shelves = widgets.NewSegmented(f.shelfTitles(), func(int) {
		f.chosen = ""
		f.list()
	})
	f.table = widgets.NewScrollingTable(optionColumns, f.cells)
	f.table.OnSelected = func(row int) { f.choose(f.rows[row].Name) }
	f.view = screen(
		widgets.Column(6, f.sentence.view, f.problem, f.verdict),
		listPanel(widgets.Row(look.Gap, widgets.Item{Object: f.shelves}, widgets.Item{Object: f.filter, Width: 120, Grows: true}), f.table.View, f.empty, f.label),
		widgets.Column(look.Margin, f.plot.view, f.detail.view),
	)
	f.Follow(st, f.search, func() {
		f.task.Abandon()
		f.followed = nil
	})
	return f
}

// View is what goes in the window.
func (f *Find) View() fyne.CanvasObject { return f.view }

// follow takes up the model of the other screens. While this one is in view, a best
// pick that only changes with the work does not replace the model in the sentence.
func (f *Find) follow(model *catalog.Model) {
	moved := f.followed == nil || (model != f.followed && f.state.ChosenID() != "")
	if f.followed = model; moved && (f.sentence.model == nil || library.Origin(f.sentence.model) != library.Origin(model)) {
		f.sentence.setModel(model)
	}
}

func (f *Find) search() {
	shared := f.state.Result()
	if shared == nil {
		return
	}
	f.follow(shared.Estimate.Model)
	f.sentence.work.show(shared.Estimator.Workload())
	request, home, model, book := f.sentence.request(shared), f.state.Home(), f.sentence.model, prices.Open(f.state.Store)
	request.By = string(f.plot.by)
	var result *shop.Result
	var list prices.List
	f.task.Start(f.state, func(ctx context.Context) error {
		wish, err := request.WishFor(home, model)
		if err != nil {
			return err
		}
		list, err = book.List()
		result = shop.Search(ctx, wish, list)
		return err
	}, func(err error) {
		f.problem.Set(widgets.Sentence(err))
		if result != nil {
			f.sentence.show(result, list.Rest(result.Wish.Desktop))
			f.show(result)
		}
		widgets.Relayout(f.view)
	})
}

func (f *Find) show(r *shop.Result) {
	hadOptions := f.result == nil || len(f.result.Options) > 0
	f.result = r
	if f.verdict.Wash = look.AccentWash; len(r.Options) == 0 {
		f.verdict.Wash = look.CautionWash
	}
	f.verdict.Set(r.Verdict())
	f.label.Set(r.Wish.Label())
	switch shelf := f.shelves.Selected; {
	case len(r.Options) == 0 && shelf < missing:
		f.shelves.Mark(missing)
	case len(r.Options) > 0 && !hadOptions && shelf == missing:
		f.shelves.Mark(bestBuys)
	}
	f.choose(f.chosen)
}
