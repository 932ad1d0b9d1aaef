package home

import (
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// alternative is a small card, which a press brings to the front.
type alternative struct {
	widgets.Pressable
	suggestion report.Suggestion
}

func newAlternative(prefer func(*catalog.Model)) *alternative {
	a := &alternative{}
	a.OnTapped = func() { prefer(a.suggestion.Model) }
	a.Extend(a)
	return a
}

func (a *alternative) show(one report.Suggestion) {
	a.suggestion = one
	a.Refresh()
}

func (a *alternative) Draw(p *widgets.Pen, width float32) float32 {
	const top = 12
	one := a.suggestion
	if one.Summary == nil {
		return 0
	}
	all, inner, edge := widgets.Box{W: width, H: p.Height}, width-2*pad, look.Rule
	if a.Hovered {
		edge = look.Accent
	}
	p.Frame(all, look.Surface, edge, 1, look.Radius)
	a.Ring(p, all, look.Radius)
	title := look.Heading.In(look.Accent)
	titled := p.Text(one.Title, title, pad, top)
	p.Text(widgets.Shorten(report.Byline(one.Model), look.Caption, inner-titled-look.Gap), look.Caption.Right(), width-pad, top+1)
	y := top + title.Line()
	y += p.Wrapped(text.Printable(one.Model.Name), look.Lead, pad, y, inner) + 2
	return y + p.Wrapped(one.Trade, look.Body.In(look.Muted), pad, y, inner) + top
}
