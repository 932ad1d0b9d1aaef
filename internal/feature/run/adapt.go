package run

import (
	"cmp"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/runtime"
)

// Adapt gives the estimator for a runtime as it is here, with a sentence for each thing that
// it cannot do: a build may lack the GPU's backend, and a server that runs keeps its settings.
func Adapt(e *estimator.Estimator, in *runtime.Installation) (*estimator.Estimator, []string, error) {
	var notes []string
	machine, facts := e.Machine(), in.Runtime.ID().Facts()
	adapted, err := e.With(func(o *estimator.Options) {
		o.Runtime = facts.ID
		if in.Older(facts.TunesFrom) {
			o.Speculate, o.SplitMode = cmp.Or(o.Speculate, estimator.NoSpeculation), cmp.Or(o.SplitMode, estimator.ByLayer)
		}
		if backend := backendOf(in, &machine); backend != "" && o.Backend == "" {
			o.Backend = backend
			notes = append(notes, "This build of "+facts.Title+" lacks the best backend for your graphics, so the forecast is for "+string(backend)+". "+
				in.Runtime.Install("").Page+" has other builds.")
		}
	})
	return adapted, notes, err
}

// backendOf is the best backend that a build has for the machine, or "" where that is the machine's best.
func backendOf(in *runtime.Installation, m *catalog.Machine) catalog.Backend {
	gpus := m.Accelerators()
	if in.Backends == nil || len(gpus) == 0 {
		return ""
	}
	for i, backend := range in.Runtime.ID().Facts().Backends(gpus[0]) {
		if slices.Contains(in.Backends, backend) {
			if i == 0 {
				return ""
			}
			return backend
		}
	}
	return catalog.CPUOnly
}

// asItIs forecasts for a server that Tokcast can neither restart nor double, where the plan
// needs settings that only a server's start can give.
func asItIs(e *estimator.Estimator, x *estimator.Estimate, in *runtime.Installation) (*estimator.Estimator, bool) {
	needs := func(x *estimator.Estimate) bool { return len(in.Runtime.Plan(runtime.Launch{Estimate: x}).Env) > 0 }
	if in.Program == "" && len(x.Gains) > 0 && !x.Runtime.Tagged { // whose API takes none of the tuner's settings
		if untuned, err := e.With(func(o *estimator.Options) { o.Tune = false }); err == nil {
			return untuned, true
		}
	}
	if in.Program != "" || !needs(x) {
		return e, false
	}
	plain, err := e.With(func(o *estimator.Options) { o.Parallel, o.CacheType, o.NoFlashAttention = 1, estimator.CacheF16, false })
	if err != nil {
		return e, false
	}
	if y, err := plain.Estimate(x.Model, x.Quant); err == nil && needs(y) && y.Memory.Unified {
		if onCPU, err := plain.With(func(o *estimator.Options) { o.Backend = catalog.CPUOnly }); err == nil {
			return onCPU, true
		}
	}
	return plain, true
}

// Safer is the next plan after one that ran out of memory: the same model within less
// of the memory that held it, or nil.
func Safer(e *estimator.Estimator, x *estimator.Estimate) (*estimator.Estimator, *estimator.Estimate) {
	const share = 0.85
	m, o := e.Machine(), e.Options()
	o.Split, o.FileSize = nil, 0
	if len(x.Memory.Cards) == 0 {
		m.RAM.Usable = catalog.From(catalog.Assumed, x.Memory.Host.Total().Times(share))
	}
	for _, card := range x.Memory.Cards {
		if i := slices.Index(m.GPUs, *card.GPU); i >= 0 {
			m.GPUs[i].Usable = catalog.From(catalog.Assumed, card.Total().Times(share))
		}
	}
	safer, err := estimator.New(m, e.Workload(), o)
	if err != nil {
		return nil, nil
	}
	for _, quant := range []*catalog.Quant{x.Quant, nil} { // the file that has been fetched, if it can be
		if y, err := safer.Estimate(x.Model, quant); err == nil && y.Fit != estimator.NoFit && y.Obtainable() {
			return safer, y
		}
	}
	return safer, nil
}
