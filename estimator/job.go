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

	// choice is what is typed or tuned for the file, and untuned how many of the tuner's last steps are left out.
	choice  choice
	untuned int
	// drafter is nil until a draft model is needed.
	drafter *job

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
	j := &job{Estimator: e, model: model, layout: layoutOf(model), hostBudget: e.machine.RAM.Budget().Value}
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
	j.context, j.microBatch = context, cmp.Or(j.choice.microBatch, j.engine.MicroBatch(0, 0))
	j.sizeContext()
	j.setMicroBatch()
}

// setMicroBatch follows a runtime whose default depends on the room that the file leaves.
func (j *job) setMicroBatch() {
	filled := 0.0
	if pools := j.engine.pools; len(pools) > 0 {
		filled = float64(j.file.size+j.demand.kvTotal) / float64(max(pools[len(pools)-1].budget, 1))
	}
	if tokens := cmp.Or(j.choice.microBatch, j.engine.MicroBatch(j.context, filled)); tokens != j.microBatch {
		j.microBatch = tokens
		j.sizeContext()
	}
}

// selectFile prepares for a file, whose runtime may have its own micro-batch.
func (j *job) selectFile(f *file) {
	engine := j.engineOr(f.quant)
	if engine != j.engine {
		j.engine, j.choice = engine, choice{}
	}
	j.file = f
	j.choose(j.typedChoice(f))
}

func (j *job) choose(c choice) {
	resized := c.cache != j.choice.cache
	if j.choice, j.cacheBytes = c, cacheBytes[c.cache]; resized {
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
		r.GPUs, r.Cards, r.Tensor = p.pool.stages, len(p.pool.cards), p.pool.tensor && !p.spills()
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

// time fills in the plan's times.
func (j *job) time(f *file, p *plan) {
	run := j.run(f, p)
	p.prefill, p.step = j.readTime(&run, &j.prompt, j.workload.Prompt), j.tokenTime(&run, p, &j.answer)
}

// readTime has parallel conversations read their prompts together.
func (j *job) readTime(run *speed.Run, attention *speed.AttentionWork, tokens int) float64 {
	cost := run.Prefill(attention, tokens*j.options.Parallel)
	return cost.Total() * j.draftersReading()
}

func (j *job) tokenTime(run *speed.Run, p *plan, attention *speed.AttentionWork) float64 {
	cost := run.Decode(attention, j.options.Parallel)
	if !j.choice.method.on() {
		return cost.Total()
	}
	draft := j.draft(run, p, attention, j.choice.drafted)
	return run.Speculate(&draft, attention, j.options.Parallel, cost.Total())
}
