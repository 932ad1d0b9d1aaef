package estimator

import (
	"cmp"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// job is a model under an estimator's workload: all that its quantizations share.
type job struct {
	*Estimator
	model  *catalog.Model
	layout *layout
	// engine runs the file that is selected.
	engine     *engine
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

func (e *Estimator) newJob() *job {
	return &job{Estimator: e, cacheBytes: cacheBytes[e.options.CacheType], hostBudget: e.machine.RAM.Budget().Value}
}

// start prepares the job for another model, and keeps its buffers.
func (j *job) start(model *catalog.Model) {
	w, parallel := &j.workload, j.options.Parallel
	j.model, j.layout, j.engine = model, layoutOf(model), j.engines[0]
	j.setContext(w.contextFor(model, parallel))
	j.thinking = 0
	if model.Reasoning {
		j.thinking = min(w.Thinking, j.context/parallel-w.Conversation())
	}
	layers, depth := j.layout.layers, w.Cached+w.Prompt
	j.prompt, j.firstTurn = speed.AttentionWorkOf(layers, w.Cached, w.Prompt), speed.AttentionWorkOf(layers, 0, depth)
	j.answer, j.thought = speed.AttentionWorkOf(layers, depth, w.Answer), speed.AttentionWorkOf(layers, depth, j.thinking+w.Answer)
}

func (j *job) setContext(context int) {
	j.context, j.microBatch = context, j.options.microBatch(j.engine.RuntimeFacts, context/j.options.Parallel)
	j.sizeContext()
}

// selectFile prepares for a file, whose runtime may have its own micro-batch.
func (j *job) selectFile(f *file) {
	if engine := cmp.Or(j.engineFor(f.quant), j.engines[0]); engine != j.engine {
		j.engine = engine
		j.setContext(j.context)
	}
}

func (j *job) run(f *file, p *plan) speed.Run {
	r := speed.Run{
		Graph: &j.layout.graph, Weights: &f.weights, CPU: j.cpu, Corrections: j.cpuCorrections,
		FlashAttention: !j.options.NoFlashAttention, CacheBytes: j.cacheBytes, MicroBatch: j.microBatch,
		HostLayers: float64(j.hostLayers(p.split)) / float64(j.layout.depth),
	}
	if p.pool != nil {
		r.GPUs, r.Cards, r.Corrections = p.pool.stages, len(p.pool.cards), p.pool.corrections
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
