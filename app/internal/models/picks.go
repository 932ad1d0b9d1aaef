package models

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// picks shows up to three recommendations, or why there are none.
type picks struct {
	state   *state.State
	view    *fyne.Container
	cards   [3]*card
	nothing *widgets.Paragraph
}

func newPicks(st *state.State, open func()) *picks {
	p := &picks{state: st, nothing: widgets.NewNotice(look.Body, look.CautionWash)}
	for i := range p.cards {
		c := &card{}
		c.Extend(c)
		c.OnTapped = func() {
			if i == 0 {
				st.Choose(nil, nil) // the details follow the best pick from here on
			} else {
				st.ChooseRow(c.pick.Summary)
			}
			open()
		}
		p.cards[i] = c
	}
	p.view = widgets.Column(0, widgets.Grid(120, look.Gap, p.cards[0], p.cards[1], p.cards[2]), p.nothing)
	return p
}

func (p *picks) update() {
	result := p.state.Result()
	var all []report.Pick
	p.nothing.Set()
	if result != nil {
		if all = report.DistinctPicks(result.Ranking, result.Estimator.Workload()); all == nil {
			p.nothing.Set(report.NothingRuns(result.Ranking, result.Estimator, false))
		}
	}
	marked := false
	for i, c := range p.cards {
		if widgets.ShowIf(c, i < len(all)); i < len(all) {
			c.pick, c.chosen = all[i], !marked && sameFile(all[i].Summary, &result.Estimate.Summary)
			marked = marked || c.chosen
			c.Refresh()
		}
	}
}

func sameFile(a, b *estimator.Summary) bool {
	return a.Model == b.Model && a.Quant.Name == b.Quant.Name
}

// setBrief moves the reasons into tooltips, for a low window.
func (p *picks) setBrief(brief bool) {
	for _, c := range p.cards {
		if c.brief != brief {
			c.brief = brief
			c.Refresh()
		}
	}
}

// card is one pick.
type card struct {
	widgets.Pressable
	pick          report.Pick
	chosen, brief bool
}

func (c *card) Draw(p *widgets.Pen, width float32) float32 {
	const pad = 10
	if c.pick.Summary == nil {
		return 0
	}
	all, inner := widgets.Box{W: width, H: p.Height}, width-2*pad
	switch {
	case c.chosen:
		p.Frame(all, look.AccentWash, look.Accent, 1, look.Radius)
	case c.Hovered:
		p.Frame(all, look.Surface, look.AccentMid, 1, look.Radius)
	default:
		p.Frame(all, look.Surface, look.Rule, 1, look.Radius)
	}
	c.Ring(p, all, look.Radius)
	y := look.Gap
	title := look.Caption.In(look.Accent).Bold()
	titled := p.Text(widgets.Shorten(c.pick.Title, title, inner), title, pad, y)
	p.Text(widgets.Shorten(c.pick.Quant.Name, look.Caption, inner-titled-look.Gap), look.Caption.Right(), width-pad, y)
	y += look.Caption.Line()
	name := text.Printable(c.pick.Model.Name)
	if c.brief {
		p.Text(widgets.Shorten(name, look.Heading, inner), look.Heading, pad, y)
		y += look.Heading.Line()
		p.Text(widgets.Shorten(c.pick.Gist(), look.Caption, inner), look.Caption, pad, y)
		p.Hint(all, report.Title(c.pick.Summary)+". "+c.pick.Reason)
		return y + look.Caption.Line() + look.Gap
	}
	y += p.Wrapped(name, look.Lead, pad, y, inner) + 2
	return y + p.Wrapped(c.pick.Reason, look.Caption, pad, y, inner) + pad
}
