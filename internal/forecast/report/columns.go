package report

import (
	"cmp"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
)

// Column is one of a table that the window and the terminal both draw.
type Column[Row any] struct {
	// Term names its entry in the glossary.
	Title, Term string
	// Figures aligns it to the right.
	Figures bool
	// Spare lets it go where the table is too narrow, the highest first.
	Spare int
	Text  func(Row) string
}

// ListColumns are those of the list of models.
func ListColumns(w estimator.Workload) []Column[*estimator.Summary] {
	type row = *estimator.Summary
	return []Column[row]{
		{"Model", "Model", false, 0, func(s row) string { return text.Printable(s.Model.Name) }},
		{"Quant", "Quantization", false, 0, func(s row) string { return s.Quant.Name }},
		{"Quality", "Quality", true, 0, Quality},
		{"Memory", "Memory", true, 2, func(s row) string { return Memory(s.GPU + s.Host) }},
		{"Fit", "Fit", false, 0, func(s row) string { return Fit(s.Fit) }},
		{"Prefill", "Prefill", true, 1, func(s row) string { return Speed(s.Prefill) }},
		{"tok/s", "tok/s", true, 0, func(s row) string { return Speed(s.Decode) }},
		{"TTFT", "TTFT", true, 0, func(s row) string { return Time(s.TTFT) }},
		{"Feel", "Feel", false, 0, func(s row) string { return Feel(s, w) }},
	}
}

// QuantColumns are those of one model's quantizations.
func QuantColumns() []Column[*estimator.Estimate] {
	type row = *estimator.Estimate
	return []Column[row]{
		{"Quant", "Quantization", false, 0, func(x row) string { return x.Quant.Name }},
		{"Size", "Download", true, 0, func(x row) string { return Download(x.File) }},
		{"Quality", "Quality", true, 0, func(x row) string { return Quality(&x.Summary) }},
		{"Fit", "Fit", false, 0, func(x row) string { return Fit(x.Fit) }},
		{"Up to", "Largest context", true, 0, largestContext},
		{"Prefill", "Prefill", true, 0, func(x row) string { return Speed(x.Prefill) }},
		{"tok/s", "tok/s", true, 0, func(x row) string { return Speed(x.Decode) }},
		{"TTFT", "TTFT", true, 0, func(x row) string { return Time(x.TTFT) }},
	}
}

func largestContext(x *estimator.Estimate) string {
	if x.MaxContext == 0 {
		return Unknown
	}
	return Context(x.MaxContext)
}

// Quantizations are the rows of QuantColumns.
type Quantizations struct {
	// Rows has the smallest file first.
	Rows []*estimator.Estimate
	// Recommended is nil where none fits.
	Recommended *catalog.Quant
}

// QuantizationsOf forecasts each quantization of a model.
func QuantizationsOf(e *estimator.Estimator, model *catalog.Model) (q Quantizations) {
	// A typed size is that of one file, and says nothing of the others.
	e, err := e.With(func(o *estimator.Options) { o.FileSize = 0 })
	if err != nil {
		return q
	}
	for _, entry := range e.RankEvery([]*catalog.Model{model}).Entries {
		if entry.Best.Fit != estimator.NoFit && (entry.Best.Obtainable() || model.Source != nil) {
			q.Recommended = entry.Best.Quant
		}
		for _, s := range entry.All {
			if x, err := e.Estimate(model, s.Quant); err == nil {
				q.Rows = append(q.Rows, x)
			}
		}
	}
	q.sort()
	return q
}

// Put shows a forecast in place of the row of its quantization, or as a new row.
func (q *Quantizations) Put(x *estimator.Estimate) {
	q.Rows = append(slices.DeleteFunc(q.Rows, func(row *estimator.Estimate) bool { return row.Quant.Name == x.Quant.Name }), x)
	q.sort()
}

func (q *Quantizations) sort() {
	slices.SortStableFunc(q.Rows, func(a, b *estimator.Estimate) int { return cmp.Compare(a.File, b.File) })
}
