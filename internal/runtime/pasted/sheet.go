package pasted

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// csvSheet reads the output of -o csv, also after a spreadsheet has saved it.
type csvSheet struct {
	header    []string
	separator rune
}

// read gives nil for a line that is no test.
func (s *csvSheet) read(line string) (record, error) {
	if strings.Contains(spelled(line), "avg_ts") {
		for _, separator := range ",;\t" {
			if cells := splitCSV(spelled(line), separator); slices.Contains(cells, "avg_ts") && slices.Contains(cells, "n_gen") {
				s.header, s.separator = cells, separator
			}
		}
		return nil, nil
	}
	if s.header == nil {
		return nil, nil
	}
	switch cells := splitCSV(line, s.separator); {
	case len(cells) == len(s.header) && len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })) > 2:
		return newRecord(s.header, cells), nil
	case len(cells) != len(s.header) && (len(cells) > len(s.header)/2 || (len(cells) > 1 && line[0] == '"')) && strings.Trim(line, ",;\t\r\n\" ") != "":
		return nil, fmt.Errorf("there are %d cells, where the header has %d", len(cells), len(s.header))
	}
	return nil, nil
}

// spelled puts a header that was retyped as "Avg ts" back into llama-bench's spelling.
func spelled(line string) string { return innerSpace.ReplaceAllString(strings.ToLower(line), "${1}_") }

func splitCSV(line string, separator rune) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
	cells, _ := reader.Read() // a line that is no CSV has no cells
	for i, cell := range cells {
		cells[i] = needlessPoint.ReplaceAllString(strings.TrimSpace(cell), "$1")
		if separator != ',' && decimalComma.MatchString(cells[i]) {
			cells[i] = strings.Replace(cells[i], ",", ".", 1)
		}
	}
	return cells
}

var (
	innerSpace    = regexp.MustCompile(`(\w) \b`)
	needlessPoint = regexp.MustCompile(`^(-?\d+)\.0$`)
	decimalComma  = regexp.MustCompile(`^\d+,\d+(E\+\d+)?$`)
	sqlInsert     = regexp.MustCompile(`INSERT INTO \w+ \(([\w, ]+)\) VALUES \('(.*)'\);`)
)

// sqlRecord reads a line of -o sql, which escapes nothing. It gives nil for any other line.
func sqlRecord(line string) (record, error) {
	if !strings.Contains(line, "INSERT INTO") || !strings.Contains(line, "avg_ts") {
		return nil, nil
	}
	if found := sqlInsert.FindStringSubmatch(line); found != nil {
		if names, values := strings.Split(found[1], ", "), strings.Split(found[2], "', '"); len(names) == len(values) {
			return newRecord(names, values), nil
		}
	}
	return nil, errors.New("the INSERT is cut off, or lacks a value")
}

func newRecord(names, values []string) record {
	r := record{}
	for i, name := range names {
		if r[name] = values[i]; strings.EqualFold(values[i], "true") || strings.EqualFold(values[i], "false") {
			r[name] = strings.ToLower(values[i])
		}
	}
	return r
}
