package listing

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Column is what a list is sorted by.
type Column int

// The columns. Each puts first what a user wants most: the highest quality and
// speeds, the least memory and waiting, names from A, and the finest quantization.
const (
	BestFirst Column = iota
	ByModel
	ByQuant
	ByQuality
	ByFit
	ByMemory
	ByPrefill
	ByDecode
	ByTTFT
)

// Descending reports whether the column starts with its largest value, unless reversed.
func (c Column) Descending() bool {
	return c == ByQuant || c == ByQuality || c == ByPrefill || c == ByDecode
}

// sorted keeps the order of rows that tie, and puts those without a value last
// in either direction.
func sorted(rows []*estimator.Summary, column Column, reverse bool) []*estimator.Summary {
	if column == BestFirst {
		if reverse {
			slices.Reverse(rows)
		}
		return rows
	}
	type keyed struct {
		key float64
		at  int
	}
	value := column.value(rows)
	keys := make([]keyed, len(rows))
	for i, row := range rows {
		key, known := value(row)
		if !known {
			key = math.Inf(1)
		} else if column.Descending() != reverse {
			key = -key
		}
		keys[i] = keyed{key, i}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return a.at - b.at
	})
	ordered := make([]*estimator.Summary, len(rows))
	for i, k := range keys {
		ordered[i] = rows[k.at]
	}
	return ordered
}

var fitOrder = []estimator.Fit{estimator.OnGPU, estimator.Offload, estimator.OnCPU, estimator.NoFit}

func (c Column) value(rows []*estimator.Summary) func(*estimator.Summary) (value float64, known bool) {
	switch c {
	case ByModel:
		places := alphabetical(rows)
		return func(s *estimator.Summary) (float64, bool) { return float64(places[s.Model]), true }
	case ByQuant:
		bits := quantBits(rows)
		return func(s *estimator.Summary) (float64, bool) { return bits[s.Quant], true }
	case ByQuality:
		return func(s *estimator.Summary) (float64, bool) { return s.Quality, s.Model.Quality.Known }
	case ByFit:
		return func(s *estimator.Summary) (float64, bool) { return float64(slices.Index(fitOrder, s.Fit)), true }
	case ByMemory:
		return func(s *estimator.Summary) (float64, bool) { return float64(s.GPU + s.Host), true }
	case ByPrefill:
		return func(s *estimator.Summary) (float64, bool) { return float64(s.Prefill), s.Prefill > 0 }
	case ByDecode:
		return func(s *estimator.Summary) (float64, bool) { return float64(s.Decode), s.Decode > 0 }
	}
	return func(s *estimator.Summary) (float64, bool) { return float64(s.TTFT), s.TTFT > 0 }
}

// CompareNames orders models by name, with 8B ahead of 70B.
func CompareNames(a, b *catalog.Model) int {
	return strings.Compare(textOf(a).sortKey, textOf(b).sortKey)
}

// alphabetical gives each model its place by name.
func alphabetical(rows []*estimator.Summary) map[*catalog.Model]int {
	places := map[*catalog.Model]int{}
	var models []*catalog.Model
	for _, row := range rows {
		if _, seen := places[row.Model]; !seen {
			places[row.Model], models = 0, append(models, row.Model)
		}
	}
	slices.SortStableFunc(models, CompareNames)
	for i, m := range models {
		places[m] = i
	}
	return places
}

// quantBits gives each quantization its bits for a weight, over all its rows, so
// that rows of one quantization stay together.
func quantBits(rows []*estimator.Summary) map[*catalog.Quant]float64 {
	bits, weights := map[*catalog.Quant]float64{}, map[*catalog.Quant]float64{}
	for _, row := range rows {
		bits[row.Quant] += 8 * float64(row.File)
		weights[row.Quant] += float64(textOf(row.Model).params)
	}
	for quant := range bits {
		bits[quant] /= weights[quant]
	}
	return bits
}
