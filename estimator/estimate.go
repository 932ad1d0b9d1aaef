package estimator

import (
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// Range is a forecast with the bounds that four measurements in five fall within.
type Range[T ~float64] struct {
	Value T `json:"value"`
	Low   T `json:"low"`
	High  T `json:"high"`
}

// Estimate is the whole forecast for a model in one quantization.
type Estimate struct {
	Summary
	// Machine, Workload and Options are what it is for. The options name the
	// runtime, backend, micro-batch and split that were chosen.
	Machine  catalog.Machine
	Workload Workload
	Options  Options
	Memory   Memory
	// HostLayers counts the layers that stay in RAM whole.
	HostLayers int
	// Queued counts the conversations that take turns with this one, under a runtime that gives the model one slot.
	Queued int
	// MaxContext is the longest context that fits wholly on the GPU if this one
	// does, and otherwise in any placement. MaxGPUContext is always wholly on the GPU.
	MaxContext, MaxGPUContext int
	// Gains has what the tuner chose.
	Gains []Gain
	// Draft is the small model that drafts, if one does.
	Draft *catalog.Download
	// Timing is nil where nothing fits and no split was given.
	Timing *Timing
	// Assumptions says what was taken on trust, and Warnings what may go wrong.
	Assumptions, Warnings []string

	// Timer times the model as it is placed, at any depth and batch. It serves
	// calibration, fitting and simulation.
	Timer Timer
}

// Memory is where a model's bytes go.
type Memory struct {
	// GPU sums the Cards. On unified memory it is the part that the GPU holds,
	// and the budget of Host is what that leaves.
	GPU, Host Use
	Cards     []CardUse
	Unified   bool
	// Saved is a part of the Overhead of Host.
	Saved Saved
}

// Estimate forecasts a model. A nil quant means the recommended one, or with a
// FileSize the nearest to that size.
func (e *Estimator) Estimate(model *catalog.Model, quant *catalog.Quant) (*Estimate, error) {
	if quant != nil && !e.Runs(quant) {
		return nil, e.cannotRun(quant)
	}
	j := e.newJob(model)
	if quant == nil {
		quant = j.defaultQuant()
	}
	f := j.fileFor(quant)
	if j.selectFile(f); e.options.SplitMode == ByTensor && !j.choice.tensor {
		return nil, fmt.Errorf("%s is not known to split %s by tensor; split it by layer", j.engine.Title, model.Name)
	}
	if err := j.cannotSpeculate(f); err != nil {
		return nil, err
	}
	return j.estimate(f), nil
}

// Summarize is the short form of Estimate, at a fraction of its cost.
func (e *Estimator) Summarize(model *catalog.Model, quant *catalog.Quant) Summary {
	s := Summary{Model: model, Quant: quant, Fit: NoFit}
	if e.Runs(quant) {
		j := e.newJob(model)
		j.summarize(j.fileFor(quant), new(plan), &s)
	}
	return s
}

func (e *Estimator) cannotRun(quant *catalog.Quant) error {
	chosen := e.engines[0]
	if own := quant.Format.Runtime(); own.Needs != "" {
		return fmt.Errorf("%s needs %s on %s; use a %s quantization such as %s", quant.Name, own.Title, own.Needs, chosen.Format.Title(), chosen.Format.Usual().Name)
	}
	return fmt.Errorf("%s cannot load %s; use %s, or another runtime", chosen.Title, quant.Name, chosen.Format.Usual().Name)
}

func (j *job) estimate(f *file) *Estimate {
	var p plan
	x := &Estimate{Machine: j.machine, Workload: j.workload, Options: j.options}
	j.summarize(f, &p, &x.Summary)
	x.Workload.Context = j.context
	x.Options.Runtime, x.Options.Backend = j.engine.ID, catalog.CPUOnly
	x.Options.MicroBatch, x.Options.Split = j.microBatch, &Split{p.split.GPULayers, p.split.CPUExperts}
	x.Options.CacheType, x.Options.Speculate, x.Options.DraftMax, x.Options.SplitMode = j.choice.cache, j.choice.method, j.choice.drafted, ByLayer
	if j.choice.tensor {
		x.Options.SplitMode = ByTensor
	}
	if j.choice.method == DraftModel {
		x.Options.Drafter, x.Draft = j.draftJob().model, j.draftJob().file.download
	}
	x.Gains = j.gains(f, &x.Summary)
	x.Options.Vision, x.HostLayers, x.Queued = j.demand.projector > 0, j.hostLayers(p.split), j.queued
	x.Memory = Memory{GPU: p.gpu, Host: p.host, Cards: j.spreadOverCards(f, &p), Saved: p.saved}
	if p.pool != nil {
		x.Options.Backend, x.Memory.Unified = p.pool.backend, p.pool.unified
	}
	x.MaxGPUContext = j.largestContext(f, true)
	x.MaxContext = x.MaxGPUContext
	if x.Fit != OnGPU {
		x.MaxContext = j.largestContext(f, false)
	}
	x.Timer = Timer{Run: j.run(f, &p), Layers: j.layout.layers}
	if p.step > 0 {
		x.Timing = j.timing(f, &p, &x.Summary)
	}
	x.Assumptions, x.Warnings = j.assumptions(f, &p, &x.Summary), j.warnings(f, &p)
	if x.Timing != nil && x.Timing.Narrowest != "" {
		x.Assumptions = slices.Insert(x.Assumptions, 0, x.Timing.Narrowest)
	}
	return x
}

// Point is a forecast with so many tokens in the context.
type Point struct {
	Tokens int
	Fit    Fit
	// Decode is the speed at that depth, and TTFT the wait for a prompt that long.
	Decode Range[TokensPerSecond]
	TTFT   Range[Seconds]
}

// Curve forecasts ever longer prompts, for as long as the model takes them and
// they fit. Each is placed afresh, as a turn of the workload at that depth would be.
func (e *Estimator) Curve(model *catalog.Model, quant *catalog.Quant) []Point {
	const shortest = 512
	var points []Point
	j := new(*e).newJob(model)
	f, trial := j.fileFor(quant), j.Estimator
	longest := min(model.MaxContext, maxTokens/j.options.Parallel)
	for tokens := shortest; tokens/2 < longest; tokens *= 2 {
		tokens := max(min(tokens, longest), 2)
		context, answer := tokens*j.options.Parallel, min(e.workload.Answer, tokens/2)
		prompt := min(e.workload.Prompt, tokens-answer)
		trial.workload = Workload{Context: context, Cached: tokens - prompt - answer, Prompt: prompt, Answer: answer}
		j.start()
		var p plan
		var s Summary
		j.summarize(f, &p, &s)
		if s.Fit == NoFit {
			break
		}
		trial.workload = Workload{Context: context, Prompt: tokens - 1, Answer: 1}
		chosen := j.choice
		j.start()
		j.selectFile(f)
		j.choose(chosen)
		j.time(f, &p)
		j.wait(f, &p, &s, false)
		timing := j.timing(f, &p, &s)
		points = append(points, Point{tokens, s.Fit, timing.Decode, timing.TTFT})
	}
	return points
}

// Timer gives the cost of a step or a prompt, for a model as it is placed.
type Timer = speed.Timer
