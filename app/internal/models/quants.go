package models

import (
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
	q.table = widgets.NewScrollingTable(heads(report.QuantColumns(), 78, 56, 48, 77, 44, 50, 44, 56), q.cells)
	q.table.OnSelected = func(row int) { st.ChooseRow(&q.rows[row].Summary) }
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
	q.intro.Set(strings.TrimSpace(report.Explain("Quantization") + " " + advice + " Grey rows are " + report.NotPublished + ". " + report.MixedThinking(q.rows)))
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
	return cellsOf(report.QuantColumns(), x, func(title string, cell *widgets.Cell) {
		switch {
		case title == "Fit":
			*cell = widgets.FitCell(x.Fit)
		case x.Download == nil:
			cell.Color = look.Muted
		case title == "Quant" && x.Quant == q.entry.Best.Quant && x.Fit != estimator.NoFit:
			cell.Color = look.Accent
		}
	})
}

func everyQuant(result *state.Result) []*estimator.Estimate {
	return report.QuantizationsOf(result.Estimator, result.Estimate.Model).Rows
}
