package estimator

import (
	"cmp"

	"tokcast/catalog"
)

// Use is what a model takes of one memory, and what that memory can give.
type Use struct {
	// Weights includes the vision projector, where it is loaded.
	Weights, KV, State, Compute, Overhead catalog.Bytes
	Budget                                catalog.Bytes
}

// Total is all that the model takes.
func (u Use) Total() catalog.Bytes { return u.Weights + u.KV + u.State + u.Compute + u.Overhead }

// Fits reports whether the total is within the budget.
func (u Use) Fits() bool { return u.Total() <= u.Budget }

// margin is what a choice of ours leaves free for our own error, which is largest in
// the compute buffer. The shares are judgements.
func (u Use) margin() catalog.Bytes {
	return max(256*catalog.MiB, u.Weights/66+u.Compute/3)
}

// demand is the memory that a context needs, whatever the quantization.
type demand struct {
	// kv and state hold one layer of each of the layout's groups.
	kv, state           []catalog.Bytes
	kvTotal, stateTotal catalog.Bytes
	// The parts of the compute buffer.
	activations, mask, scores, unpacked, hiddenCopy catalog.Bytes
	projector                                       catalog.Bytes
	// checkpoint is the part of one conversation's cache and state that cannot be rolled back.
	checkpoint catalog.Bytes
}

const (
	// cellBlock is the multiple to which llama.cpp rounds a cache.
	cellBlock = 256
	// hostOverhead is the runtime's own code and tokenizer: an assumption.
	hostOverhead = 200 * catalog.MiB
	// usualProjector is assumed where a model's own is unknown: most are a
	// vision transformer of 400 million weights with an adapter.
	usualProjector = 450e6
	// projectorCompute is assumed for encoding one picture.
	projectorCompute = 400 * catalog.MiB
)

func wholeBlocks(cells int) int { return (cells + cellBlock - 1) / cellBlock * cellBlock }

// sizeContext fills in the demand of the job's context.
func (j *job) sizeContext() {
	l, d := j.layout, &j.demand
	cells, batch := wholeBlocks(j.context), min(j.microBatch, wholeBlocks(j.context))
	*d = demand{kv: d.kv[:0], state: d.state[:0]}
	for g, count := range l.first(l.depth) {
		a := &l.layers[l.groups[g].kind].Attention
		held := j.cellsHeld(a, cells, batch)
		var kv catalog.Bytes
		if !a.Borrowed {
			kv = catalog.Bytes(l.groups[g].passes * float64(held) * (float64(a.EntryWidth())*j.cacheBytes + float64(a.IndexDim)*2))
		}
		state := catalog.Bytes(l.groups[g].passes) * catalog.Bytes(4*a.State*j.options.Parallel)
		d.kv, d.state = append(d.kv, kv), append(d.state, state)
		d.kvTotal, d.stateTotal = d.kvTotal+count*kv, d.stateTotal+count*state
		d.checkpoint += count * state / catalog.Bytes(j.options.Parallel)
		if a.Window > 0 && held > 0 {
			d.checkpoint += count * kv.Times(float64(min(a.Window, j.context/j.options.Parallel))/float64(held))
		}
		d.scores = max(d.scores, catalog.Bytes(min(4*float64(a.Heads)*float64(held)*float64(batch), 1e17)))
		d.unpacked = max(d.unpacked, catalog.Bytes(2*held*a.EntryWidth()))
	}
	d.hiddenCopy = catalog.Bytes(4 * batch * l.hidden)
	d.activations = 3*catalog.Bytes(4*batch*l.feedForward) + 3*d.hiddenCopy
	d.mask = catalog.Bytes(2 * cells * batch)
	if (j.options.Vision || j.engine.LoadsProjector) && j.model.Vision {
		d.projector = projectorSize(j.model)
	}
}

func projectorSize(model *catalog.Model) catalog.Bytes {
	return 2 * catalog.Bytes(cmp.Or(model.VisionParams, usualProjector))
}

// cellsHeld follows llama-kv-cache-iswa.cpp, with one cache for all conversations.
func (j *job) cellsHeld(a *catalog.Attention, cells, batch int) int {
	switch {
	case a.Kind == catalog.NoAttention || a.Kind == catalog.Recurrent:
		return 0
	case a.Window == 0:
		return cells
	}
	held := wholeBlocks(min(cells, a.Window*j.options.Parallel+batch))
	if a.Compress > 0 {
		held += cells / a.Compress
	}
	return held
}

// scratch is the compute buffer of one device. Its parts are not all alive at
// once, so the largest sets the size.
func (j *job) scratch(backend catalog.Backend) catalog.Bytes {
	d := &j.demand
	switch {
	case j.options.NoFlashAttention:
		return max(d.activations, d.scores+4*d.hiddenCopy) + 2*d.mask
	case j.cacheBytes < 2 && (backend == catalog.CUDA || backend == catalog.ROCm):
		// These backends unpack a layer's cache for a prompt.
		return max(d.activations, d.unpacked+4*d.hiddenCopy) + d.mask
	}
	return d.activations + d.mask
}

// held is the part of the layers that stays in RAM.
type held struct{ dense, experts, kv, state catalog.Bytes }

// heldInRAM sums the first layers, and the experts of the first expertLayers.
func (j *job) heldInRAM(f *file, layers, expertLayers int) (h held) {
	if layers > 0 {
		for g, count := range j.layout.first(layers) {
			h.dense += count * f.groups[g].dense
			h.kv += count * j.demand.kv[g]
			h.state += count * j.demand.state[g]
		}
	}
	if n := max(layers, expertLayers); n > 0 {
		for g, count := range j.layout.first(n) {
			h.experts += count * f.groups[g].experts
		}
	}
	return h
}

// allocate works out the memory of a plan whose pool and split are set.
func (j *job) allocate(f *file, p *plan) {
	d := &j.demand
	p.held = j.heldInRAM(f, j.hostLayers(p.split), p.split.CPUExperts)
	p.saved = j.saved(j.checkpoints(), 0)
	p.gpu, p.host = Use{}, Use{
		Weights: f.input + p.held.dense + p.held.experts, KV: p.held.kv, State: p.held.state,
		Compute: d.mask + 2*d.hiddenCopy, Overhead: hostOverhead + p.saved.Total, Budget: j.hostBudget,
	}
	if p.split.GPULayers == 0 {
		p.host.Weights += f.output - f.duplicate
	}
	seeing := &p.gpu
	if p.pool == nil {
		p.host.Compute, seeing = j.scratch(catalog.CPUOnly), &p.host
	} else {
		j.allocateGPU(f, p)
	}
	if d.projector > 0 {
		seeing.Weights += d.projector
		seeing.Compute += projectorCompute
	}
	if j.choice.method.on() {
		j.addDrafter(f, p, seeing)
	}
	if p.pool != nil && p.pool.unified {
		p.host.Budget = max(p.host.Budget-max(p.gpu.Total()-p.pool.carveOut, 0), 0)
	}
}

func (j *job) allocateGPU(f *file, p *plan) {
	d := &j.demand
	p.gpu = Use{
		Weights: f.layers.dense + f.layers.experts - p.held.dense - p.held.experts,
		KV:      d.kvTotal - p.held.kv, State: d.stateTotal - p.held.state,
		Compute: j.scratch(p.pool.backend), Overhead: p.pool.overhead, Budget: p.pool.budget,
	}
	if p.split.GPULayers > 0 {
		p.gpu.Weights += f.output
	}
	cards := catalog.Bytes(len(p.pool.cards))
	switch {
	case p.spills():
		// Weights in RAM pass through the buffer for a prompt.
		p.gpu.Compute = cards*p.gpu.Compute + f.largest
	case p.pool.tensor:
		p.gpu.Compute *= cards
	case cards > 1:
		// A pipeline keeps four copies of its inputs on each card.
		p.gpu.Compute = cards * (p.gpu.Compute + 3*d.mask + 3*d.hiddenCopy)
	case p.pool.backend == catalog.Metal:
		// Metal maps the whole file as one buffer.
		p.gpu.Weights, p.host.Weights = f.tensors(), 0
	}
}
