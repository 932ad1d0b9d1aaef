package capacity

import (
	"fmt"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/report"
)

// charts are the plots against load, and the timeline.
type charts struct {
	view                         *fyne.Container
	throughput, goodput, latency *widgets.Plot
	timeline                     *widgets.Lanes
	titles                       [3]*widgets.Paragraph
	marked, during               *widgets.Paragraph
}

func seconds(t float64) string {
	if t == 0 {
		return "0"
	}
	return report.Tick(t) + " s"
}

func newCharts() *charts {
	const leastPlot = 280
	plain := widgets.Axis{Format: report.Tick}
	c := &charts{
		throughput: widgets.NewPlot(plain, plain), goodput: widgets.NewPlot(plain, plain),
		latency: widgets.NewPlot(plain, widgets.Axis{Base: 10, Format: report.Tick}),
		during:  widgets.NewParagraph("", look.Caption),
		marked:  widgets.NewParagraph("", look.Caption),
		timeline: widgets.NewLanes(seconds,
			widgets.Part{Name: "Queue", Meaning: report.Explain("Queue"), Color: look.Stone},
			widgets.Part{Name: "Read", Meaning: "From getting a slot to the first token.", Color: look.Amber},
			widgets.Part{Name: "Write", Meaning: report.Explain("Generation time"), Color: look.Accent}),
	}
	var plots []fyne.CanvasObject
	for i, plot := range []*widgets.Plot{c.throughput, c.goodput, c.latency} {
		c.titles[i] = widgets.NewParagraph("", look.Heading)
		plots = append(plots, widgets.Column(look.Tight, c.titles[i], plot))
	}
	c.view = widgets.Column(look.Gap,
		widgets.Card(widgets.Grid(leastPlot, look.Margin, plots...), c.marked),
		widgets.Card(widgets.Section("Timeline", c.during, c.timeline)))
	return c
}

func (c *charts) show(plan *capacity.Plan) {
	load := &plan.Scenario.Load
	line := func(name string, color look.Color, y func(*capacity.Result) float64) widgets.Series {
		series := widgets.Series{Name: name, Color: color}
		for _, at := range plan.Sweep {
			v := y(at.Result)
			series.Samples = append(series.Samples, widgets.Sample{X: at.Load, Y: v, Low: v, High: v, Hint: describe(load, at)})
		}
		return series
	}
	// A label on the line would sit on the curves.
	now := []widgets.Guide{{At: load.Amount()}}
	c.throughput.Upright, c.goodput.Upright, c.latency.Upright = now, now, now
	if c.marked.Set(); load.Amount() <= plan.Sweep[len(plan.Sweep)-1].Load {
		c.marked.Set("The upright line marks " + load.Describe(load.Amount()) + ".")
	}
	c.latency.Across = []widgets.Guide{{At: float64(plan.Scenario.Targets.TTFT), Label: "target"}}
	c.throughput.Set(
		line("For each user", look.Neutral, func(r *capacity.Result) float64 { return float64(r.UserTPS) }),
		line("Output in all", look.Accent, func(r *capacity.Result) float64 { return float64(r.OutputTPS) }))
	c.goodput.Set(
		line("Answered", look.Neutral, func(r *capacity.Result) float64 { return r.RPS }),
		line("Within the targets", look.Accent, func(r *capacity.Result) float64 { return r.Goodput }))
	c.latency.Set(
		line("P50", look.Neutral, func(r *capacity.Result) float64 { return float64(r.TTFT.P50) }),
		line("P99", look.Accent, func(r *capacity.Result) float64 { return float64(r.TTFT.P99) }))
	across := " against users"
	if load.Rate > 0 {
		across = " against the rate"
	}
	for i, title := range []string{"Throughput in tok/s", "RPS and goodput", "TTFT in seconds"} {
		c.titles[i].Set(title + across)
	}
	c.showTimeline(plan)
}

func describe(load *capacity.Load, at capacity.Point) string {
	text := fmt.Sprintf("%s: %s tok/s in all and %s for each user; %s of %s requests a second within the targets; TTFT %s, and %s at P99; end to end %s.",
		load.Describe(at.Load), report.Speed(at.OutputTPS), report.Speed(at.UserTPS), capacity.Percent(at.Good), report.Figure(at.RPS),
		report.Time(at.TTFT.P50), report.Time(at.TTFT.P99), report.Time(at.EndToEnd.P50))
	if at.Unbounded {
		text += " The queue grows without end."
	}
	return text
}

func (c *charts) showTimeline(plan *capacity.Plan) {
	var lanes []widgets.Lane
	for _, s := range plan.Result.Timeline {
		hint := fmt.Sprintf("Queued %s, read %s, wrote %s", report.Time(s.Admitted-s.Arrived), report.Time(s.FirstToken-s.Admitted), report.Time(s.Done-s.FirstToken))
		if plan.Scenario.Replicas > 1 {
			hint += fmt.Sprintf(", on replica %d", s.Replica+1)
		}
		if !s.Good {
			hint += "; it missed the targets"
		}
		lanes = append(lanes, widgets.Lane{Times: []float64{float64(s.Arrived), float64(s.Admitted), float64(s.FirstToken), float64(s.Done)}, Hint: hint + "."})
	}
	c.during.Set(fmt.Sprintf("%d requests as they arrived, one to a row. Where rows overlap in time, they share the machine.", len(lanes)))
	c.timeline.Set(lanes...)
}
