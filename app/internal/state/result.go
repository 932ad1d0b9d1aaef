package state

import (
	"cmp"
	"slices"
	"sync"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/installed"
	"tokcast/internal/forecast/settings"
)

// Result is the forecasts for settings that are valid.
type Result struct {
	Settings  settings.Settings
	Estimator *estimator.Estimator
	Ranking   *estimator.Ranking
	// Files ranks the installed files themselves, once it is asked to.
	Files func() *estimator.Ranking
	// Forecast is that of an installed file, with what would be better.
	Forecast func(*installed.Item) installed.Forecast
	// Estimate is for the chosen model, or else the first in the ranking.
	Estimate *estimator.Estimate
	// Detail is the estimator that made it, which knows of a typed file size.
	Detail *estimator.Estimator
}

// EntryOf is a model's place in the ranking, or among the installed files. It is
// nil where the machine has no runtime for the model.
func (r *Result) EntryOf(model *catalog.Model) *estimator.Entry {
	find := func(in *estimator.Ranking) *estimator.Entry {
		if i := slices.IndexFunc(in.Entries, func(e estimator.Entry) bool { return e.Best.Model == model }); i >= 0 {
			return &in.Entries[i]
		}
		return nil
	}
	if entry := find(r.Ranking); entry != nil {
		return entry
	}
	return find(r.Files())
}

// rank keeps the last ranking where only the chosen file differs.
func (s *State) rank(to settings.Settings) (*Result, error) {
	if last := s.result; last != nil && !s.stale && last.Settings.Without(settings.OfFile) == to.Without(settings.OfFile) {
		same := *last
		return &same, nil
	}
	to.Runtime = cmp.Or(to.Runtime, settings.Auto)
	e, err := to.Without(settings.OfFile).Estimator(s.Home())
	if err != nil {
		return nil, err
	}
	inventory := s.inventory
	models, _ := installed.Rankable(s.Models(), to, s.Inventory)
	return &Result{
		Estimator: e, Ranking: new(e.RankEvery(models)),
		Files: sync.OnceValue(func() *estimator.Ranking { return new(e.Rank(inventory.Models())) }),
		// One runtime for every figure in view, whichever program holds the file.
		Forecast: installed.NewForecaster(e, false).Forecast,
	}, nil
}

func (r *Result) estimate(to *settings.Settings, model *catalog.Model) (err error) {
	file := *to
	if best := r.Ranking.Best; best != nil && best.Model == model && to.Quant == "" && to.FileSize == "" {
		file.Quant = best.Quant.Name // which need not be the model's recommended file
	}
	r.Estimate, r.Detail, err = file.EstimateFile(r.Estimator, model)
	return err
}
