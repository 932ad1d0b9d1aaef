package compare

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
)

// plots shows how the machines fare as the context fills.
type plots struct {
	view         *fyne.Container
	decode, ttft *widgets.Plot
}

func newPlots() *plots {
	const leastPlot, height = 380, 220
	tokens := widgets.Axis{Base: 2, Format: func(v float64) string { return report.Context(int(v)) }}
	p := &plots{
		decode: widgets.NewPlot(tokens, widgets.Axis{Format: report.Tick}),
		ttft:   widgets.NewPlot(tokens, widgets.Axis{Base: 10, Format: func(v float64) string { return report.Time(estimator.Seconds(v)) }}),
	}
	p.decode.Height, p.ttft.Height = height, height
	p.view = widgets.Card(widgets.Grid(leastPlot, 2*look.Margin,
		widgets.Section("tok/s as the context fills", p.decode),
		widgets.Section("TTFT for a prompt of that length, with nothing cached", p.ttft)),
		widgets.NewParagraph("A line ends where the model no longer fits that machine, or at its longest context.", look.Caption))
	return p
}

func (p *plots) show(round *compare.Round) {
	var decode, ttft []widgets.Series
	for _, x := range round.Results {
		speed := widgets.Series{Name: x.On.Name, Color: look.Machine(x.On.Color)}
		wait := speed
		for _, point := range x.Curve() {
			speed.Samples, wait.Samples = append(speed.Samples, sampleOf(x, point, point.Decode)), append(wait.Samples, sampleOf(x, point, point.TTFT))
		}
		if len(speed.Samples) > 0 {
			decode, ttft = append(decode, speed), append(ttft, wait)
		}
	}
	widgets.ShowIf(p.view, len(decode) > 0)
	p.decode.Upright = []widgets.Guide{{At: float64(round.Results[0].Workload.Conversation()), Label: "this turn"}}
	p.decode.Set(decode...)
	p.ttft.Set(ttft...)
}

func sampleOf[T ~float64](x compare.Result, p estimator.Point, r estimator.Range[T]) widgets.Sample {
	return widgets.Sample{X: float64(p.Tokens), Y: float64(r.Value), Low: float64(r.Low), High: float64(r.High), Hint: x.On.Name + ". " + report.AtDepth(p)}
}
