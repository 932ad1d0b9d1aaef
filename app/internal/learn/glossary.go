package learn

import (
	"fmt"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/lessons"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

// glossary is the page that lists every term.
type glossary struct {
	page    *widgets.Page
	search  *widgets.Entry
	count   *widgets.Paragraph
	list    *fyne.Container
	entries map[string]*entry
}

func newGlossary(teach func(report.Term)) *glossary {
	g := &glossary{count: widgets.NewParagraph("", look.Caption), list: widgets.Grid(320, look.Tight), entries: map[string]*entry{}}
	for _, term := range report.Glossary() {
		e := &entry{term: term, lesson: fmt.Sprintf("Lesson %d", lessons.Index(term.Lesson)+1)}
		e.OnTapped = func() { teach(term) }
		e.Extend(e)
		g.entries[term.Name] = e
	}
	g.search = widgets.NewEntry("Search terms", g.find)
	top := widgets.Row(look.Margin,
		widgets.Item{Object: widgets.NewParagraph(glossaryTitle, look.Title), Width: 100},
		widgets.Item{Object: g.search, Width: 260}, widgets.Item{Object: g.count, Width: 160, Grows: true})
	g.page = widgets.NewPage(widgets.Column(0, card(top, g.list)))
	g.search.OnKey = g.page.ScrollByKey
	g.search.OnSubmitted = func(typed string) {
		if found := lessons.Search(typed); len(found) > 0 {
			teach(found[0])
		}
	}
	g.find("")
	return g
}

func (g *glossary) find(typed string) {
	found := lessons.Search(typed)
	g.list.Objects = nil
	for _, term := range found {
		g.list.Objects = append(g.list.Objects, g.entries[term.Name])
	}
	if g.count.Set(fmt.Sprintf("%d of %d terms. Choose one to open its lesson.", len(found), len(g.entries))); len(found) == 0 {
		g.count.Set("No term matches. Try fewer words.")
	}
	widgets.Relayout(g.page.View)
	g.page.ScrollToTop()
}

// entry is a term with its sentence, and a way to its lesson.
type entry struct {
	widgets.Pressable
	term   report.Term
	lesson string
}

// Draw implements widgets.Drawing.
func (e *entry) Draw(p *widgets.Pen, width float32) float32 {
	const pad = look.Gap
	all := widgets.Box{W: width, H: p.Height}
	if e.Hovered {
		p.Fill(all, look.Hover, 6)
	}
	e.Ring(p, all, 6)
	named := p.Text(e.term.Name, look.Heading, pad, pad)
	p.Text(e.lesson, look.Caption.In(look.Accent), pad+named+look.Gap, pad+1)
	return look.Heading.Line() + p.Wrapped(e.term.Meaning, look.Body.In(look.Muted), pad, pad+look.Heading.Line(), width-2*pad) + 2*pad
}
