package models

import (
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

// heads gives columns that the terminal has too their widths.
func heads[Row any](columns []report.Column[Row], widths ...float32) (heads []widgets.TableColumn) {
	for i, c := range columns {
		heads = append(heads, widgets.TableColumn{Title: c.Title, Meaning: report.Explain(c.Term), Width: widths[i], Figures: c.Figures, Spare: c.Spare})
	}
	return heads
}

// cellsOf writes a row. Style gives a cell its colour and marks.
func cellsOf[Row any](columns []report.Column[Row], row Row, style func(title string, cell *widgets.Cell)) []widgets.Cell {
	cells := make([]widgets.Cell, len(columns))
	for i, c := range columns {
		cells[i].Text = c.Text(row)
		style(c.Title, &cells[i])
	}
	return cells
}
