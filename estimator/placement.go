package estimator

import (
	"slices"
	"sort"
)

// Fit says where a model runs.
type Fit string

// Offload is partly on the GPU and partly in RAM.
const (
	OnGPU   Fit = "gpu"
	Offload Fit = "offload"
	OnCPU   Fit = "cpu"
	NoFit   Fit = "no"
)

// plan is one way to place a model, with its memory and speed.
type plan struct {
	// pool is nil for the CPU alone.
	pool      *pool
	split     Split
	held      held
	gpu, host Use
	saved     Saved
	// cramped says that a choice of ours would leave too little to spare: on a GPU, or anywhere.
	crampedGPU, cramped bool
	// The times of the prompt, and of one token of the answer.
	prefill, step float64
}

func (p *plan) spills() bool { return p.held.dense+p.held.experts > 0 }

func (p *plan) fits() bool { return p.gpu.Fits() && p.host.Fits() && !p.cramped }

func (p *plan) fit() Fit {
	switch {
	case !p.fits():
		return NoFit
	case p.split.GPULayers == 0:
		return OnCPU
	case p.spills():
		return Offload
	}
	return OnGPU
}

func (j *job) allLayers() int { return j.layout.depth + 1 + j.file.mtpLayers() }

func (j *job) hostLayers(s Split) int { return min(j.allLayers()-s.GPULayers, j.layout.depth) }

func (j *job) lay(f *file, p *plan, on *pool, split Split) {
	p.pool, p.split, p.prefill, p.step = on, split, 0, 0
	j.allocate(f, p)
	chosen := j.options.Split == nil
	p.crampedGPU = chosen && on != nil && (p.gpu.Total()+j.marginOn(p.gpu, p) > p.gpu.Budget || (len(on.cards) > 1 && !j.leavesRoom(p, j.deal(f, p, false))))
	p.cramped = p.crampedGPU || (chosen && p.host.Total()+p.host.margin() > p.host.Budget)
}

// place finds the fastest plan that fits. Where none does, it leaves the plainest
// one, untimed, to show what is lacking.
func (j *job) place(f *file, best *plan) {
	pools, whole := j.pools(), Split{GPULayers: j.allLayers()}
	if j.options.Split != nil || !j.engine.Splits || len(pools) == 0 {
		j.placeAsGiven(f, best, pools)
		return
	}
	best.step = 0
	var p plan
	for _, on := range pools {
		if best.step > 0 && !best.spills() && !on.tensor && on.addsNothingTo(best.pool) {
			continue
		}
		j.lay(f, &p, on, whole)
		if !j.consider(f, &p, best) && !on.tensor && p.gpu.Weights+p.gpu.KV <= on.budget+j.hostBudget {
			j.spill(f, on, best)
		}
	}
	if !j.choice.tensor && (best.step == 0 || j.cpuCeiling(f) < j.turn(best)) {
		j.lay(f, &p, nil, Split{})
		j.consider(f, &p, best)
	}
	if best.step == 0 {
		j.lay(f, best, pools[len(pools)-1], whole)
	}
}

func (j *job) pools() []*pool {
	if j.choice.tensor {
		return j.engine.tensorPools
	}
	return j.engine.pools
}

func (j *job) placeAsGiven(f *file, p *plan, pools []*pool) {
	split := Split{GPULayers: j.allLayers()}
	if given := j.options.Split; given != nil && j.engine.Splits {
		split = Split{min(given.GPULayers, j.allLayers()), min(given.CPUExperts, j.layout.depth)}
	}
	if j.layout.graph.ExpertLayers == 0 {
		split.CPUExperts = 0
	}
	if len(pools) == 0 {
		j.lay(f, p, nil, Split{})
	} else {
		j.lay(f, p, pools[len(pools)-1], split)
	}
	if p.fits() || j.options.Split != nil {
		j.time(f, p)
	}
}

// spill tries the least that must stay in RAM: experts first, else whole layers.
func (j *job) spill(f *file, on *pool, best *plan) {
	var p plan
	depth := j.layout.depth
	least := func(from, to int, split func(int) Split) Split {
		return split(from + sort.Search(to-from, func(i int) bool {
			j.lay(f, &p, on, split(from+i))
			return !p.crampedGPU
		}))
	}
	experts := f.layers.experts > 0 && j.engine.Experts
	if experts {
		j.lay(f, &p, on, least(1, depth, func(n int) Split { return Split{j.allLayers(), n} }))
		if j.consider(f, &p, best) {
			return // experts are the bytes that a token reads least
		}
	}
	j.lay(f, &p, on, least(1, depth, func(n int) Split { return Split{GPULayers: j.allLayers() - n} }))
	j.consider(f, &p, best)
	if experts {
		j.lay(f, &p, on, least(1, depth, func(n int) Split { return Split{j.allLayers() - n, depth} }))
		j.consider(f, &p, best)
	}
}

// consider keeps the plan if it fits and beats the best, and reports whether it fits.
func (j *job) consider(f *file, p, best *plan) bool {
	if !p.fits() {
		return false
	}
	j.time(f, p)
	if best.step == 0 || j.turn(p) < j.turn(best) {
		*best = *p
	}
	return true
}

// turn is a plan's time from the request to the end of the answer.
func (j *job) turn(p *plan) float64 { return p.prefill + float64(j.workload.Answer)*p.step }

// cpuCeiling is the least time that the CPU alone could take for the answer.
func (j *job) cpuCeiling(f *file) float64 {
	w := &f.weights
	return float64(j.workload.Answer) * (w.Dense.Bytes + w.Experts.Bytes + w.Output.Bytes) / j.cpu.Bandwidth
}

// largestContext is the longest context, up to the model's own, at which the
// file still fits: anyhow, or wholly on the GPU.
func (j *job) largestContext(f *file, onGPU bool) int {
	trial := *j
	trial.demand = demand{}
	limit := min(j.model.MaxContext*j.options.Parallel, maxTokens)
	blocks := sort.Search(wholeBlocks(limit)/cellBlock, func(i int) bool {
		trial.setContext((i + 1) * cellBlock)
		var p plan
		if pools := j.pools(); onGPU && len(pools) > 0 {
			return !slices.ContainsFunc(pools, func(on *pool) bool {
				trial.lay(f, &p, on, Split{GPULayers: j.allLayers()})
				return p.fits()
			})
		}
		trial.place(f, &p)
		return p.fit() == NoFit || (onGPU && p.fit() != OnGPU)
	})
	return min(blocks*cellBlock, limit)
}
