package learn

import (
	"tokcast/app/internal/lessons"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

// ladder draws a few cases as rows of bars, each column on its own scale.
type ladder struct {
	widgets.Explained
	lessons.Ladder
}

func newLadder() *ladder {
	l := &ladder{}
	l.Extend(l)
	return l
}

// Draw implements widgets.Drawing.
func (l *ladder) Draw(p *widgets.Pen, width float32) float32 {
	const row, bar, pad = 23, 8, 6
	if len(l.Rungs) == 0 {
		return 0
	}
	var names float32
	for _, rung := range l.Rungs {
		names = max(names, look.Small.Width(rung.Name))
	}
	names = min(names, width/3)
	left := names + pad + look.Margin
	top, inset := look.Caption.Line()+look.Tight, (row-look.Small.Line())/2
	for i, rung := range l.Rungs {
		y := top + float32(i)*row
		if rung.Marked {
			p.Fill(widgets.Box{Y: y, W: width, H: row}, look.AccentWash, 5)
		}
		p.Text(widgets.Shorten(rung.Name, look.Small, names), look.Small, pad, y+inset)
	}
	cell := (width - left) / float32(len(l.Columns))
	for c, column := range l.Columns {
		x := left + float32(c)*cell
		p.Term(widgets.Shorten(column.Name, look.Caption, cell-pad), report.Explain(column.Term), look.Caption, x, 0)
		most, figures := l.extent(c)
		for i, rung := range l.Rungs {
			y, color := top+float32(i)*row, look.AccentSoft
			if rung.Marked {
				color = look.Accent
			}
			p.Text(rung.Cells[c].Text, look.Small.Right(), x+figures, y+inset)
			if amount := rung.Cells[c].Amount; amount > 0 {
				length := max((cell-figures-pad-look.Margin)*float32(amount/most), 2)
				p.Fill(widgets.Box{X: x + figures + pad, Y: y + (row-bar)/2, W: length, H: bar}, color, 3)
			}
		}
	}
	return top + float32(len(l.Rungs))*row
}

// extent is a column's largest amount, and the width of its widest figure.
func (l *ladder) extent(column int) (most float64, figures float32) {
	for _, rung := range l.Rungs {
		most, figures = max(most, rung.Cells[column].Amount), max(figures, look.Small.Width(rung.Cells[column].Text))
	}
	return most, figures
}
