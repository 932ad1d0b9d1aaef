package learn

import (
	"context"
	"fmt"
	"maps"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/lessons"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

// progress is what the user has done in a lesson.
type progress struct {
	picks  lessons.Picks
	answer int
}

// lesson is the page that shows whichever lesson is open.
type lesson struct {
	state               *state.State
	page                *widgets.Page
	cards               *fyne.Container
	number, title       *widgets.Paragraph
	label, problem      *widgets.Paragraph
	asked, notice, text *prose
	exhibit             *exhibit
	check               *check
	next                *widgets.Button

	progress []progress
	// wanted is the lesson that is open, and shown the one whose figures are in view.
	wanted, shown int
	question      lessons.Check
	filling       state.Task
}

func newLesson(st *state.State, clock widgets.Clock, onPassed, open func(int)) *lesson {
	l := &lesson{
		state: st, number: kicker(""), title: widgets.NewParagraph("", look.Title), label: widgets.NewParagraph("", look.Caption), problem: widgets.NewProblem(),
		asked: newProse(look.Body, look.AccentWash), notice: newProse(look.Small, look.CautionWash), text: newProse(reading, ""),
	}
	for range lessons.All() {
		l.progress = append(l.progress, progress{lessons.Picks{}, unanswered})
	}
	l.exhibit = newExhibit(clock, func(name, choice string) {
		l.progress[l.shown].picks[name] = choice
		l.fill(true)
	})
	l.next = widgets.NewButton("", nil, func() { open(l.shown + 1) })
	l.next.After = theme.NavigateNextIcon()
	l.check = newCheck(func(index int, right bool) {
		if l.progress[l.shown].answer = index; right {
			onPassed(l.shown)
		}
		l.showCheck()
		widgets.Reveal(l.check.verdictAndNext)
	}, l.next)
	text := card(widgets.Column(0, l.number, l.title), l.text, l.label)
	l.cards = widgets.Column(look.Gap, l.asked, l.notice, widgets.Grid(440, look.Gap, text, l.exhibit.view), l.check.view)
	l.cards.Hide()
	l.page = widgets.NewPage(widgets.Column(look.Gap, l.problem, l.cards))
	return l
}

// open turns to a lesson. Where a term led there, it stands at the top.
func (l *lesson) open(index int, asked *report.Term) {
	if l.asked.set(); asked != nil {
		l.asked.set(lessons.Block{Spans: []lessons.Span{{Text: asked.Name + " · ", Strong: true}, {Text: asked.Meaning}}})
	}
	l.wanted = index
	l.page.ScrollToTop()
	l.fill(false)
}

func (l *lesson) rest() {
	l.filling.Abandon()
	l.exhibit.player.Stop()
}

func subjectOf(result *state.Result) lessons.Subject {
	if result == nil {
		return lessons.Subject{}
	}
	return lessons.Subject{Estimator: result.Detail, Chosen: &result.Estimate.Summary, Best: result.Ranking.Best}
}

// fill works the figures out off the window's goroutine, since some are simulated.
func (l *lesson) fill(picked bool) {
	index, subject, picks := l.wanted, subjectOf(l.state.Result()), maps.Clone(l.progress[l.wanted].picks)
	var page *lessons.Page
	l.filling.Start(l.state, func(ctx context.Context) (err error) {
		if ctx.Err() == nil {
			page, err = lessons.All()[index].Page(subject, picks)
		}
		return err
	}, func(err error) {
		l.problem.Set(widgets.Sentence(err))
		// A choice that fails leaves its control in view, to be taken back.
		if widgets.ShowIf(l.cards, err == nil || picked); err == nil {
			l.show(index, page, picked)
		}
		widgets.Relayout(l.page.View)
	})
}

func (l *lesson) show(index int, page *lessons.Page, picked bool) {
	all := lessons.All()
	l.shown, l.question = index, page.Check
	l.number.Set(fmt.Sprintf("Lesson %d of %d", index+1, len(all)))
	l.title.Set(all[index].Title())
	l.notice.set(page.Notice...)
	l.text.set(page.Text...)
	l.label.Set(page.Label)
	l.exhibit.show(page, picked)
	if l.next.Text = "Next: " + glossaryTitle; index+1 < len(all) {
		l.next.Text = "Next: " + all[index+1].Title()
	}
	l.showCheck()
}

func (l *lesson) showCheck() {
	chosen := l.progress[l.shown].answer
	l.check.show(l.question, chosen)
	l.next.Primary = chosen != unanswered && l.question.Answers[chosen].Right
	l.next.Refresh()
	widgets.Relayout(l.page.View)
}

// kicker is the small heading of a card.
func kicker(text string) *widgets.Paragraph {
	return widgets.NewParagraph(text, look.Heading.In(look.Accent))
}

// card stacks objects on a panel that fills the height it is given, so that cards
// side by side end together.
func card(objects ...fyne.CanvasObject) *fyne.Container {
	return widgets.Backed(widgets.Inset(16, 12, widgets.Column(10, objects...)))
}
