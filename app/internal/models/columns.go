package models

import (
	"strings"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

// listOrders is what each of listColumns sorts by.
var listOrders = []listing.Column{
	listing.ByModel, listing.ByQuant, listing.ByQuality, listing.ByMemory, listing.ByFit, listing.ByPrefill, listing.ByDecode, listing.ByTTFT, listing.BestFirst,
}

func listColumns() []widgets.TableColumn {
	return []widgets.TableColumn{
		{Title: "Model", Meaning: report.Explain("Model"), Width: 150},
		{Title: "Quant", Meaning: "Quantization. " + report.Explain("Quantization"), Width: 92},
		{Title: "Quality", Meaning: report.Explain("Quality") + " A tilde marks an inferred rating.", Width: 68, Figures: true},
		{Title: "Memory", Meaning: report.Explain("Memory"), Width: 70, Figures: true, Spare: 1},
		{Title: "Fit", Meaning: report.Explain("Fit"), Width: 76},
		{Title: "Prefill", Meaning: report.Explain("Prefill"), Width: 54, Figures: true},
		{Title: "tok/s", Meaning: report.Explain("tok/s"), Width: 50, Figures: true},
		{Title: "TTFT", Meaning: report.Explain("TTFT"), Width: 58, Figures: true},
		{Title: "Feel", Meaning: report.Explain("Feel") + " Choose it to list the best first.", Width: 100, Spare: 2},
	}
}

// sortBy goes round a column's order, its reverse, and the best first.
func (l *list) sortBy(column int) {
	l.ask(func(q *listing.Query) {
		switch order := listOrders[column]; {
		case q.Sort != order:
			q.Sort, q.Reverse = order, false
		case q.Reverse || order == listing.BestFirst:
			q.Sort, q.Reverse = listing.BestFirst, false
		default:
			q.Reverse = true
		}
	})
}

func (l *list) cells(row int) []widgets.Cell {
	s, work := l.rows[row], l.state.Result().Estimator.Workload()
	tag, notes := marks(l.state, s)
	if items := l.state.Inventory().Of(s.Model); l.installed.On && len(items) > 0 {
		tag = string(items[0].Tools()[0])
	}
	if s.Context != work.Context {
		notes = append(notes, "at "+report.Context(s.Context))
	}
	name := widgets.Cell{Text: text.Printable(s.Model.Name), Tag: tag, Note: strings.Join(notes, ", ")}
	return []widgets.Cell{
		name,
		{Text: s.Quant.Name, Color: look.Muted},
		qualityCell(s),
		{Text: report.Memory(s.GPU + s.Host)},
		widgets.FitCell(s.Fit),
		{Text: report.Speed(s.Prefill)},
		{Text: report.Speed(s.Decode)},
		{Text: report.Time(s.TTFT)},
		{Text: report.Feel(s, work), Color: verdictColor(s)},
	}
}

func qualityCell(s *estimator.Summary) widgets.Cell {
	cell := widgets.Cell{Text: report.Quality(s)}
	if s.Model.Quality.Known {
		cell.Share = max(s.Quality/100, 0.01)
	}
	return cell
}

func verdictColor(s *estimator.Summary) look.Color {
	switch {
	case s.Fit == estimator.NoFit:
		return look.Bad
	case s.FastEnough() && !s.TooShort:
		return look.Good
	}
	return look.Caution
}
