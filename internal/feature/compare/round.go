package compare

import (
	"cmp"
	"math"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

// Round is one model on every machine.
type Round struct {
	Model *catalog.Model
	// Results are in the order of the machines.
	Results []Result
	// thinkingOff says that thinking was turned off for all, for the sake of the slowest.
	thinkingOff bool
}

// Result is one model on one machine.
type Result struct {
	*estimator.Estimate
	On *Machine

	estimator *estimator.Estimator
	// own is what the machine would run if it were alone.
	own *estimator.Estimate
}

// Runs reports whether the model fits, and so has speeds worth comparing.
func (r Result) Runs() bool { return r.Fit != estimator.NoFit && r.Timing != nil }

// Curve forecasts ever longer prompts.
func (r Result) Curve() []estimator.Point { return r.estimator.Curve(r.Model, r.Quant) }

// Running lists the results of the machines that the model fits.
func (r *Round) Running() []Result {
	return slices.DeleteFunc(slices.Clone(r.Results), func(x Result) bool { return !x.Runs() })
}

func (c *Comparison) newRound(home settings.Home, subject Subject, ownQuants bool) (*Round, error) {
	round := &Round{Model: subject.Model, Results: make([]Result, len(c.Machines))}
	asked, lead := make([]settings.Settings, len(c.Machines)), -1
	for i, m := range c.Machines {
		round.Results[i].On, asked[i] = m, m.settings
		asked[i].Quant = cmp.Or(asked[i].Quant, subject.Quant)
		if runtime := runtimeOf(asked[i].Quant); !runtime.RunsOn(&m.Hardware) && c.anyRuns(runtime) {
			asked[i].Quant = ""
		}
		if asked[i].Quant+asked[i].FileSize != "" {
			lead = i
		}
	}
	if err := round.estimate(home, asked); err != nil {
		return nil, err
	}
	for i := range round.Results {
		round.Results[i].own = round.Results[i].Estimate
	}
	if !ownQuants {
		common := round.commonFile()
		if lead >= 0 {
			common = round.Results[lead].Estimate
		}
		for i, result := range round.Results {
			asked[i].Quant = result.nearest(common).Name
		}
		if err := round.estimate(home, asked); err != nil {
			return nil, err
		}
	}
	return round, round.alignThinking(home, asked)
}

// runtimeOf is the runtime that a quantization's format is for, or the default one.
func runtimeOf(quantName string) *catalog.RuntimeFacts {
	quant, err := catalog.FindQuant(quantName)
	if err != nil {
		return catalog.DefaultRuntime().Facts()
	}
	return quant.Format.Runtime()
}

func (r *Round) estimate(home settings.Home, asked []settings.Settings) (err error) {
	for i := range r.Results {
		result := &r.Results[i]
		result.Estimate, result.estimator, err = asked[i].EstimateModel(home, r.Model)
		if err != nil {
			return result.On.nameInError(err)
		}
	}
	return nil
}

// commonFile is the smallest file that a machine would choose for itself, so that
// none is pushed out of its memory by a roomier one's choice. Only the machines that
// write fast enough have a say, since a hopeless one would drag all down to two bits.
func (r *Round) commonFile() *estimator.Estimate {
	bySize := func(a, b Result) int { return cmp.Compare(a.File, b.File) }
	running := r.Running()
	quick := slices.DeleteFunc(slices.Clone(running), func(x Result) bool { return x.Decode < x.Workload.Goal.Speed })
	switch {
	case len(quick) > 0:
		return slices.MinFunc(quick, bySize).Estimate
	case len(running) > 0:
		return slices.MaxFunc(running, func(a, b Result) int { return cmp.Compare(a.Decode, b.Decode) }).Estimate
	}
	return slices.MinFunc(r.Results, bySize).Estimate
}

// nearest is the common file's quantization or, in another format,
// the one nearest to it in size.
func (r Result) nearest(common *estimator.Estimate) *catalog.Quant {
	if r.Quant.Format == common.Quant.Format {
		return common.Quant
	}
	best, gap := r.Quant, math.Inf(1)
	for _, entry := range r.estimator.Rank([]*catalog.Model{r.Model}).Entries {
		for _, s := range entry.All {
			if d := math.Abs(float64(s.File - common.File)); s.Quant.Format == r.Quant.Format && d < gap {
				best, gap = s.Quant, d
			}
		}
	}
	return best
}

// alignThinking turns thinking off everywhere if any machine would go without it.
// Otherwise a fast machine would write more tokens, and seem the slower.
func (r *Round) alignThinking(home settings.Home, asked []settings.Settings) error {
	running := r.Running()
	r.thinkingOff = slices.ContainsFunc(running, func(x Result) bool { return x.ThinkingOff }) &&
		slices.ContainsFunc(running, func(x Result) bool { return !x.ThinkingOff })
	if !r.thinkingOff {
		return nil
	}
	for i := range asked {
		asked[i].Thinking = string(estimator.ThinkNever)
	}
	return r.estimate(home, asked)
}
