package measure

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/runtime"
)

// forecast estimates a run that has a subject, with the lengths and settings that it had.
func (r *Run) forecast(machine catalog.Machine, calibration *estimator.Calibration) (*estimator.Estimate, error) {
	quant, err := catalog.NearestQuant(r.Subject.Quant)
	if err != nil {
		return nil, err
	}
	if source := r.Subject.Model.Source; source != nil && source.Quant == r.Subject.Quant {
		own := r.Subject.Model.Quants()
		quant = own[max(slices.IndexFunc(own, source.Holds), 0)]
	}
	o := r.options(quant)
	o.Calibration = calibration
	place := func(split *estimator.Split) (*estimator.Estimate, error) {
		o.Split = split
		var x *estimator.Estimate
		for _, o.Speculate = range r.methods() {
			var e *estimator.Estimator
			if e, err = estimator.New(machine, r.workload(), o); err != nil {
				continue
			}
			if x, err = e.Estimate(r.Subject.Model, quant); err == nil {
				break
			}
		}
		return x, err
	}
	switch s := &r.Setup; {
	case o.Backend == catalog.CPUOnly || !quant.Format.Runtime().Splits:
		return place(nil)
	case s.GPULayers != nil:
		return place(&estimator.Split{GPULayers: *s.GPULayers, CPUExperts: s.CPUExperts})
	case s.GPUShare != nil && *s.GPUShare < 1:
		return nearestShare(*s.GPUShare, r.Subject.Model, place)
	case s.GPUShare != nil || s.CPUExperts > 0:
		return place(&estimator.Split{GPULayers: estimator.AllLayers, CPUExperts: s.CPUExperts})
	}
	return place(nil)
}

// methods lists how the run may have speculated, the likeliest first.
func (r *Run) methods() []estimator.Speculation {
	if !r.Setup.Speculative {
		return []estimator.Speculation{estimator.NoSpeculation}
	}
	return []estimator.Speculation{cmp.Or(r.Setup.Speculate, estimator.MTP), estimator.DraftModel, estimator.NGram, estimator.NoSpeculation}
}

func (r *Run) workload() estimator.Workload {
	t := &r.Timing
	w := estimator.Workload{
		Name: "run", FixedContext: true, Reasoning: estimator.ThinkAlways,
		Cached: t.Cached, Prompt: max(t.Prompt, 1), Answer: max(t.Answer, 1),
	}
	const block = 256
	w.Context = max(r.Setup.Context, (t.Cached+t.Prompt+t.Answer+block-1)/block*block, w.Conversation())
	return w
}

func (r *Run) options(quant *catalog.Quant) estimator.Options {
	s := &r.Setup
	o := estimator.Options{
		Backend: s.Backend, Threads: s.Threads, CacheType: s.CacheType, NoFlashAttention: s.NoFlashAttention,
		MicroBatch: s.MicroBatch, FileSize: r.Subject.FileSize, DraftMax: s.DraftMax, SplitMode: s.SplitMode,
	}
	if s.GPUShare != nil && *s.GPUShare == 0 {
		o.Backend = catalog.CPUOnly
	}
	// A runtime that is built on another is forecast as that one, whose settings can all be given.
	o.Runtime = quant.Format.Runtime().ID
	if own := r.Program.Runtime.Facts(); own.Coefficients != "" && own.Loads(quant) {
		o.Runtime = own.ID
	}
	return o
}

// nearestShare finds the number of layers that puts such a share of the memory on the GPUs.
func nearestShare(share float64, model *catalog.Model, place func(*estimator.Split) (*estimator.Estimate, error)) (*estimator.Estimate, error) {
	excess := func(layers int) float64 {
		x, err := place(&estimator.Split{GPULayers: layers})
		if err != nil {
			return 0
		}
		gpu := float64(x.Memory.GPU.Total() - x.Memory.GPU.Overhead)
		return gpu/(gpu+float64(x.Memory.Host.Total()-x.Memory.Host.Overhead)) - share
	}
	layers := sort.Search(model.Depth(), func(layers int) bool { return excess(layers) >= 0 })
	if layers > 0 && math.Abs(excess(layers-1)) < math.Abs(excess(layers)) {
		layers--
	}
	return place(&estimator.Split{GPULayers: layers})
}

// fill takes from typed options whatever the runtime did not tell.
func fill(s *runtime.Setup, typed estimator.Options, context int) {
	s.Context, s.Backend, s.Threads = cmp.Or(s.Context, context), cmp.Or(s.Backend, typed.Backend), cmp.Or(s.Threads, typed.Threads)
	s.MicroBatch, s.CacheType = cmp.Or(s.MicroBatch, typed.MicroBatch), cmp.Or(s.CacheType, typed.CacheType, estimator.CacheF16)
	s.NoFlashAttention = s.NoFlashAttention || typed.NoFlashAttention
	if typed.SplitMode == estimator.ByTensor {
		s.SplitMode = typed.SplitMode
	}
	if typed.Speculate != "" && typed.Speculate != estimator.NoSpeculation {
		s.Speculative, s.Speculate, s.DraftMax = true, cmp.Or(s.Speculate, typed.Speculate), cmp.Or(s.DraftMax, typed.DraftMax)
	}
	if typed.Split != nil && s.GPULayers == nil {
		s.GPULayers, s.CPUExperts = &typed.Split.GPULayers, typed.Split.CPUExperts
	}
}
