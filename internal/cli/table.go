package cli

import (
	"fmt"
	"slices"
	"strings"

	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// column has a title, unless its table has no header.
type column struct {
	title string
	// figures are aligned to the right.
	figures bool
}

func words(title string) column   { return column{title, false} }
func figures(title string) column { return column{title, true} }

// table aligns its cells, and wraps the widest words to stay on the page.
type table struct {
	indent  string
	columns []column
	rows    [][]string
}

const gutter = "  "

func newTable(indent string, columns ...column) *table {
	t := &table{indent: indent, columns: columns}
	var titles []string
	for _, c := range columns {
		titles = append(titles, c.title)
	}
	if strings.Join(titles, "") != "" {
		t.add(titles...)
	}
	return t
}

func (t *table) add(cells ...string) {
	row := make([]string, len(t.columns))
	for i, cell := range cells {
		row[i] = text.Printable(cell)
	}
	t.rows = append(t.rows, row)
}

// title adds a line that spans the columns.
func (t *table) title(text string) { t.rows = append(t.rows, []string{text}) }

// natural gives the widths that would wrap nothing, and that of a whole line.
func (t *table) natural() (widths []int, total int) {
	widths = make([]int, len(t.columns))
	total = width(t.indent) + len(gutter)*(len(widths)-1)
	for i := range widths {
		for _, row := range t.rows {
			if len(row) > 1 {
				widths[i] = max(widths[i], min(width(row[i]), pageWidth))
			}
		}
		total += widths[i]
	}
	return widths, total
}

func (t *table) overflows() bool {
	_, total := t.natural()
	return total > pageWidth
}

func (t *table) widths() []int {
	widths, total := t.natural()
	for ; total > pageWidth; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}

func (p page) table(t *table) {
	widths := t.widths()
	for _, row := range t.rows {
		if len(row) == 1 {
			p.heading(row[0])
			continue
		}
		cells, height := make([][]string, len(row)), 0
		for i, cell := range row {
			cells[i] = wrap(cell, widths[i])
			height = max(height, len(cells[i]))
		}
		for line := range height {
			fmt.Fprintln(p.out, t.line(cells, widths, line))
		}
	}
}

func (t *table) line(cells [][]string, widths []int, line int) string {
	padded := make([]string, len(cells))
	for i, cell := range cells {
		var text string
		if line < len(cell) {
			text = cell[line]
		}
		space := strings.Repeat(" ", widths[i]-width(text))
		padded[i] = text + space
		if t.columns[i].figures {
			padded[i] = space + text
		}
	}
	return strings.TrimRight(t.indent+strings.Join(padded, gutter), " ")
}

// sharedTable draws columns that the window has too, and drops spare ones rather than
// wrap a name. Mark may change a row's cells, and has one more for a note.
func sharedTable[Row any](indent string, columns []report.Column[Row], rows []Row, mark func(Row, []string)) *table {
	var heads []column
	for _, c := range columns {
		heads = append(heads, column{c.Title, c.Figures})
	}
	t := newTable(indent, append(heads, words(""))...)
	for _, row := range rows {
		cells := make([]string, len(columns)+1)
		for i, c := range columns {
			cells[i] = c.Text(row)
		}
		mark(row, cells)
		t.add(cells...)
	}
	if !slices.ContainsFunc(t.rows, func(cells []string) bool { return cells[len(columns)] != "" }) {
		t.drop(len(columns))
	}
	for columns = slices.Clone(columns); t.overflows(); {
		spare := slices.MaxFunc(columns, func(a, b report.Column[Row]) int { return a.Spare - b.Spare }).Spare
		if spare == 0 {
			break
		}
		i := slices.IndexFunc(columns, func(c report.Column[Row]) bool { return c.Spare == spare })
		columns = slices.Delete(columns, i, i+1)
		t.drop(i)
	}
	return t
}

func (t *table) drop(column int) {
	t.columns = slices.Delete(t.columns, column, column+1)
	for i, row := range t.rows {
		t.rows[i] = slices.Delete(row, column, column+1)
	}
}
