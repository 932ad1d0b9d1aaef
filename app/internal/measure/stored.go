package measure

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/dustin/go-humanize/english"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/report"
)

// stored lists the runs, and says which of them count.
type stored struct {
	panel           *Panel
	entries         []measure.Entry
	all, some       *fyne.Container
	table           *widgets.Table
	undo            *widgets.Button
	summary, status *widgets.Paragraph
	// toldOf is how many runs there were when the status was written.
	toldOf int
}

func newStored(p *Panel) *stored {
	s := &stored{panel: p, summary: widgets.NewParagraph("", look.Body), status: widgets.NewNotice(look.Small, look.AccentWash)}
	s.table = widgets.NewScrollingTable([]widgets.TableColumn{
		{Title: "Model", Width: 150},
		{Title: "When", Width: 90, Spare: 1},
		{Title: "Prefill", Meaning: report.Explain("Prefill"), Width: 54, Figures: true},
		{Title: "tok/s", Meaning: report.Explain("tok/s"), Width: 50, Figures: true},
		{Title: "Counts?", Meaning: report.Explain("Calibrated"), Width: 290},
	}, s.cells)
	s.table.OnActivated = func(row int) { p.showRun(s.entries[row].ID) }
	s.undo = widgets.NewButton("Undo the calibration", theme.ContentUndoIcon(), s.forgetAll)
	s.some = widgets.Column(look.Gap, s.table.Showing(13), note("Choose a run to see its hardware, context and runtime, and each figure beside its forecast."))
	s.all = widgets.Column(10, s.status, widgets.Row(look.Gap, widgets.Item{Object: s.summary, Width: 240, Grows: true}, widgets.Item{Object: s.undo}), s.some)
	return s
}

// tell says what has just been done. It stands until the runs change again.
func (s *stored) tell(status string) {
	s.status.Set(status)
	s.toldOf = len(s.panel.state.Runs())
}

func (s *stored) update() fyne.CanvasObject {
	if s.entries = s.panel.state.Runs(); len(s.entries) != s.toldOf {
		s.status.Set()
	}
	counting := 0
	for i := range s.entries {
		if s.entries[i].Excluded == "" {
			counting++
		}
	}
	switch {
	case len(s.entries) == 0:
		s.summary.Set("No run is stored, so the forecasts are not calibrated.")
	case counting == 0:
		s.summary.Set("No run counts, so the forecasts are not calibrated.")
	default:
		s.summary.Set(fmt.Sprintf("This computer's forecasts are calibrated on %d of %s.", counting, english.Plural(len(s.entries), "run", "")))
	}
	if s.undo.Set("Undo the calibration", s.undo.Icon); counting == 0 {
		s.undo.Set("Forget them all", s.undo.Icon)
	}
	widgets.ShowIf(s.undo, len(s.entries) > 0)
	widgets.ShowIf(s.some, len(s.entries) > 0)
	s.table.SetRows(len(s.entries), -1)
	return s.all
}

func (s *stored) cells(row int) []widgets.Cell {
	e := &s.entries[row]
	counts := "Yes"
	if e.Excluded != "" {
		counts = "No: " + text.Printable(e.Excluded)
	}
	return []widgets.Cell{
		{Text: e.Title(), Note: e.Program.String()},
		{Text: e.When.Local().Format("2 Jan 15:04"), Color: look.Muted},
		speedCell(e.Timing.Prefill), speedCell(e.Timing.Decode),
		{Text: counts, Color: standingColor(e)},
	}
}

func speedCell(speed estimator.TokensPerSecond) widgets.Cell {
	if speed == 0 {
		return widgets.Cell{Text: report.Unknown}
	}
	return widgets.Cell{Text: report.Figure(float64(speed))}
}

func (s *stored) forgetAll() {
	form := widgets.NewForm("Forget "+english.Plural(len(s.entries), "run", "")+"?", "Forget", func(done func(error)) {
		s.panel.state.ChangeRuns(func(b *measure.Book) error {
			_, err := b.ForgetAll()
			return err
		}, done)
	}, widgets.NewParagraph("The forecasts go back to what they were without calibration. The runs cannot be brought back.", look.Body))
	form.Open(s.undo, form.Cancel)
}
