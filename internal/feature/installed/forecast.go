package installed

import (
	"cmp"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// Forecast is how an installed file runs.
type Forecast struct {
	*Item
	// Estimate is nil where the machine has no runtime for the file, and Err says so.
	Estimate *estimator.Estimate
	Err      error
	// Command runs the file that is there, and downloads nothing.
	Command report.Command
	// Better has a sentence for a better quantization and one for a better
	// model, where either would run as well.
	Better []string
}

// Forecaster forecasts items under one set of settings, in one goroutine.
type Forecaster struct {
	settings settings.Settings
	home     settings.Home
	runtimes map[string]*ranker
}

// ranker has the catalog's ranking once it is needed.
type ranker struct {
	*estimator.Estimator
	ranking *estimator.Ranking
}

// NewForecaster checks the settings. Where they name no runtime, a model that
// is kept only under a runtime's tag is forecast for that runtime.
func NewForecaster(s settings.Settings, home settings.Home) (*Forecaster, error) {
	s.Quant, s.FileSize = "", ""
	f := &Forecaster{s, home, map[string]*ranker{}}
	_, err := f.rankerFor("")
	return f, err
}

// Estimator has the settings as they were given.
func (f *Forecaster) Estimator() *estimator.Estimator {
	return f.runtimes[f.settings.Runtime].Estimator
}

func (f *Forecaster) rankerFor(id catalog.Runtime) (*ranker, error) {
	s := f.settings
	s.Runtime = cmp.Or(s.Runtime, string(id))
	if f.runtimes[s.Runtime] == nil {
		e, err := s.Estimator(f.home)
		if err != nil {
			return nil, err
		}
		f.runtimes[s.Runtime] = &ranker{Estimator: e}
	}
	return f.runtimes[s.Runtime], nil
}

// Forecast forecasts one item, with its real size and shape.
func (f *Forecaster) Forecast(it *Item) Forecast {
	r := f.runtimes[f.settings.Runtime]
	if it.onlyTagged() {
		// Settings that its own runtime lacks keep the forecast with the default one.
		if own, err := f.rankerFor(it.Sources[0].Runtime); err == nil {
			r = own
		}
	}
	x, err := r.Estimate(it.Model, it.Quant)
	if err != nil {
		return Forecast{Item: it, Err: err}
	}
	if r.ranking == nil {
		r.ranking = new(r.Rank(catalog.Models()))
	}
	return Forecast{Item: it, Estimate: x, Command: it.Plan(x).Command(), Better: better(it, &x.Summary, r.ranking)}
}

func (it *Item) onlyTagged() bool { return len(it.Tools()) == 1 && it.Sources[0].tagged() }

// Plan runs the files that are there, and says what may not load.
func (it *Item) Plan(x *estimator.Estimate) runtime.Plan {
	launch, own := runtime.Launch{Estimate: x}, it.Sources[0]
	if it.Safetensors {
		launch.Folder = own.Path
	}
	plan := runtimes.Plan(launch)
	switch {
	case it.Safetensors && it.Quant.Format == catalog.GGUF:
		plan.Note("These are safetensors files. The forecast is for the GGUF file that llama.cpp's convert_hf_to_gguf.py makes of them.")
	case it.onlyTagged() && x.Runtime.ID != own.Runtime:
		plan.Note("%s made this file, and %s cannot load all of %[1]s's files.", own.Tool, x.Runtime.Title)
	}
	return plan
}
