package models

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/library"
)

// overview answers the three questions, and acts the answer out.
type overview struct {
	all, turn, advice                       *fyne.Container
	figures                                 *widgets.Headline
	memory, timeline                        *widgets.Bars
	player                                  *widgets.Player
	warnings, placement, tuned, tips, about *widgets.Paragraph
	own                                     *own
	turnHeading                             *widgets.Paragraph
}

func newOverview(st *state.State, clock widgets.Clock) *overview {
	o := &overview{
		own: newOwn(st), figures: widgets.NewHeadline(), memory: widgets.NewBars(), timeline: widgets.NewBars(), player: widgets.NewPlayer(clock),
		warnings: widgets.NewNotice(look.Small, look.CautionWash), placement: widgets.NewParagraph("", look.Small),
		tuned: widgets.NewNotice(look.Small, look.AccentWash), tips: widgets.NewBullets(look.Small), about: widgets.NewParagraph("", look.Small), turnHeading: widgets.NewParagraph("", look.Small),
	}
	o.turn = widgets.Column(6, o.turnHeading, o.timeline, o.player.View)
	o.advice = widgets.Section("What would help", o.tips)
	o.all = widgets.Column(sectionGap, o.figures, o.own.view, o.warnings, o.tuned, widgets.Column(6, o.memory, o.placement), o.turn, o.advice, widgets.Section("About the model", o.about))
	return o
}

func (o *overview) view() fyne.CanvasObject { return o.all }

func (o *overview) show(result *state.Result) {
	x := result.Estimate
	o.figures.Set(headline(x)...)
	o.own.show(result)
	warnings := x.Warnings
	if x.Fit != estimator.NoFit && !x.FastEnough() {
		warnings = slices.Concat([]string{report.Reason(&x.Summary, x.Workload)}, warnings)
	}
	o.warnings.Set(warnings...)
	if o.tuned.Set(); len(x.Gains) > 0 {
		o.tuned.Set("Tuned for this work. " + strings.Join(report.Tuned(x), " "))
	}
	o.memory.Set(widgets.MemoryBars(x)...)
	o.placement.Set(report.Placement(x) + largestContext(x))
	tips := report.Tips(result.Detail, x)
	if x.Fit == estimator.NoFit {
		tips = append(tips, "To see which machines run it, open Compare, then Find hardware.")
	}
	o.tips.Set(tips...)
	widgets.ShowIf(o.advice, len(tips) > 0)
	o.about.Set(report.About(x.Model), text.Printable(library.Origin(x.Model)))
	if widgets.ShowIf(o.turn, x.Timing != nil); x.Timing == nil {
		o.player.Load(report.Script{})
		return
	}
	o.turnHeading.Set(firstTurn(x) + "With " + report.Turn(x.Workload) + ":")
	o.timeline.Set(timeline(x))
	o.player.Load(report.ScriptFor(x))
}

// firstTurn tells of the wait that a warm cache hides, where the workload minds it.
func firstTurn(x *estimator.Estimate) string {
	if x.Workload.Goal.FirstTurn == 0 || x.Workload.Cached == 0 {
		return ""
	}
	return "The first turn, with nothing cached, starts after " + report.Time(x.Timing.FirstTurn.Value) + ". "
}

func largestContext(x *estimator.Estimate) string {
	if x.MaxContext == 0 || x.Fit == estimator.NoFit {
		return ""
	}
	return " It fits with up to " + report.Context(x.MaxContext) + " of context."
}

func headline(x *estimator.Estimate) []widgets.Fact {
	quality := widgets.Fact{Name: "Quality", Value: report.Quality(&x.Summary), Bounds: "of 100", Meaning: report.Explain("Quality")}
	if x.Model.Quality.Inferred {
		quality.Bounds = "inferred"
	} else if !x.Model.Quality.Known {
		quality.Bounds = "unknown"
	}
	download := widgets.Fact{Name: "Download", Value: report.Download(x.File), Meaning: report.Explain("Download")}
	if !x.Published {
		download.Bounds = "estimated"
	} else if onDisk(x) {
		download.Name, download.Bounds = "File", "on disk"
	}
	t := x.Timing
	if t == nil {
		return []widgets.Fact{quality, download, {Name: "Memory", Value: report.Memory(x.GPU + x.Host), Meaning: report.Explain("Memory")}}
	}
	ranged := func(term, value, bounds string) widgets.Fact {
		return widgets.Fact{Name: term, Value: value, Bounds: bounds, Meaning: report.Explain(term) + "\nBelow it: " + report.Explain("Range")}
	}
	prefill := ranged("Prefill", report.Speed(t.Prefill.Value), report.SpeedBounds(t.Prefill))
	prefill.Name += " tok/s"
	return []widgets.Fact{
		ranged("tok/s", report.Speed(t.Decode.Value), report.SpeedBounds(t.Decode)),
		ranged("TTFT", report.Time(t.TTFT.Value), report.TimeBounds(t.TTFT)),
		prefill,
		quality, download,
	}
}

// onDisk reports whether the estimate is for a file on this computer.
func onDisk(x *estimator.Estimate) bool {
	return x.Download.OnDisk()
}

func timeline(x *estimator.Estimate) widgets.Bar {
	const phasesBeforeFirstToken = 2
	bar := widgets.Bar{Mark: "First token, " + report.Time(x.Timing.TTFT.Value) + " after sending", MarkAfter: phasesBeforeFirstToken}
	for i, phase := range report.Phases(x) {
		bar.Parts = append(bar.Parts, widgets.Part{
			Name: phase.Name, Figure: report.Time(phase.Time), Meaning: report.Explain(phase.Term), Amount: float64(phase.Time), Color: look.Phases[i],
		})
	}
	return bar
}
