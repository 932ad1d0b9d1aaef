package compare

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/compare"
)

// overview has a row for each of several models, and chooses the one in view.
type overview struct {
	board        *board
	view, holder *fyne.Container
	table        *widgets.Table
	comparison   *compare.Comparison
	columns      []widgets.TableColumn
}

func newOverview(b *board) *overview {
	o := &overview{board: b, holder: widgets.Column(0)}
	o.view = widgets.Card(o.holder)
	return o
}

func (o *overview) show(c *compare.Comparison) {
	const width = 164
	o.comparison = c
	widgets.ShowIf(o.view, len(c.Rounds) > 1)
	columns := []widgets.TableColumn{{Title: "Model: tok/s and TTFT", Meaning: "Choose a row to see that model in full.", Width: 170}}
	for i, m := range c.Machines {
		columns = append(columns, widgets.TableColumn{Title: widgets.Shorten(m.Name, look.Caption, width-2*look.Gap), Meaning: m.Name, Width: width, Spare: i})
	}
	if !slices.Equal(columns, o.columns) {
		o.columns, o.table = columns, widgets.NewTable(columns, o.cells)
		o.table.OnSelected = func(row int) { o.board.choose(o.board.models[row]) }
		o.holder.Objects = []fyne.CanvasObject{o.table.View}
	}
	o.table.SetRows(len(c.Rounds), o.board.current)
}

func (o *overview) cells(row int) []widgets.Cell {
	round := o.comparison.Rounds[row]
	cells := []widgets.Cell{{Text: text.Printable(round.Model.Name)}}
	if len(round.Differences()) == 0 {
		cells[0].Note = round.Results[0].Quant.Name
	}
	for _, x := range round.Results {
		cell := widgets.FitCell(x.Fit)
		if cell.Dot = look.Machine(x.On.Color); x.Runs() {
			cell.Text, cell.Color = compare.Decode.WithUnit(x)+" · "+compare.TTFT.Text(x), ""
		}
		cells = append(cells, cell)
	}
	return cells
}
