package models

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/launch"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// tab is a page of the details. Only the one in view is kept up to date.
type tab interface {
	view() fyne.CanvasObject
	show(*state.Result)
}

// detail is the pane for the chosen model. Its heading, with the label that
// every figure needs, stays in view above the tabs.
type detail struct {
	state *state.State
	view  *fyne.Container

	title, verdict, now, label *widgets.Paragraph
	// again reads what is free afresh, and nowRow holds it beside the second answer.
	again, start, drive  *widgets.Button
	nowRow, head, holder *fyne.Container
	tabs                 *widgets.Segmented
	page                 *widgets.Page

	overview *overview
	quants   *quants
	waiting  *waiting
	speed    *speed
	run      *run
}

const sectionGap = 14

func newDetail(st *state.State, clock widgets.Clock) *detail {
	d := &detail{
		state: st, holder: widgets.Column(0),
		title: widgets.NewParagraph("", look.Title), verdict: widgets.NewParagraph("", look.Heading), label: widgets.NewParagraph("", look.Caption),
		now:      widgets.NewParagraph("", look.Small.In(look.Caution)),
		overview: newOverview(st, clock), quants: newQuants(st), waiting: newWaiting(), speed: newSpeed(), run: newRun(st),
	}
	d.tabs = widgets.NewSegmented([]widgets.Segment{{Text: "Overview"}, {Text: "Quantizations"}, {Text: "Waiting"}, {Text: "Speed"}, {Text: "Run it"}}, func(int) {
		d.stop()
		d.update()
		widgets.Relayout(d.view)
		d.page.ScrollToTop()
	})
	d.tabs.Tabs = true
	d.again = widgets.NewButton("Check again", nil, st.Detect)
	d.nowRow = widgets.Row(look.Gap, widgets.Item{Object: d.now, Width: 200, Grows: true}, widgets.Item{Object: d.again})
	d.start = widgets.NewButton("Get it running", theme.MediaPlayIcon(), func() {
		d.stop()
		launch.Open(st, d.start, st.Result().Estimate)
	})
	d.start.Primary = true
	d.drive = widgets.NewButton("Test drive", nil, func() {
		d.stop()
		launch.Drive(st, d.drive, st.Result().Estimate)
	})
	d.head = widgets.Column(2, widgets.Row(look.Gap, widgets.Item{Object: d.title, Width: 180, Grows: true}, widgets.Item{Object: d.drive}, widgets.Item{Object: d.start}), d.verdict, d.nowRow, d.label, d.tabs)
	d.page = widgets.NewPage(widgets.Inset(look.Margin, 10, d.holder))
	d.tabs.OnKey = d.page.ScrollByKey
	d.quants.room = d.page.View
	panel := widgets.NewPanel(look.Radius)
	d.view = widgets.Arranged(func(size fyne.Size) {
		width := size.Width - 2*look.Margin
		top := look.Gap + widgets.HeightAt(d.head, width)
		widgets.Put(panel, widgets.Box{W: size.Width, H: size.Height})
		widgets.Put(d.head, widgets.Box{X: look.Margin, Y: look.Gap, W: width, H: top - look.Gap})
		widgets.Put(d.page.View, widgets.Box{Y: top, W: size.Width, H: max(size.Height-top-2, 0)})
	}, panel, d.head, d.page.View)
	return d
}

// setTight leaves more of a low window to the page.
func (d *detail) setTight(tight bool) {
	style := look.Title
	if tight {
		style = look.Lead
	}
	if d.title.Style != style {
		d.title.Style = style
		d.title.Refresh()
	}
}

func (d *detail) stop() { d.overview.player.Stop() }

func (d *detail) update() {
	result := d.state.Result()
	widgets.ShowIf(d.head, result != nil)
	if widgets.ShowIf(d.holder, result != nil); result == nil {
		return
	}
	x := result.Estimate
	d.title.Set(report.Title(&x.Summary))
	widgets.ShowIf(d.start, result.Settings.OnThisComputerUnchanged() && x.Fit != estimator.NoFit)
	widgets.ShowIf(d.drive, d.start.Visible())
	d.verdict.Style.Color = verdictColor(&x.Summary)
	verdict := report.Verdict(&x.Summary)
	if x.Timing != nil && x.Timing.TestDriven {
		verdict += " Test-driven."
	} else if x.Timing != nil && x.Timing.Calibrated {
		verdict += " Calibrated."
	}
	d.verdict.Set(verdict)
	d.now.Set(d.state.RightNow()...)
	widgets.ShowIf(d.nowRow, d.now.Text != "")
	d.label.Set(report.Label(x))
	current := []tab{d.overview, d.quants, d.waiting, d.speed, d.run}[d.tabs.Selected]
	current.show(result)
	d.holder.Objects = []fyne.CanvasObject{current.view()}
	if current == d.quants {
		widgets.Relayout(d.view)
		d.quants.center()
	}
}

// newUntimed makes what stands in for the figures of a model that does not fit.
func newUntimed() *widgets.Paragraph {
	return widgets.NewParagraph("It does not fit, so there is no speed to forecast. The overview says what would make it fit.", look.Body.In(look.Muted))
}
