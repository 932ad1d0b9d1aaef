package state

import (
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
	if last := s.result; last != nil && !s.stale && anyFile(last.Settings) == anyFile(to) {
		same := *last
		return &same, nil
	}
	home, inventory := s.Home(), s.inventory
	e, err := anyFile(to).Estimator(home)
	if err != nil {
		return nil, err
	}
	ranking := e.Rank(s.rankable(to))
	// One runtime for every figure in view, whichever program holds the file.
	to.Runtime = string(e.Options().Runtime)
	forecaster := sync.OnceValues(func() (*installed.Forecaster, error) { return installed.NewForecaster(to, home) })
	return &Result{
		Estimator: e, Ranking: &ranking,
		Files: sync.OnceValue(func() *estimator.Ranking { return new(e.Rank(inventory.Models())) }),
		Forecast: func(it *installed.Item) installed.Forecast {
			f, err := forecaster()
			if err != nil {
				return installed.Forecast{Item: it, Err: err}
			}
			return f.Forecast(it)
		},
	}, nil
}

func anyFile(s settings.Settings) settings.Settings {
	s.Quant, s.FileSize = "", ""
	return s
}

// estimate forecasts this very model, and never reads its file again.
func (r *Result) estimate(to *settings.Settings, home settings.Home, model *catalog.Model) (err error) {
	home.Model = func(string) (*catalog.Model, error) { return model, nil }
	r.Estimate, r.Detail, err = to.Estimate(home, model.ID)
	return err
}
