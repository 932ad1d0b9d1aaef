package installed

import (
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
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
	given *ranker
	// ownRuntime forecasts a model that is kept only under a runtime's tag for that runtime.
	ownRuntime bool
	others     map[catalog.Runtime]*ranker
}

// ranker has the catalog's ranking once it is needed.
type ranker struct {
	*estimator.Estimator
	ranking *estimator.Ranking
}

// NewForecaster forecasts with e. With ownRuntime, a model that is kept only under
// a runtime's tag is forecast for that runtime instead.
func NewForecaster(e *estimator.Estimator, ownRuntime bool) *Forecaster {
	return &Forecaster{&ranker{Estimator: e}, ownRuntime, map[catalog.Runtime]*ranker{}}
}

func (f *Forecaster) rankerFor(it *Item) *ranker {
	id := it.Sources[0].Runtime
	if !f.ownRuntime || !it.onlyTagged() {
		return f.given
	}
	if f.others[id] == nil {
		e, err := f.given.With(func(o *estimator.Options) { o.Runtime = id })
		if err != nil {
			return f.given // its own runtime lacks one of the settings
		}
		f.others[id] = &ranker{Estimator: e}
	}
	return f.others[id]
}

// Forecast forecasts one item, with its real size and shape.
func (f *Forecaster) Forecast(it *Item) Forecast {
	r := f.rankerFor(it)
	x, err := r.Estimate(it.Model, it.Quant)
	if err != nil {
		return Forecast{Item: it, Err: err}
	}
	if r.ranking == nil {
		r.ranking = new(r.Rank(catalog.Models()))
	}
	return Forecast{Item: it, Estimate: x, Command: it.Plan(x).Command(x.Options.Shell), Better: better(it, &x.Summary, r.ranking)}
}

func (it *Item) onlyTagged() bool { return len(it.Tools()) == 1 && it.Sources[0].tagged() }

// Plan runs the files that are there, and says what may not load.
func (it *Item) Plan(x *estimator.Estimate) runtime.Plan {
	plan, own := runtimes.Plan(runtime.Launch{Estimate: x}), it.Sources[0]
	switch {
	case it.Safetensors && x.Runtime.Format == catalog.GGUF:
		plan.Note("These are safetensors files. The forecast is for the GGUF file that llama.cpp's convert_hf_to_gguf.py makes of them.")
	case it.onlyTagged() && x.Runtime.ID != own.Runtime:
		plan.Note("%s made this file, and %s cannot load all of %[1]s's files.", own.Tool, x.Runtime.Title)
	}
	return plan
}
