package learn

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/lessons"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
)

const unanswered = -1

// check is the card with a lesson's question.
type check struct {
	view           *fyne.Container
	question, why  *prose
	grid           *fyne.Container
	answers        []*answer
	onAnswered     func(index int, right bool)
	verdictAndNext *fyne.Container
}

func newCheck(onAnswered func(index int, right bool), next fyne.CanvasObject) *check {
	c := &check{question: newProse(reading, ""), why: newProse(look.Body, ""), grid: widgets.Grid(200, look.Gap), onAnswered: onAnswered}
	c.verdictAndNext = widgets.Row(look.Margin, widgets.Item{Object: widgets.Column(0, c.why), Width: 240, Grows: true}, widgets.Item{Object: next})
	c.view = card(widgets.Column(look.Tight, kicker("Quick check"), c.question), c.grid, c.verdictAndNext)
	return c
}

func (c *check) show(q lessons.Check, chosen int) {
	c.question.set(q.Question...)
	for i := len(c.answers); i < len(q.Answers); i++ {
		a := &answer{}
		a.OnTapped = func() { c.onAnswered(i, a.Right) }
		a.Extend(a)
		c.answers = append(c.answers, a)
	}
	c.grid.Objects = nil
	for i, reply := range q.Answers {
		a := c.answers[i]
		a.Answer, a.chosen = reply, i == chosen
		a.Refresh()
		c.grid.Objects = append(c.grid.Objects, a)
	}
	if c.why.set(); chosen == unanswered {
		return
	}
	reply, verdict := q.Answers[chosen], "Not quite. "
	if reply.Right {
		verdict = "Right. "
	}
	c.why.set(lessons.Block{Spans: append([]lessons.Span{{Text: verdict, Strong: true}}, reply.Why[0].Spans...)})
}

// answer is a reply to choose, which then shows whether it is right.
type answer struct {
	widgets.Pressable
	lessons.Answer
	chosen bool
}

// Draw implements widgets.Drawing.
func (a *answer) Draw(p *widgets.Pen, width float32) float32 {
	const pad, icon, radius = look.Gap, 18, 6
	all, mark := widgets.Box{W: width, H: p.Height}, widgets.Box{X: pad, Y: pad, W: icon, H: icon}
	switch {
	case a.chosen && a.Right:
		p.Frame(all, "", look.Good, 2, radius)
		p.Icon(theme.ConfirmIcon(), look.Good, mark)
	case a.chosen:
		p.Frame(all, look.BadWash, look.Bad, 1, radius)
		p.Icon(theme.CancelIcon(), look.Bad, mark)
	default:
		p.Frame(all, look.Background, look.Rule, 1, radius)
		p.Icon(theme.RadioButtonIcon(), look.Muted, mark)
		if a.Hovered {
			p.Fill(all, look.Hover, radius)
		}
	}
	a.Ring(p, all, radius)
	return p.Wrapped(a.Text, look.Body, icon+2*pad, pad, width-icon-3*pad) + 2*pad
}
