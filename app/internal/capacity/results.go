package capacity

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/report"
)

// results shows a plan: the answer, then the figures, the charts and the command.
type results struct {
	view, answered, planned     *fyne.Container
	offer                       *offer
	problem, warnings           *widgets.Paragraph
	answer, verdict, why, label *widgets.Paragraph
	crowd, use                  *widgets.Paragraph
	rates                       *widgets.Headline
	waits                       *waits
	charts                      *charts
	command, notes, assumed     *widgets.Paragraph
	copy                        *widgets.Button
	waiting                     *widgets.Paragraph
}

func newResults(take func(*estimator.Estimate)) *results {
	text := func(style look.Text) *widgets.Paragraph { return widgets.NewParagraph("", style) }
	r := &results{
		problem: widgets.NewProblem(), warnings: widgets.NewNotice(look.Small, look.CautionWash),
		answer: text(look.Title), verdict: text(look.Heading), why: text(look.Body), label: text(look.Caption),
		crowd: text(look.Heading), use: text(look.Small), rates: widgets.NewHeadline(), waits: newWaits(), charts: newCharts(),
		command: widgets.NewNotice(look.Code, look.Background), notes: widgets.NewBullets(look.Small), assumed: widgets.NewBullets(look.Small),
		waiting: widgets.NewParagraph("Reading this computer…", look.Body.In(look.Muted)), offer: newOffer(take),
	}
	r.copy = widgets.NewButton("Copy", theme.ContentCopyIcon(), func() {
		fyne.CurrentApp().Clipboard().SetContent(r.command.Text)
		r.copy.Set("Copied", theme.ConfirmIcon())
	})
	r.copy.Primary = true
	r.answered = widgets.Card(widgets.Column(look.Tight, r.answer, r.verdict, r.why, r.label, r.warnings))
	r.planned = widgets.Column(look.Gap,
		widgets.Card(widgets.Beside(340, widgets.Column(10, r.crowd, r.rates, r.use), widgets.Inset(look.Gap, 0, r.waits))),
		r.charts.view,
		widgets.Card(
			widgets.Row(look.Gap, widgets.Item{Object: widgets.NewParagraph("Run it with these slots", look.Heading), Width: 160, Grows: true}, widgets.Item{Object: r.copy, Width: 90}),
			r.command, r.notes, widgets.Section("Assumptions", r.assumed)))
	r.answered.Hide()
	r.planned.Hide()
	r.view = widgets.Column(look.Gap, r.problem, r.waiting, r.answered, r.offer.view, r.planned)
	return r
}

// await greys the last answer, which stays in place so that the page does not jump.
func (r *results) await() {
	if !r.planned.Visible() {
		r.waiting.Set("Simulating…")
	}
	r.answer.Style, r.verdict.Style = look.Title.In(look.Muted), look.Heading.In(look.Muted)
	r.answer.Refresh()
	r.verdict.Set("Simulating…")
	r.offer.await()
}

func (r *results) show(plan *capacity.Plan, err error) {
	r.waiting.Set()
	r.problem.Set(widgets.Sentence(err))
	widgets.ShowIf(r.answered, err == nil)
	if widgets.ShowIf(r.planned, err == nil); err != nil {
		return
	}
	r.answer.Style, r.verdict.Style = look.Title, look.Heading.In(look.Bad)
	if plan.Result.Served() {
		r.verdict.Style = look.Heading.In(look.Good)
	}
	r.answer.Set(strings.Replace(plan.Answer(), "; ", ";\n", 1))
	r.verdict.Set(plan.Verdict())
	r.why.Set(plan.Why())
	r.label.Set(text.Printable(plan.Label()))
	r.warnings.Set(plan.Warnings()...)
	r.showFigures(plan)
	r.charts.show(plan)
	command := plan.Command()
	r.command.Set(command.Line)
	r.notes.Set(command.Notes...)
	r.copy.Set("Copy", theme.ContentCopyIcon())
	r.assumed.Set(append(plan.Assumptions(), plan.Shared.Assumptions...)...)
}

func (r *results) showFigures(plan *capacity.Plan) {
	load := &plan.Scenario.Load
	r.crowd.Set("With " + load.Describe(load.Amount()))
	var facts []widgets.Fact
	for _, f := range plan.Result.Rates() {
		facts = append(facts, widgets.Fact{Name: f.Name, Value: f.Value, Bounds: f.Note, Meaning: report.Explain(f.Term)})
	}
	r.rates.Set(facts...)
	r.use.Set(plan.Use())
	r.waits.set(plan.Result.Waits())
}
