package models

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/export"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

// list is the ranking, with its search and filters.
type list struct {
	state         *state.State
	view, nothing *fyne.Container
	query         listing.Query
	rows          []*estimator.Summary
	// unfolded is rows with the older versions, which folds names.
	unfolded []*estimator.Summary
	folds    listing.Folds

	search                               *widgets.Entry
	fit, family                          *widgets.Dropdown
	fresh, updater                       *widgets.Button
	installed, searched, unfold          *widgets.Button
	vision, reasoning, everyQuant, older *widgets.Button
	table                                *widgets.Table
	exporter                             *controls.Exporter
	empty, footer                        *widgets.Paragraph
}

func newList(st *state.State, open func()) *list {
	l := &list{state: st, empty: widgets.NewParagraph("", look.Body.In(look.Muted)), footer: widgets.NewParagraph("", look.Caption)}
	l.table = widgets.NewScrollingTable(listColumns(), l.cells)
	l.table.OnSelected = func(row int) { st.ChooseRow(l.rows[row]) }
	l.table.OnActivated = func(int) { open() }
	l.table.OnSorted = l.sortBy
	l.searched = widgets.NewButton("", nil, l.showSearched)
	l.exporter = controls.NewExporter(st, "this list", l.document)
	l.updater = widgets.NewButton("Update", nil, func() { controls.OpenUpdate(st, l.view) })
	l.updater.Hint = "Asks Hugging Face for models and files that are newer than the catalog."
	nothing := widgets.NewPage(widgets.Inset(10, 16, l.empty))
	l.nothing = nothing.View
	panel, filters := widgets.NewPanel(look.Radius), widgets.Inset(look.Gap, look.Gap, l.newFilters())
	footer := widgets.Inset(10, 3, widgets.Row(look.Gap, widgets.Item{Object: l.footer, Width: 200, Grows: true}, widgets.Item{Object: l.updater}, widgets.Item{Object: l.searched}, widgets.Item{Object: l.exporter.Button}))
	l.view = widgets.Arranged(func(size fyne.Size) {
		const emptyTop = 28
		l.foldFilters(size.Width - 2*look.Gap)
		top, bottom := widgets.HeightAt(filters, size.Width), widgets.HeightAt(footer, size.Width)
		widgets.Put(panel, widgets.Box{W: size.Width, H: size.Height})
		widgets.Put(filters, widgets.Box{W: size.Width, H: top})
		top -= 6
		widgets.Put(l.table.View, widgets.Box{X: 1, Y: top, W: size.Width - 2, H: max(size.Height-top-bottom, 0)})
		widgets.Put(l.nothing, widgets.Box{Y: top + emptyTop, W: size.Width, H: max(size.Height-top-emptyTop-bottom, 0)})
		widgets.Put(footer, widgets.Box{Y: size.Height - bottom, W: size.Width, H: bottom})
	}, panel, filters, l.table.View, l.nothing, footer)
	return l
}

func (l *list) document() (*export.Document, error) {
	return export.List(l.state.Result().Estimator, l.unfolded, time.Now())
}

func (l *list) update() {
	result := l.state.Result()
	if result == nil {
		l.rows = nil
		l.searched.Hide()
		l.exporter.Hide()
		l.table.SetRows(0, -1)
		l.empty.Set("The models will appear as soon as this computer has been read.")
		return
	}
	l.family.Options = append(l.family.Options[:1], listing.Families(l.state.Models().Models())...)
	l.offerNew()
	l.fill(result)
	l.table.SetRows(len(l.rows), l.rowOf(&result.Estimate.Summary))
	sorted, order := -1, ", best first"
	if l.query.Sort != listing.BestFirst {
		sorted, order = slices.Index(listOrders, l.query.Sort), ""
	}
	l.table.SetSorted(sorted, l.query.Sort.Descending() != l.query.Reverse)
	l.empty.Set(l.whyEmpty(result))
	widgets.ShowIf(l.nothing, len(l.rows) == 0)
	l.offerSearched()
	widgets.ShowIf(l.exporter.Button, len(l.rows) > 0)

	counted := fmt.Sprintf("%d of %d models", len(l.rows), len(result.Ranking.Entries))
	if l.installed.On {
		counted = fmt.Sprintf("%d of %d installed", len(l.rows), len(l.state.Inventory().Models()))
	} else if l.query.EveryQuant {
		counted = report.Count(len(l.rows)) + " quantizations"
	}
	if hidden := len(l.folds); hidden > 0 && !l.older.On {
		counted += fmt.Sprintf(" (and %d older)", hidden)
	}
	work := result.Estimator.Workload()
	last := "Catalog of " + catalog.Current().Month()
	if result.Estimator.Options().Calibration != nil {
		last = "calibrated · " + last
	}
	l.footer.Set(fmt.Sprintf("%s%s, for %s at %s of context, with %s · %s",
		counted, order, report.Purpose(work), report.Context(work.Context), report.Runtime(result.Estimator.Options()), last))
}

// fill lists the rows. The chosen model is never folded away.
func (l *list) fill(result *state.Result) {
	ranking, query := l.source(result)
	l.unfolded = listing.Rows(ranking, query)
	l.folds = listing.Fold(ranking, query, l.unfolded)
	delete(l.folds, result.Estimate.Model)
	if l.rows = l.unfolded; !l.older.On {
		l.rows = l.folds.Hide(l.unfolded)
	}
}

// rowOf finds a file's row, or its model's where each model has one.
func (l *list) rowOf(chosen *estimator.Summary) int {
	return slices.IndexFunc(l.rows, func(row *estimator.Summary) bool {
		return sameFile(row, chosen) || (!l.query.EveryQuant && row.Model == chosen.Model)
	})
}

func (l *list) whyEmpty(result *state.Result) string {
	if len(l.rows) > 0 {
		return ""
	}
	switch inv := l.state.Inventory(); {
	case !l.installed.On:
	case inv == nil:
		return "Looking for installed models…"
	case len(inv.Items) == 0:
		return "No installed model was found. Download one with Ollama, LM Studio or llama.cpp, or use “Add a model” for a file that is elsewhere.\n\n" + searchReport(inv)
	}
	ranking, wider := l.source(result)
	wider.Fit = listing.Everything
	if len(listing.Rows(ranking, wider)) > 0 {
		return fmt.Sprintf("No such model passes “%s”. Choose “%s” to see them, and what they would take.", l.query.Fit, listing.Everything)
	}
	return "No model matches. Try fewer words, turn a filter off, or add the model."
}
