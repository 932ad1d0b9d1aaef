package csvrows

import "strings"

// Line is a row that has not been parsed yet, for a large table of which a call
// needs a few rows. No cell of such a table is quoted.
type Line struct {
	columns map[string]int
	text    string
}

// Lines gives the lines under the header, without the comments.
func Lines(table string) []Line {
	var columns map[string]int
	lines := make([]Line, 0, strings.Count(table, "\n"))
	for text := range strings.Lines(table) {
		switch text = strings.TrimSpace(text); {
		case strings.HasPrefix(text, "#"):
		case columns == nil:
			columns = Read(strings.NewReader(text + "\n" + text))[0].columns
		default:
			lines = append(lines, Line{columns, text})
		}
	}
	return lines
}

// Key is the line's first cell.
func (l Line) Key() string {
	key, _, _ := strings.Cut(l.text, ",")
	return key
}

// Row parses the line.
func (l Line) Row() Row { return Row{l.columns, strings.Split(l.text, ",")} }
