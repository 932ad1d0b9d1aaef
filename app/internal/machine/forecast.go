package machine

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

// forecast shows what the figures come to, for the model chosen on the Models screen.
type forecast struct {
	view           *fyne.Container
	label, verdict *widgets.Paragraph
	figures        *widgets.Headline
}

func newForecast() *forecast {
	f := &forecast{label: widgets.NewParagraph("", look.Caption), verdict: widgets.NewParagraph("", look.Small), figures: widgets.NewHeadline()}
	f.view = widgets.Card(widgets.NewParagraph("Forecast", look.Lead), f.label, f.figures, f.verdict)
	return f
}

func (f *forecast) update(result *state.Result) {
	x := result.Estimate
	f.label.Set(report.Label(x))
	f.verdict.Set(report.Verdict(&x.Summary))
	if f.figures.Set(); x.Timing != nil {
		t := x.Timing
		f.figures.Set(
			widgets.Fact{Name: "tok/s", Value: report.Speed(t.Decode.Value), Bounds: report.SpeedBounds(t.Decode), Meaning: report.Explain("tok/s")},
			widgets.Fact{Name: "TTFT", Value: report.Time(t.TTFT.Value), Bounds: report.TimeBounds(t.TTFT), Meaning: report.Explain("TTFT")},
			widgets.Fact{Name: "Prefill tok/s", Value: report.Speed(t.Prefill.Value), Bounds: report.SpeedBounds(t.Prefill), Meaning: report.Explain("Prefill")},
		)
	}
}
