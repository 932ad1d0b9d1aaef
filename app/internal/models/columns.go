package models

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

// listOrders is what each of listColumns sorts by.
var listOrders = []listing.Column{
	listing.ByModel, listing.ByQuant, listing.ByQuality, listing.ByMemory, listing.ByFit, listing.ByPrefill, listing.ByDecode, listing.ByTTFT, listing.BestFirst,
}

func listColumns() []widgets.TableColumn {
	columns := heads(report.ListColumns(estimator.Workload{}), 150, 92, 68, 70, 76, 54, 50, 58, 100)
	columns[slices.Index(listOrders, listing.ByQuality)].Meaning += " A tilde marks an inferred rating."
	columns[slices.Index(listOrders, listing.BestFirst)].Meaning += " Choose it to list the best first."
	return columns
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
		tag = items[0].Tools()[0]
	}
	if s.Model.Traits.New {
		tag = cmp.Or(tag, "New")
	}
	if s.Download == nil {
		notes = append(notes, report.NotPublished)
	}
	if s.Context != work.Context {
		notes = append(notes, "at "+report.Context(s.Context))
	}
	if s.ThinkingOff {
		notes = append(notes, "thinking off")
	}
	folded := ""
	if older := l.folds.Under(s.Model); older > 0 && !l.older.On {
		folded = fmt.Sprintf("+%d older", older)
	}
	return cellsOf(report.ListColumns(work), s, func(title string, cell *widgets.Cell) {
		switch title {
		case "Model":
			cell.Tag, cell.Caveat, cell.Note = tag, strings.Join(notes, ", "), folded
		case "Quant":
			cell.Color = look.Muted
		case "Quality":
			*cell = qualityCell(s)
		case "Fit":
			*cell = widgets.FitCell(s.Fit)
		case "Feel":
			cell.Color = verdictColor(s)
		}
	})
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
