package models

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

// waiting lists every waiting figure, each with its range and its sentence.
type waiting struct {
	all, timed     *fyne.Container
	intro, untimed *widgets.Paragraph
	facts          *widgets.Facts
}

func newWaiting() *waiting {
	w := &waiting{intro: widgets.NewParagraph("", look.Small), untimed: newUntimed(), facts: widgets.NewFacts()}
	w.timed = widgets.Column(sectionGap, w.intro, w.facts, widgets.NewParagraph("At the right of each figure: "+report.Explain("Range"), look.Caption))
	w.all = widgets.Column(0, w.untimed, w.timed)
	return w
}

func (w *waiting) view() fyne.CanvasObject { return w.all }

func (w *waiting) show(result *state.Result) {
	x := result.Estimate
	widgets.ShowIf(w.untimed, x.Timing == nil)
	if widgets.ShowIf(w.timed, x.Timing != nil); x.Timing == nil {
		return
	}
	intro := "One turn, with " + report.Turn(x.Workload) + "."
	if x.ThinkingTokens > 0 {
		intro += " It thinks for " + report.Count(x.ThinkingTokens) + " tokens first."
	}
	w.intro.Set(intro)
	var facts []widgets.Fact
	for _, wait := range report.Waits(x) {
		facts = append(facts, widgets.Fact{Name: wait.Term, Value: wait.Value, Bounds: wait.Bounds, Meaning: report.Explain(wait.Term)})
	}
	w.facts.Set(facts...)
}
