package main

import (
	"maps"
	"os"
	"slices"

	"tokcast/internal/base/csvrows"
)

// solution is the value that a fit found for each unknown, with its scale and
// each model's count of results. It holds no score, so it can be kept in the
// repository, which the benchmark tables cannot.
type solution map[string]float64

// The two entries that turn an ability into a rating: see fit.scale.
const scaleWeakest, scalePoints = "scale weakest", "scale points"

// solution leaves out the unknowns that no result touches.
func (f *fit) solution() solution {
	weakest, points := f.scale()
	s := solution{scaleWeakest: weakest, scalePoints: points}
	for name, i := range f.unknowns {
		if i < f.precision.SymmetricDim() {
			s[name] = f.values[i]
		}
	}
	for _, r := range f.results {
		s["results "+r.model.ID]++
	}
	return s
}

func (s solution) has(name string) bool {
	_, found := s[name]
	return found
}

func (s solution) rows() [][]string {
	rows := [][]string{{"unknown", "value"}}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		rows = append(rows, []string{name, decimal(s[name], 4)})
	}
	return rows
}

func readSolution(path string) (solution, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s := solution{}
	for _, row := range csvrows.Read(file) {
		s[row.Text("unknown")] = row.Number("value")
	}
	return s, nil
}
