package models

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/forecast/measured"
	"tokcast/internal/forecast/report"
)

// speed shows how the speed changes with the context, and where it comes from.
type speed struct {
	all, timed, plots                *fyne.Container
	decode, ttft                     *widgets.Plot
	steps, nearest                   *widgets.Facts
	untimed, limit, prefill, assumed *widgets.Paragraph
}

func newSpeed() *speed {
	tokens := widgets.Axis{Base: 2, Format: func(v float64) string { return report.Context(int(v)) }}
	s := &speed{
		decode: widgets.NewPlot(tokens, widgets.Axis{Format: report.Tick}),
		ttft:   widgets.NewPlot(tokens, widgets.Axis{Base: 10, Format: func(v float64) string { return report.Time(estimator.Seconds(v)) }}),
		steps:  widgets.NewFacts(), nearest: widgets.NewFacts(), untimed: newUntimed(),
		limit: widgets.NewParagraph("", look.Small), prefill: widgets.NewParagraph("", look.Small), assumed: widgets.NewBullets(look.Small),
	}
	note := func(text string) fyne.CanvasObject { return widgets.NewParagraph(text, look.Caption) }
	s.plots = widgets.Column(sectionGap,
		widgets.Section("tok/s as the context fills", s.decode),
		widgets.Section("TTFT for a prompt of that length, with nothing cached", s.ttft, note("Shaded: "+report.Explain("Range"))))
	s.timed = widgets.Column(sectionGap,
		widgets.Section("Why this speed", s.limit, s.steps, s.prefill),
		widgets.Section("The nearest real measurements", note("Other people's runs, for comparison. The forecast is not taken from them."), s.nearest))
	s.all = widgets.Column(sectionGap, s.untimed, s.plots, s.timed, widgets.Section("Assumptions", s.assumed))
	return s
}

func (s *speed) view() fyne.CanvasObject { return s.all }

func (s *speed) show(result *state.Result) {
	x := result.Estimate
	s.plot(result.Detail.Curve(x.Model, x.Quant), x.Workload)
	s.assumed.Set(x.Assumptions...)
	widgets.ShowIf(s.untimed, x.Timing == nil)
	if widgets.ShowIf(s.timed, x.Timing != nil); x.Timing == nil {
		return
	}
	s.limit.Set(report.DecodeBottleneck(x.Timing))
	s.prefill.Set(report.PrefillBottleneck(x.Timing))
	var steps, nearest []widgets.Fact
	for _, step := range report.Steps(x) {
		steps = append(steps, widgets.Fact{Name: step.Text, Value: report.Speed(step.Speed) + " tok/s", Share: float64(step.Speed / x.Timing.Ceiling)})
	}
	steps[0].Meaning = report.Explain("Ceiling")
	s.steps.Set(steps...)
	for _, n := range measured.Nearest(x) {
		nearest = append(nearest, widgets.Fact{Name: n.Setup, Value: n.Figure, Meaning: "Measured by " + n.By + "\n" + n.Source})
	}
	s.nearest.Set(nearest...)
}

func (s *speed) plot(points []estimator.Point, work estimator.Workload) {
	widgets.ShowIf(s.plots, len(points) > 0)
	decode, ttft := widgets.Series{Color: look.Accent}, widgets.Series{Color: look.Accent}
	for _, p := range points {
		decode.Samples, ttft.Samples = append(decode.Samples, sampleOf(p, p.Decode)), append(ttft.Samples, sampleOf(p, p.TTFT))
	}
	s.decode.Across = []widgets.Guide{{At: float64(work.Goal.Speed), Label: report.Speed(work.Goal.Speed) + " wanted for " + report.Purpose(work)}}
	s.decode.Upright = []widgets.Guide{{At: float64(work.Conversation()), Label: "this turn"}}
	if spill := slices.IndexFunc(points, func(p estimator.Point) bool { return p.Fit != points[0].Fit }); spill > 0 {
		s.decode.Upright = append(s.decode.Upright, widgets.Guide{At: float64(points[spill].Tokens), Label: "now " + report.Fit(points[spill].Fit)})
	}
	s.decode.Set(decode)
	s.ttft.Set(ttft)
}

func sampleOf[T ~float64](p estimator.Point, r estimator.Range[T]) widgets.Sample {
	return widgets.Sample{X: float64(p.Tokens), Y: float64(r.Value), Low: float64(r.Low), High: float64(r.High), Hint: report.AtDepth(p)}
}
