package widgets

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

// ModelFinder is a pop-up search over models, the best rated first.
type ModelFinder struct{ *Finder[*catalog.Model] }

// NewModelFinder makes a closed search.
func NewModelFinder() *ModelFinder {
	columns := []TableColumn{
		{Title: "Model", Width: 200},
		{Title: "Weights", Width: 70, Figures: true},
		{Title: "Active", Meaning: report.Explain("MoE"), Width: 70, Figures: true, Spare: 1},
		{Title: "Quality", Meaning: report.Explain("Quality"), Width: 70, Figures: true},
	}
	return &ModelFinder{NewFinder("Search models: qwen 27b, gpt-oss…", "No model has that name. Try fewer words, or add it on the Models screen.", columns, modelCells)}
}

func modelCells(m *catalog.Model) []Cell {
	total, active := m.Params()
	return []Cell{{Text: text.Printable(m.Name)}, {Text: report.Params(total)}, {Text: report.Params(active)}, {Text: report.Rating(m, m.Quality.General)}}
}

// Open shows the search under an object.
func (f *ModelFinder) Open(under fyne.CanvasObject, models []*catalog.Model, chosen func(*catalog.Model)) {
	all := slices.SortedStableFunc(slices.Values(models), func(a, b *catalog.Model) int { return cmp.Compare(b.Quality.General, a.Quality.General) })
	f.Finder.Open(under, func(typed string) []*catalog.Model { return matchingModels(all, typed) }, chosen)
}

// matchingModels keeps the models that have every typed word, after the one of that very name.
func matchingModels(all []*catalog.Model, typed string) []*catalog.Model {
	named, _ := catalog.FindModel(typed) // a part of a name has none
	found := slices.DeleteFunc(slices.Clone(all), func(m *catalog.Model) bool { return m == named || !listing.Matches(m.Name+" "+m.ID, typed) })
	if named != nil {
		found = slices.Insert(found, 0, named)
	}
	return found
}
