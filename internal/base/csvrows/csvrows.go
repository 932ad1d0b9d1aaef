// Package csvrows reads the embedded CSV tables by column name. Tests read those
// in full, so a fault in one is a panic. It is not for files that users give.
package csvrows

import (
	"encoding/csv"
	"io"
	"strconv"
)

// Row is one line of a table.
type Row struct {
	columns map[string]int
	cells   []string
}

// Read gives the rows under the header. A line that starts with # is a comment.
func Read(table io.Reader) []Row {
	reader := csv.NewReader(table)
	reader.Comment = '#'
	lines, err := reader.ReadAll()
	if err != nil {
		panic(err)
	}
	columns := map[string]int{}
	for i, column := range lines[0] {
		columns[column] = i
	}
	rows := make([]Row, len(lines)-1)
	for i, cells := range lines[1:] {
		rows[i] = Row{columns, cells}
	}
	return rows
}

// Has reports whether the table has a column.
func (r Row) Has(column string) bool {
	_, found := r.columns[column]
	return found
}

// Text is a cell as it is written.
func (r Row) Text(column string) string {
	i, found := r.columns[column]
	if !found {
		panic("no column " + column)
	}
	return r.cells[i]
}

// Number gives 0 for an empty cell, which stands for unknown.
func (r Row) Number(column string) float64 {
	text := r.Text(column)
	if text == "" {
		return 0
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(err)
	}
	return number
}
