package controls

import (
	"math"
	"slices"
	"strconv"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// ContextStops are the slider's positions, in units of 1,024 tokens.
var ContextStops = []int{1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024}

// WorkBar chooses the workload and the context, which all screens share.
type WorkBar struct {
	Workload *widgets.Segmented
	Context  *widgets.Slider
	length   *widgets.Paragraph
}

// NewWorkBar edits the state's settings. A kind of work brings its own lengths.
func NewWorkBar(st *state.State) *WorkBar {
	all := estimator.Workloads()
	segments := make([]widgets.Segment, len(all))
	for i, w := range all {
		segments[i] = widgets.Segment{Text: report.WorkloadTitle(w.Name), Hint: report.Work(w)}
	}
	b := &WorkBar{Context: widgets.NewSlider(len(ContextStops)), length: widgets.NewParagraph("", look.Heading)}
	b.Workload = widgets.NewSegmented(segments, func(i int) {
		st.Edit(func(s *settings.Settings) {
			s.Workload, s.Context, s.Cached, s.Prompt, s.Answer = all[i].Name, "", "", "", ""
		})
	})
	b.Context.OnChanged = func(stop float64) {
		st.Edit(func(s *settings.Settings) { s.Context = strconv.Itoa(ContextStops[int(stop)]) + "K" })
	}
	return b
}

// Items are the controls for a Row, followed by any others.
func (b *WorkBar) Items(after ...widgets.Item) []widgets.Item {
	return append([]widgets.Item{
		{Object: b.Workload, Width: b.Workload.MinSize().Width + look.Gap},
		{Object: widgets.NewTerm("Context", report.Explain("Context"))},
		{Object: b.Context, Width: 70, Grows: true},
		{Object: b.length, Width: 40},
	}, after...)
}

// Show displays a workload.
func (b *WorkBar) Show(work estimator.Workload) {
	b.Workload.Mark(slices.IndexFunc(estimator.Workloads(), func(w estimator.Workload) bool { return w.Name == work.Name }))
	b.length.Set(report.Context(work.Context))
	distance := func(stop int) float64 { return math.Abs(math.Log(float64(stop<<10) / float64(work.Context))) }
	nearest := 0
	for i, stop := range ContextStops {
		if distance(stop) < distance(ContextStops[nearest]) {
			nearest = i
		}
	}
	// SetValue would call OnChanged, and so turn a default into a typed value.
	b.Context.Value = float64(nearest)
	b.Context.Refresh()
}
