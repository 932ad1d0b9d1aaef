package models

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

func (l *list) newFilters() fyne.CanvasObject {
	l.search = widgets.NewEntry("Search models", func(text string) { l.ask(func(q *listing.Query) { q.Search = text }) })
	l.search.OnKey = l.searchKey
	var fits []string
	for _, fit := range listing.Fits() {
		fits = append(fits, fit.String())
	}
	l.fit = widgets.NewDropdown(fits, func(i int) { l.ask(func(q *listing.Query) { q.Fit = listing.Fits()[i] }) })
	l.family = widgets.NewDropdown([]string{"Any family"}, func(i int) {
		l.ask(func(q *listing.Query) {
			if q.Family = ""; i > 0 {
				q.Family = l.family.Options[i]
			}
		})
	})
	l.installed = widgets.NewSwitch("Installed", func(on bool) {
		l.ask(func(*listing.Query) {})
		if on {
			l.state.FindInstalled()
		}
	})
	l.installed.Hint = report.Explain("Installed")
	l.vision = widgets.NewSwitch("Vision", func(on bool) { l.ask(func(q *listing.Query) { q.Vision = on }) })
	l.vision.Hint = "Only the models that read pictures."
	l.reasoning = widgets.NewSwitch("Reasoning", func(on bool) { l.ask(func(q *listing.Query) { q.Reasoning = on }) })
	l.reasoning.Hint = "Only the models that can think before they answer."
	l.everyQuant = widgets.NewSwitch("All quants", func(on bool) { l.ask(func(q *listing.Query) { q.EveryQuant = on }) })
	l.everyQuant.Hint = "A row for every quantization, in place of each model's recommended one."
	l.older = widgets.NewSwitch("Older", func(bool) { l.ask(func(*listing.Query) {}) })
	l.older.Hint = "Also the older versions, which are otherwise folded under the newest."
	l.fresh = widgets.NewSwitch("New", func(on bool) { l.ask(func(q *listing.Query) { q.New = on }) })
	l.fresh.Hint = "Only the models that an update found."
	l.fresh.Hide()
	l.unfold = widgets.NewSwitch("", func(bool) { widgets.Relayout(l.view) })
	items := []widgets.Item{{Object: l.search, Width: leastSearch, Grows: true}, {Object: l.fit}, {Object: l.installed}, {Object: l.fresh}, {Object: l.unfold}}
	for _, filter := range l.lesserFilters() {
		items = append(items, widgets.Item{Object: filter})
	}
	return widgets.Row(filterGap, items...)
}

// offerNew shows that filter only while some model is new.
func (l *list) offerNew() {
	some := slices.ContainsFunc(catalog.Models(), func(m *catalog.Model) bool { return m.Traits.New })
	if widgets.ShowIf(l.fresh, some); !some {
		l.fresh.On, l.query.New = false, false
	}
}

const leastSearch, filterGap = 110, 6

func (l *list) lesserFilters() []fyne.CanvasObject {
	return []fyne.CanvasObject{l.family, l.vision, l.reasoning, l.everyQuant, l.older}
}

// foldFilters puts the lesser filters behind a switch, where one line does not hold them all.
func (l *list) foldFilters(width float32) {
	needed := float32(leastSearch)
	for _, filter := range append(l.lesserFilters(), l.fit, l.installed) {
		needed += filterGap + filter.MinSize().Width
	}
	if l.fresh.Visible() {
		needed += filterGap + l.fresh.MinSize().Width
	}
	widgets.ShowIf(l.unfold, needed > width)
	for _, filter := range l.lesserFilters() {
		widgets.ShowIf(filter, needed <= width || l.unfold.On)
	}
	set := 0
	for _, on := range []bool{l.query.Family != "", l.query.Vision, l.query.Reasoning, l.query.EveryQuant, l.older.On} {
		if on {
			set++
		}
	}
	showFold(l.unfold, "Filters", set)
}

func (l *list) searchKey(event *fyne.KeyEvent) bool {
	switch event.Name {
	case fyne.KeyEscape:
		l.search.SetText("")
	case fyne.KeyDown, fyne.KeyReturn, fyne.KeyEnter:
		widgets.Focus(l.table.Body)
		l.table.Select(0)
	default:
		return false
	}
	return true
}

func (l *list) ask(edit func(*listing.Query)) {
	edit(&l.query)
	l.update()
	widgets.Relayout(l.view)
	l.table.ScrollTo(0)
}

// reveal scrolls to the chosen model, and clears whatever filters hide it.
func (l *list) reveal() {
	if l.state.Result() == nil {
		return
	}
	if l.table.Selected() < 0 {
		l.search.Mark("")
		l.family.Choose(0)
		for _, filter := range []*widgets.Button{l.installed, l.fresh, l.vision, l.reasoning} {
			if filter.On {
				filter.OnTapped()
			}
		}
		l.ask(func(q *listing.Query) { q.Search = "" })
	}
	if l.table.Selected() < 0 {
		l.fit.Choose(slices.Index(listing.Fits(), listing.Everything))
	}
	l.table.CenterOn(l.table.Selected())
}

// source is the ranking that the rows come from, and the query for it.
func (l *list) source(result *state.Result) (*estimator.Ranking, listing.Query) {
	q := l.query
	if !l.installed.On {
		if (q.Search != "" || q.New) && q.Fit == listing.Runs && len(listing.Rows(result.Ranking, q)) == 0 {
			q.Fit = listing.Everything // "does not fit" answers a search better than an empty list
		}
		return result.Ranking, q
	}
	if q.Installed = l.state.Inventory().Has; q.Fit == listing.Runs {
		q.Fit = listing.Everything // a file that does not fit is installed all the same
	}
	return result.Files(), q
}
