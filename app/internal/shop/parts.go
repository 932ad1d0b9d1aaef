// Package shop holds the buyer's views: builds for a budget, hardware for a model,
// and upgrades of a machine.
package shop

import (
	"strconv"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// word is a part of a sentence of controls.
func word(text string) widgets.Item {
	return widgets.Item{Object: widgets.NewParagraph(text, look.Body), Width: look.Body.Width(text) + 1}
}

// work chooses the workload and the context, which every screen shares.
type work struct{ kind, context *widgets.Dropdown }

var contextStops = []int{4, 8, 16, 32, 64, 128, 256}

func newWork(st *state.State) work {
	all := estimator.Workloads()
	var kinds, contexts []string
	for _, w := range all {
		kinds = append(kinds, report.WorkloadTitle(w.Name))
	}
	for _, k := range contextStops {
		contexts = append(contexts, strconv.Itoa(k)+"K")
	}
	return work{
		kind: widgets.NewDropdown(kinds, func(i int) {
			st.Edit(func(s *settings.Settings) {
				s.Workload, s.Context, s.Cached, s.Prompt, s.Answer = all[i].Name, "", "", "", ""
			})
		}),
		context: widgets.NewDropdown(contexts, func(i int) { st.Edit(func(s *settings.Settings) { s.Context = contexts[i] }) }),
	}
}

func (w work) items(end string) []widgets.Item {
	return []widgets.Item{word("for"), {Object: w.kind}, word("at"), {Object: w.context}, word("of context" + end)}
}

func (w work) show(workload estimator.Workload) {
	w.kind.Hint = report.Work(workload)
	w.kind.Mark(report.WorkloadTitle(workload.Name))
	w.context.Mark(report.Context(workload.Context))
}

// listPanel sets a table on a panel, between a head and a foot. The note takes
// the place of rows where there are none.
func listPanel(head, table, note, foot fyne.CanvasObject) *fyne.Container {
	panel := widgets.NewPanel(look.Radius)
	return widgets.Arranged(func(size fyne.Size) {
		const pad = look.Gap
		width := size.Width - 2*pad
		top, bottom := widgets.HeightAt(head, width), widgets.HeightAt(foot, width)
		widgets.Put(panel, widgets.Box{W: size.Width, H: size.Height})
		widgets.Put(head, widgets.Box{X: pad, Y: pad, W: width, H: top})
		widgets.Put(table, widgets.Box{Y: top + pad, W: size.Width, H: max(size.Height-top-bottom-2.5*pad, 0)})
		widgets.Put(note, widgets.Box{X: pad, Y: top + 6*pad, W: width, H: widgets.HeightAt(note, width)})
		widgets.Put(foot, widgets.Box{X: pad, Y: size.Height - bottom - pad, W: width, H: bottom})
	}, panel, head, table, note, foot)
}

// screen sets controls over a list and its details: side by side or, in a narrow
// window, one under the other on a page that scrolls.
func screen(controls, list, detail fyne.CanvasObject) *fyne.Container {
	const margin, bothSides, stackedList = 12, 900, 320
	top, side, panel := widgets.Inset(margin, look.Gap, controls), widgets.NewPage(widgets.Inset(look.Margin, 10, detail)), widgets.NewPanel(look.Radius)
	var room fyne.Size
	boxes := func(width float32) (left, right widgets.Box) {
		left = widgets.Box{X: margin, Y: widgets.HeightAt(top, width), W: width - 2*margin}
		left.H = max(room.Height-left.Y-margin, stackedList)
		if right = left; width < bothSides {
			left.H, right.Y = stackedList, left.Y+stackedList+look.Gap
			right.H = widgets.HeightAt(detail, right.W-2*look.Margin) + 2*margin
			return left, right
		}
		right.W = min(max(left.W*0.38, 400), 620)
		left.W -= right.W + look.Gap
		right.X = left.X + left.W + look.Gap
		return left, right
	}
	page := widgets.NewPage(widgets.Tall(func(width float32) float32 {
		_, right := boxes(width)
		return right.Y + right.H + margin
	}, widgets.Arranged(func(size fyne.Size) {
		left, right := boxes(size.Width)
		widgets.Put(top, widgets.Box{W: size.Width, H: left.Y})
		widgets.Put(list, left)
		widgets.Put(panel, right)
		widgets.Put(side.View, right)
	}, top, list, panel, side.View)))
	return widgets.Arranged(func(size fyne.Size) {
		room = size
		widgets.Put(page.View, widgets.Box{W: size.Width, H: size.Height})
	}, page.View)
}

// conditionChoice keeps a search to new or to used hardware.
type conditionChoice struct {
	*widgets.Dropdown
	chosen catalog.Condition
}

func newConditionChoice(changed func()) *conditionChoice {
	c := &conditionChoice{}
	c.Dropdown = widgets.NewDropdown([]string{"new or used", "new only", "used only"}, func(i int) {
		c.chosen = []catalog.Condition{"", catalog.New, catalog.Used}[i]
		changed()
	})
	c.Mark(c.Options[0])
	return c
}

// buyersRequest takes the work from the shared settings, but nothing that suits only the machine or the file that they are for.
func buyersRequest(shared *state.Result) shop.Request {
	r := shop.Request{Settings: shared.Settings}
	state.UseMachine(&r.Settings, "")
	r.Quant, r.Threads, r.GPULayers, r.CPUMoE, r.FileSize, r.Backend, r.SplitMode = "", "", "", "", "", "", ""
	r.Workload = shared.Estimator.Workload().Name
	return r
}
