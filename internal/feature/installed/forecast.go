package installed

import (
	"cmp"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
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
// only Ollama has is forecast for Ollama.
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

func (f *Forecaster) rankerFor(runtime catalog.Runtime) (*ranker, error) {
	s := f.settings
	if s.Runtime = cmp.Or(s.Runtime, string(runtime)); f.runtimes[s.Runtime] == nil {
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
	if tools := it.Tools(); len(tools) == 1 && tools[0] == Ollama {
		// Settings that only llama.cpp has keep the forecast with llama.cpp.
		if ollama, err := f.rankerFor("ollama"); err == nil {
			r = ollama
		}
	}
	x, err := r.Estimate(it.Model, it.Quant)
	if err != nil {
		return Forecast{Item: it, Err: err}
	}
	if r.ranking == nil {
		r.ranking = new(r.Rank(catalog.Models()))
	}
	return Forecast{Item: it, Estimate: x, Command: it.command(x), Better: better(it, &x.Summary, r.ranking)}
}

// command adds what only the item knows: an MLX folder's path, and what may not load.
func (it *Item) command(x *estimator.Estimate) report.Command {
	c := report.CommandFor(x)
	switch folder := it.Sources[0].Path; {
	case it.Quant.Format != catalog.GGUF && text.Printable(folder) == folder:
		flags := c.Line[strings.LastIndex(c.Line, " --max-kv-size "):]
		c = report.Command{Line: "mlx_lm.chat --model " + shellescape.Quote(folder) + flags, Notes: c.Notes[1:]}
	case it.Safetensors && it.Quant.Format == catalog.GGUF:
		c.Notes = append(c.Notes, "These are safetensors files. The forecast is for the GGUF file that llama.cpp's convert_hf_to_gguf.py makes of them.")
	case len(it.Tools()) == 1 && it.Tag() != "" && x.Options.Runtime == "llama.cpp":
		c.Notes = append(c.Notes, "Ollama made this file, and llama.cpp cannot load all of Ollama's files.")
	}
	return c
}
