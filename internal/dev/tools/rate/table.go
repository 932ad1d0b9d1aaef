package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

// readTable calls parse with each row's cells, in the order of the named columns.
func readTable(path string, columns []string, parse func(cells []string) error) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	reader.FieldsPerRecord = -1 // a typed row may leave out its empty last cells
	rows, err := reader.ReadAll()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(rows) < 2 {
		return fmt.Errorf("%s has no rows", path)
	}
	places := make([]int, len(columns))
	for i, column := range columns {
		places[i] = slices.IndexFunc(rows[0], func(title string) bool { return strings.EqualFold(strings.TrimSpace(title), column) })
		if places[i] < 0 {
			return fmt.Errorf("%s has no column %q in its first line, with commas between the columns", path, column)
		}
	}
	for i, row := range rows[1:] {
		if len(row) > len(rows[0]) {
			return fmt.Errorf("%s, row %d has more cells than the header", path, i+2)
		}
		cells := cellsAt(row, places)
		if strings.Join(cells, "") == "" {
			continue
		}
		if err := parse(cells); err != nil {
			return fmt.Errorf("%s, row %d: %w", path, i+2, err)
		}
	}
	return nil
}

func cellsAt(row []string, places []int) []string {
	cells := make([]string, len(places))
	for i, place := range places {
		if place < len(row) {
			cells[i] = strings.TrimSpace(row[place])
		}
	}
	return cells
}

func parseNumber(cell string) (float64, error) {
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a number", cell)
	}
	return value, nil
}

func writeTable(path string, rows [][]string) error {
	text := bytes.NewBufferString("# Written by internal/dev/tools/rate; docs/data.md has the method and the credits.\n")
	if err := csv.NewWriter(text).WriteAll(rows); err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}

func decimal(value float64, places int) string { return strconv.FormatFloat(value, 'f', places, 64) }
