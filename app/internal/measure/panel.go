// Package measure is the part of the Models screen that checks the forecasts:
// it times a model on a running server, imports llama-bench's results, and
// shows the stored runs that calibrate this computer.
package measure

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

const (
	serverTab = iota
	benchTab
	resultTab
	storedTab
)

const sectionGap = 14

// Panel takes the place of the list, and leaves the details in view.
type Panel struct {
	// View is what goes on the screen.
	View *fyne.Container
	// Tabs takes the keyboard when the panel opens.
	Tabs *widgets.Segmented

	state  *state.State
	page   *widgets.Page
	holder *fyne.Container
	// elsewhere warns that the forecasts in view are not for this computer.
	elsewhere *widgets.Paragraph

	server *server
	bench  *bench
	result *result
	stored *stored
}

// New builds the panel. Call it only once the state has a result.
func New(st *state.State, onClosed func()) *Panel {
	p := &Panel{state: st, holder: widgets.Column(0), elsewhere: widgets.NewNotice(look.Small, look.CautionWash)}
	p.server, p.bench, p.result, p.stored = newServer(p), newBench(p), newResult(p), newStored(p)
	p.Tabs = widgets.NewSegmented([]widgets.Segment{{Text: "Time a model"}, {Text: "Import results"}, {Text: "Result"}, {}}, func(int) {
		p.Update()
		p.page.ScrollToTop()
	})
	p.page = widgets.NewPage(widgets.Inset(look.Margin, 10, widgets.Column(10, p.elsewhere, p.holder)))
	p.Tabs.Tabs, p.Tabs.OnKey, p.Tabs.OnEscape = true, p.page.ScrollByKey, onClosed
	head := widgets.Column(2, widgets.Row(look.Gap,
		widgets.Item{Object: widgets.NewParagraph("Check the forecasts", look.Title), Width: 200, Grows: true},
		widgets.Item{Object: widgets.NewButton("Back to the list", theme.NavigateBackIcon(), onClosed)},
	), p.Tabs)
	surface := widgets.NewPanel(look.Radius)
	p.View = widgets.Arranged(func(size fyne.Size) {
		width := size.Width - 2*look.Margin
		top := look.Gap + widgets.HeightAt(head, width)
		widgets.Put(surface, widgets.Box{W: size.Width, H: size.Height})
		widgets.Put(head, widgets.Box{X: look.Margin, Y: look.Gap, W: width, H: top - look.Gap})
		widgets.Put(p.page.View, widgets.Box{Y: top, W: size.Width, H: max(size.Height-top-2, 0)})
	}, surface, head, p.page.View)
	return p
}

// Enter looks for servers, and for runs that another program has stored.
func (p *Panel) Enter() {
	p.state.ReloadRuns(func() {})
	if !p.server.task.Running() {
		p.server.find()
	}
}

// WantsFiles reports whether a dropped file is to be taken for llama-bench's output.
func (p *Panel) WantsFiles() bool { return p.Tabs.Selected == benchTab }

// Import reads a file of llama-bench's output.
func (p *Panel) Import(path string) { p.bench.importFile(path) }

// Update follows the state.
func (p *Panel) Update() {
	entries := p.state.Runs()
	p.Tabs.Segments[storedTab].Text = fmt.Sprintf("Stored runs (%d)", len(entries))
	p.Tabs.Refresh()
	if p.elsewhere.Set(); !p.state.Result().Settings.OnThisComputerUnchanged() {
		p.elsewhere.Set("The forecasts in view are for other hardware, so they stay as they are. Runs calibrate this computer alone.")
	}
	current := []interface{ update() fyne.CanvasObject }{p.server, p.bench, p.result, p.stored}[p.Tabs.Selected]
	p.holder.Objects = []fyne.CanvasObject{current.update()}
	p.holder.Refresh()
	widgets.Relayout(p.View)
}

func (p *Panel) showRun(id int) {
	p.result.id = id
	p.result.problem.Set()
	p.Tabs.Mark(resultTab)
	p.Tabs.OnChanged(resultTab)
}

// hardwareInView names the machine that the forecasts are for.
func (p *Panel) hardwareInView() string {
	machine := p.state.Result().Estimator.Machine()
	return report.Hardware(&machine)
}

func note(text string) *widgets.Paragraph { return widgets.NewParagraph(text, look.Caption) }
