// Package catalog holds the facts that a forecast starts from: models,
// quantizations and devices, and the Model and Machine types that describe them.
//
// The facts are text files under data, embedded in the program and read on
// first use. An update may lay newer models over them: see Edition. What the package returns is shared, and must not be changed.
package catalog

import (
	"embed"
	"fmt"

	"tokcast/internal/base/csvrows"
)

// Date is the month up to which the catalog lists models, hardware and prices.
const Date = "2026-11"

//go:embed data
var data embed.FS

// must stops on a fault in the embedded data, which the tests read in full.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("catalog: %w", err))
	}
	return value
}

// row is one line of an embedded table.
type row = csvrows.Row

func readTable[T any](name string, parse func(row) T) []T {
	rows := csvrows.Read(must(data.Open("data/" + name)))
	items := make([]T, len(rows))
	for i, r := range rows {
		items[i] = parse(r)
	}
	return items
}

func eachRow(name string, visit func(row)) {
	for _, r := range csvrows.Read(must(data.Open("data/" + name))) {
		visit(r)
	}
}
