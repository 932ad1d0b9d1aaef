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
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff")))).ReadAll()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(rows) < 2 {
		return fmt.Errorf("%s has no rows", path)
	}
	for i, row := range rows[1:] {
		cells := make([]string, len(columns))
		for j, column := range columns {
			at := slices.Index(rows[0], column)
			if at < 0 {
				return fmt.Errorf("%s has no column %q", path, column)
			}
			cells[j] = strings.TrimSpace(row[at])
		}
		if strings.Join(cells, "") == "" {
			continue
		}
		if err := parse(cells); err != nil {
			return fmt.Errorf("%s, row %d: %w", path, i+2, err)
		}
	}
	return nil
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
