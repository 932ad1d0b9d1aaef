package measure

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/report"
)

// result sets one run beside its forecasts.
type result struct {
	panel *Panel
	// id is the run's. Where there is no such run, the latest is shown.
	id   int
	rows []measure.Row

	all, none, naming, gaps     *fyne.Container
	title, standing, label      *widgets.Paragraph
	stutter, notes, problem     *widgets.Paragraph
	claim                       *widgets.Button
	name                        *widgets.Entry
	plainTable, calibratedTable *widgets.Table
	plot                        *widgets.Spikes
}

func resultColumns() []widgets.TableColumn {
	const miss = "How far the forecast is above or below the measurement."
	return []widgets.TableColumn{
		{Title: "Figure", Meaning: "ITL: " + report.Explain("ITL") + "\nP50 and P99: " + report.Explain("Percentile"), Width: 84},
		{Title: "Measured", Meaning: "The median of the repeats.", Width: 96, Figures: true},
		{Title: "Forecast", Meaning: "The forecast for this very run, without calibration.", Width: 96, Figures: true},
		{Title: "Range", Meaning: report.Explain("Range"), Width: 170, Figures: true, Spare: 1},
		{Title: "Off by", Meaning: miss, Width: 60, Figures: true},
		{Title: "Calibrated", Meaning: "The forecast that this computer's other runs give. This run has no part in it.", Width: 96, Figures: true},
		{Title: "Off by", Meaning: miss, Width: 60, Figures: true},
	}
}

func newResult(p *Panel) *result {
	const plainColumns = 5
	r := &result{
		panel: p, title: widgets.NewParagraph("", look.Lead), standing: widgets.NewParagraph("", look.Heading), label: note(""),
		stutter: widgets.NewParagraph("", look.Small), notes: widgets.NewBullets(look.Small), problem: widgets.NewProblem(),
		plot: widgets.NewSpikes(func(v float64) string { return report.Tick(1000*v) + " ms" }, "First token", "Last token of the last repeat"),
		none: widgets.Column(0, widgets.NewParagraph("There is no run yet. Time a model, or import what llama-bench or Ollama printed.", look.Body.In(look.Muted))),
	}
	r.plainTable = widgets.NewTable(resultColumns()[:plainColumns], func(row int) []widgets.Cell { return r.cells(row)[:plainColumns] })
	r.calibratedTable = widgets.NewTable(resultColumns(), r.cells)
	r.name = widgets.NewEntry("Which model was it? For example: llama 3.1 8b Q4_K_M", nil)
	r.name.OnSubmitted = func(string) { r.rename() }
	r.naming = widgets.Row(look.Gap, widgets.Item{Object: r.name, Width: 160, Grows: true}, widgets.Item{Object: widgets.NewButton("Name the model", nil, r.rename)})
	r.claim = widgets.NewButton("It ran on this computer", theme.ConfirmIcon(), r.vouch)
	r.claim.Hint = "Let the run calibrate this computer's forecasts."
	forget := widgets.NewButton("Forget this run", theme.ContentUndoIcon(), r.forget)
	forget.Hint = "Delete the run, and undo its part in the calibration."
	r.gaps = widgets.Column(2, widgets.Row(look.Gap,
		widgets.Item{Object: widgets.NewParagraph("Gaps between tokens", look.Heading), Width: 140}, widgets.Item{Object: r.stutter, Width: 200, Grows: true}), r.plot)
	r.all = widgets.Column(6,
		widgets.Row(look.Gap, widgets.Item{Object: widgets.Column(0, r.title, r.standing), Width: 240, Grows: true}, widgets.Item{Object: r.claim}, widgets.Item{Object: forget}),
		r.label, r.naming, r.problem, r.plainTable.View, r.calibratedTable.View, r.gaps, r.notes)
	return r
}

func (r *result) update() fyne.CanvasObject {
	entries := r.panel.state.Runs()
	if len(entries) == 0 {
		return r.none
	}
	e := &entries[max(slices.IndexFunc(entries, func(e measure.Entry) bool { return e.ID == r.id }), 0)]
	r.id, r.rows = e.ID, e.Rows()
	r.title.Set(e.Title())
	r.standing.Style.Color = standingColor(e)
	r.standing.Set(e.Standing())
	r.label.Set(e.Label())
	r.notes.Set(append([]string{e.Method()}, e.Notes()...)...)
	widgets.ShowIf(r.claim, e.Unclaimed())
	widgets.ShowIf(r.naming, e.Subject == nil || e.Subject.Assumed != "")
	widgets.ShowIf(r.plainTable.View, e.Calibrated == nil)
	widgets.ShowIf(r.calibratedTable.View, e.Calibrated != nil)
	r.plainTable.SetRows(len(r.rows), -1)
	r.calibratedTable.SetRows(len(r.rows), -1)
	r.showGaps(e)
	return r.all
}

func standingColor(e *measure.Entry) look.Color {
	if e.Excluded != "" {
		return look.Caution
	}
	return look.Good
}

func (r *result) showGaps(e *measure.Entry) {
	gaps := e.Timing.Gaps
	widgets.ShowIf(r.gaps, len(gaps) > 0)
	r.stutter.Set(measure.Stutter(gaps))
	values := make([]float64, len(gaps))
	for i, gap := range gaps {
		values[i] = float64(gap)
	}
	var guides []widgets.Guide
	if x := e.Forecast; x != nil && x.Timing != nil {
		guides = append(guides, widgets.Guide{At: float64(x.Timing.TPOT), Label: "forecast"})
	}
	r.plot.Set(values, guides...)
}

func (r *result) cells(row int) []widgets.Cell {
	m := r.rows[row]
	return []widgets.Cell{
		{Text: m.Name},
		{Text: m.Measured, Color: look.Accent},
		{Text: m.Forecast},
		{Text: m.Bounds, Color: look.Muted},
		{Text: m.Miss},
		{Text: m.Calibrated},
		{Text: m.CalibratedMiss},
	}
}

func (r *result) rename() {
	id, name := r.id, r.name.Text
	r.panel.state.ChangeRuns(func(b *measure.Book) error {
		_, err := b.Name(id, name, "")
		return err
	}, func(err error) {
		if r.problem.Set(widgets.Sentence(err)); err == nil {
			r.name.SetText("")
		}
	})
}

func (r *result) vouch() {
	id := r.id
	r.panel.state.ChangeRuns(func(b *measure.Book) error {
		_, err := b.Claim(id)
		return err
	}, func(err error) { r.problem.Set(widgets.Sentence(err)) })
}

func (r *result) forget() {
	id, title := r.id, r.title.Text
	r.panel.state.ChangeRuns(func(b *measure.Book) error { return b.Forget(id) }, func(err error) {
		if r.problem.Set(widgets.Sentence(err)); err == nil {
			r.panel.stored.tell("The run of " + title + " is forgotten, and no longer bears on any forecast.")
			r.panel.Tabs.Choose(storedTab)
		}
	})
}
