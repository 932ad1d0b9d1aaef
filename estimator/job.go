package estimator

import (
	"cmp"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// job is a model under an estimator's workload: all that its quantizations share.
type job struct {
	*Estimator
	model  *catalog.Model
	layout *layout
	// engine runs the file that is selected.
	engine *engine
	file   *file
	// queued is how many other conversations a runtime with one slot serves first.
	queued     int
	cacheBytes float64
	hostBudget catalog.Bytes

	context, microBatch int
	demand              demand
	// thinking is how many tokens the model thinks for, if it does.
	thinking int
	// The attention of the prompt, of the prompt with no cache, of the answer, and
	// of thinking and answer together.
	prompt, firstTurn, answer, thought speed.AttentionWork
}

// newJob starts a job for a model.
func (e *Estimator) newJob(model *catalog.Model) *job {
	j := &job{Estimator: e, model: model, layout: layoutOf(model), cacheBytes: cacheBytes[e.options.CacheType], hostBudget: e.machine.RAM.Budget().Value}
	if parallel := e.options.Parallel; parallel > 1 && slices.Contains(e.engines[0].OneSlot, model.Architecture) {
		j.Estimator, j.queued = new(*e), parallel-1
		j.options.Parallel, j.workload.Context = 1, e.workload.Context/parallel
	}
	j.start()
	return j
}

// start works out what follows from the workload. A file is selected next.
func (j *job) start() {
	model, w, parallel := j.model, &j.workload, j.options.Parallel
	j.engine, j.file, j.context = nil, nil, w.contextFor(model, parallel)
	j.thinking = 0
	if model.Reasoning {
		j.thinking = min(w.Thinking, j.context/parallel-w.Conversation())
	}
	layers, depth := j.layout.layers, w.Cached+w.Prompt
	j.prompt, j.firstTurn = speed.AttentionWorkOf(layers, w.Cached, w.Prompt), speed.AttentionWorkOf(layers, 0, depth)
	j.answer, j.thought = speed.AttentionWorkOf(layers, depth, w.Answer), speed.AttentionWorkOf(layers, depth, j.thinking+w.Answer)
}

func (j *job) setContext(context int) {
	j.context, j.microBatch = context, cmp.Or(j.options.MicroBatch, j.engine.MicroBatch(0, 0))
	j.sizeContext()
	j.setMicroBatch()
}

// setMicroBatch follows a runtime whose default depends on the room that the file leaves.
func (j *job) setMicroBatch() {
	filled := 0.0
	if pools := j.engine.pools; len(pools) > 0 {
		filled = float64(j.file.size+j.demand.kvTotal) / float64(max(pools[len(pools)-1].budget, 1))
	}
	if tokens := cmp.Or(j.options.MicroBatch, j.engine.MicroBatch(j.context, filled)); tokens != j.microBatch {
		j.microBatch = tokens
		j.sizeContext()
	}
}

// selectFile prepares for a file, whose runtime may have its own micro-batch.
func (j *job) selectFile(f *file) {
	j.file = f
	if engine := j.engineOr(f.quant); engine != j.engine {
		j.engine = engine
		j.setContext(j.context)
	} else {
		j.setMicroBatch()
	}
}

func (j *job) run(f *file, p *plan) speed.Run {
	r := speed.Run{
		Graph: &j.layout.graph, Weights: &f.weights, CPU: j.cpu,
		FlashAttention: !j.options.NoFlashAttention, CacheBytes: j.cacheBytes, MicroBatch: j.microBatch,
		HostLayers: float64(j.hostLayers(p.split)) / float64(j.layout.depth),
	}
	if p.pool != nil {
		r.GPUs, r.Cards = p.pool.stages, len(p.pool.cards)
	}
	if c := j.engine.correction; c != nil {
		r.Quirks = c.Quirks(subjectOf(j.model, f.quant, p.fit(), j.engine.RuntimeFacts))
	}
	if p.held.experts > 0 {
		r.HostExperts = min(float64(p.held.experts)/float64(f.layers.experts), 1)
	}
	if p.split.GPULayers == 0 {
		r.HostOutput = 1
	}
	return r
}

// time fills in the plan's times. Parallel conversations read their prompts together.
func (j *job) time(f *file, p *plan) {
	run := j.run(f, p)
	prefill := run.Prefill(&j.prompt, j.workload.Prompt*j.options.Parallel)
	step := run.Decode(&j.answer, j.options.Parallel)
	p.prefill, p.step = prefill.Total(), step.Total()
}
