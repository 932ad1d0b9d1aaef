package models

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// quants sets a model's quantizations side by side.
type quants struct {
	all          *fyne.Container
	table        *widgets.Table
	intro, basis *widgets.Paragraph
	rows         []*estimator.Estimate
	// entry is what the rows were made from.
	entry *estimator.Entry
	// fresh says that the rows are new, and have not been scrolled to the chosen one.
	fresh bool
	// room is the page, which the table stretches to fill.
	room fyne.CanvasObject
}

func newQuants(st *state.State) *quants {
	q := &quants{intro: widgets.NewParagraph("", look.Small), basis: widgets.NewParagraph("", look.Small)}
	q.table = widgets.NewScrollingTable([]widgets.TableColumn{
		{Title: "Quant", Meaning: report.Explain("Quantization"), Width: 78},
		{Title: "Size", Meaning: report.Explain("Download"), Width: 56, Figures: true},
		{Title: "Quality", Meaning: report.Explain("Quality"), Width: 48, Figures: true},
		{Title: "Fit", Meaning: report.Explain("Fit"), Width: 77},
		{Title: "Up to", Meaning: report.Explain("Largest context"), Width: 44, Figures: true},
		{Title: "Prefill", Meaning: report.Explain("Prefill"), Width: 50, Figures: true},
		{Title: "tok/s", Meaning: report.Explain("tok/s"), Width: 44, Figures: true},
		{Title: "TTFT", Meaning: report.Explain("TTFT"), Width: 56, Figures: true},
	}, q.cells)
	q.table.OnSelected = func(row int) { choose(st, &q.rows[row].Summary) }
	behind := widgets.Section("Behind the quality", q.basis)
	table := widgets.Tall(func(width float32) float32 {
		const least, margins = 200, 2*10 + sectionGap
		return max(q.room.Size().Height-widgets.HeightAt(q.intro, width)-widgets.HeightAt(behind, width)-margins, least)
	}, q.table.View)
	q.all = widgets.Column(sectionGap, widgets.Column(0, q.intro, table), behind)
	return q
}

func (q *quants) view() fyne.CanvasObject { return q.all }

func (q *quants) show(result *state.Result) {
	x := result.Estimate
	if entry := result.EntryOf(x.Model); entry != q.entry {
		q.entry, q.rows, q.fresh = entry, everyQuant(result), true
	}
	advice := q.entry.Best.Quant.Name + " is recommended here."
	if q.entry.Best.Fit == estimator.NoFit {
		advice = "None fits here."
	}
	q.intro.Set(strings.TrimSpace(report.Explain("Quantization") + " " + advice + " " + report.MixedThinking(q.rows)))
	q.table.SetRows(len(q.rows), slices.IndexFunc(q.rows, func(row *estimator.Estimate) bool { return sameFile(&row.Summary, &x.Summary) }))
	q.basis.Set(report.QualityBasis(&x.Summary))
}

// center brings the chosen one of new rows into view, once they have been laid out.
func (q *quants) center() {
	if q.fresh {
		q.fresh = false
		q.table.CenterOn(q.table.Selected())
	}
}

func (q *quants) cells(row int) []widgets.Cell {
	x := q.rows[row]
	name, largest := widgets.Cell{Text: x.Quant.Name}, report.Unknown
	if x.Quant == q.entry.Best.Quant && x.Fit != estimator.NoFit {
		name.Color = look.Accent
	}
	if x.MaxContext > 0 {
		largest = report.Context(x.MaxContext)
	}
	return []widgets.Cell{
		name,
		{Text: report.Download(x.File)},
		{Text: report.Quality(&x.Summary)},
		widgets.FitCell(x.Fit),
		{Text: largest},
		{Text: report.Speed(x.Prefill)},
		{Text: report.Speed(x.Decode)},
		{Text: report.Time(x.TTFT)},
	}
}

// everyQuant forecasts each quantization of the chosen model, the smallest first.
func everyQuant(result *state.Result) (all []*estimator.Estimate) {
	for _, s := range result.EntryOf(result.Estimate.Model).All {
		if x, err := result.Estimator.Estimate(s.Model, s.Quant); err == nil {
			all = append(all, x)
		}
	}
	slices.SortStableFunc(all, func(a, b *estimator.Estimate) int { return cmp.Compare(a.File, b.File) })
	return all
}
