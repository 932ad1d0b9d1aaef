// Package export writes a comparison or a list of models as CSV, Markdown, JSON
// or a picture, each with its settings and date.
package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/feature/compare"
)

// Format is a kind of file, under its extension.
type Format string

// The formats.
const (
	CSV      Format = "csv"
	Markdown Format = "md"
	JSON     Format = "json"
	PNG      Format = "png"
)

// Formats lists them all.
var Formats = []Format{CSV, Markdown, JSON, PNG}

// Title names a format for people.
func (f Format) Title() string {
	if f == Markdown {
		return "Markdown"
	}
	return strings.ToUpper(string(f))
}

// FormatNamed reads a format's name or extension.
func FormatNamed(name string) (Format, error) {
	name = strings.TrimPrefix(strings.TrimSpace(name), ".")
	i := slices.IndexFunc(Formats, func(f Format) bool { return strings.EqualFold(name, string(f)) || strings.EqualFold(name, f.Title()) })
	if i < 0 {
		return "", fmt.Errorf("%.40q is not a format; use csv, markdown, json or png", name)
	}
	return Formats[i], nil
}

// FormatOf tells the format from a file's extension.
func FormatOf(path string) (Format, error) {
	format, err := FormatNamed(filepath.Ext(path))
	if err != nil {
		return "", fmt.Errorf("%.200q does not tell the format; end it in .csv, .md, .json or .png", path)
	}
	return format, nil
}

// Document is something to export, in any format.
type Document struct {
	title string
	// name starts a file's name.
	name     string
	date     time.Time
	settings []compare.Setting
	sections []section
	// records are for a spreadsheet, and body for JSON.
	records []record
	body    func(stamp) ([]byte, error)
}

// section is a part of a document for people. Any of its fields may be empty.
type section struct {
	heading string
	lead    []string
	table   table
	charts  []chart
	notes   []string
}

type table struct {
	columns []column
	rows    [][]string
}

type column struct {
	title   string
	figures bool
}

// stamp heads a JSON document.
type stamp struct {
	Date     string            `json:"date"`
	Catalog  string            `json:"catalog"`
	Settings map[string]string `json:"settings"`
}

// FileName suggests a name for the file.
func (d *Document) FileName(f Format) string {
	return fmt.Sprintf("tokcast-%s-%s.%s", d.name, d.day(), f)
}

func (d *Document) day() string { return d.date.Format(time.DateOnly) }

// heading is the settings with the date.
func (d *Document) heading() []compare.Setting {
	return append(slices.Clone(d.settings), compare.Setting{Name: "Date", Value: d.day() + ", forecast by Tokcast from its catalog of " + catalog.Current().Month()})
}

// Encode gives the file's contents.
func (d *Document) Encode(f Format) ([]byte, error) {
	switch f {
	case CSV:
		return d.csv()
	case Markdown:
		return d.markdown(), nil
	case PNG:
		return d.png()
	}
	s := stamp{d.day(), catalog.Current().Month(), map[string]string{}}
	for _, setting := range d.settings {
		s.Settings[strings.ToLower(setting.Name)] = setting.Value
	}
	return d.body(s)
}

func indented[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}
