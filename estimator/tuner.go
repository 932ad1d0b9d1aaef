package estimator

import (
	"cmp"
	"slices"

	"tokcast/catalog"
)

// choice is the settings that the tuner may choose.
type choice struct {
	cache CacheType
	// microBatch is 0 for the runtime's default.
	microBatch int
	tensor     bool
	method     Speculation
	drafted    int
}

// typedChoice has the runtime's defaults where nothing is typed, or where the file cannot take what is.
func (j *job) typedChoice(f *file) choice {
	o := &j.options
	c := choice{cache: cmp.Or(o.CacheType, CacheF16), microBatch: o.MicroBatch, tensor: o.SplitMode == ByTensor && j.splitsByTensor(), method: NoSpeculation}
	if o.NoFlashAttention { // llama.cpp would refuse to start, and Ollama does the same as this
		c.cache = CacheF16
	}
	if o.Speculate.on() && j.cannotSpeculate(f) == nil {
		c.method, c.drafted = o.Speculate, cmp.Or(o.DraftMax, methods[o.Speculate].usualTokens)
	}
	return c
}

func (j *job) splitsByTensor() bool {
	return len(j.engine.tensorPools) > 0 && j.model.Architecture != "" && !slices.Contains(j.engine.NoTensorSplit, j.model.Architecture)
}

// Setting names what a step of the tuner chooses.
type Setting int

// The tuner's steps, in their order.
const (
	TunedCache Setting = iota
	TunedSplitMode
	TunedMicroBatch
	TunedSpeculation
	tunerSteps
)

// The least gains that are worth a setting. They are judgements: an 8-bit cache costs a little
// quality, and a tensor split is experimental and depends on slots that we cannot see.
const leastGain, leastCacheGain, leastTensorGain = 1.04, 1.1, 1.2

// tune takes each setting in turn where it is a safe gain over the plan so far.
func (j *job) tune(f *file, best *plan) {
	if f.size > j.room(j.engine) {
		return
	}
	steps := [tunerSteps]func(*job, *file, *plan){(*job).tuneCache, (*job).tuneSplitMode, (*job).tuneMicroBatch, (*job).tuneSpeculation}
	for _, step := range steps[:len(steps)-j.untuned] {
		step(j, f, best)
	}
}

// try keeps a choice if it makes the file fit, or gains so many times and slows no turn.
func (j *job) try(f *file, best *plan, gain float64, change func(*choice), safe func(*plan) bool) bool {
	before, c := j.choice, j.choice
	var worth float64
	if best.step > 0 {
		worth = j.effort(f, best) / gain
	}
	change(&c)
	j.choose(c)
	var p plan
	j.place(f, &p)
	thinking := float64(j.thinking) * (p.step - best.step)
	const slack = 0.995 // since the tokens of thinking lie deeper
	better := p.step > 0 && (best.step == 0 || (j.turn(&p)+max(thinking, 0) <= slack*j.turn(best) && j.effort(f, &p) <= worth))
	if better && (safe == nil || safe(&p)) {
		*best = p
		return true
	}
	j.choose(before)
	return false
}

// effort is a turn's time with its share of the first turn, where the work minds that.
func (j *job) effort(f *file, p *plan) float64 {
	const turns = 8
	if j.workload.Goal.FirstTurn == 0 {
		return j.turn(p)
	}
	run := j.run(f, p)
	return j.turn(p) + j.readTime(&run, &j.firstTurn, j.workload.Cached+j.workload.Prompt)/turns
}

func (j *job) tuneCache(f *file, best *plan) {
	if j.options.CacheType != "" || !j.engine.Tunable || j.options.NoFlashAttention || j.choice.tensor {
		return
	}
	const noticeable = 0.05
	w := &f.weights
	crowds := (best.step == 0 || best.spills()) && float64(j.demand.kvTotal) > noticeable*float64(f.size)
	weighs := j.answer.Elements*j.cacheBytes > 4*noticeable*(w.Dense.Bytes+w.Experts.Bytes+w.Output.Bytes)
	if !crowds && !weighs {
		return
	}
	before, spilled := 0.0, best.step > 0 && best.spills()
	if best.step > 0 {
		before = j.effort(f, best)
	}
	j.try(f, best, 1, func(c *choice) { c.cache = CacheQ8 }, func(p *plan) bool {
		return before == 0 || (spilled && !p.spills()) || leastCacheGain*j.effort(f, p) <= before
	})
}

// tuneSplitMode keeps to CUDA, since the one other backend that was measured lost by it.
func (j *job) tuneSplitMode(f *file, best *plan) {
	if j.options.SplitMode == "" && best.step > 0 && j.splitsByTensor() && j.choice.cache == CacheF16 && !j.options.NoFlashAttention && j.engine.tensorPools[0].backend == catalog.CUDA {
		j.try(f, best, leastTensorGain, func(c *choice) { c.tensor = true }, nil)
	}
}

// tuneMicroBatch helps where each micro-batch copies weights from RAM, or spreads its tokens thinly over experts.
func (j *job) tuneMicroBatch(f *file, best *plan) {
	if j.options.MicroBatch > 0 || !j.engine.Tunable || best.step == 0 || best.pool == nil || (!best.spills() && f.layers.experts == 0) {
		return
	}
	for tokens := 2048; tokens > j.microBatch; tokens /= 2 {
		if j.workload.Prompt > tokens/2 && j.try(f, best, leastGain, func(c *choice) { c.microBatch = tokens }, nil) {
			return
		}
	}
}

// tuneSpeculation takes only a model's own head, the one method whose range is ever clear of a loss.
func (j *job) tuneSpeculation(f *file, best *plan) {
	open := j.options.Speculate == "" && j.options.Parallel == 1 && j.queued == 0 && j.hasHead(f)
	if best.step == 0 || !open {
		return
	}
	run, plain := j.run(f, best), best.step
	j.choice.method = MTP
	tokens, least := 0, plain
	for n := 2; n <= 4; n++ {
		const clearly = 0.97 // a longer draft takes more memory, and loses more on hard text
		draft := j.draft(&run, best, &j.answer, cmp.Or(j.options.DraftMax, n))
		if took := run.Speculate(&draft, &j.answer, 1, plain); took < clearly*least {
			tokens, least = draft.Tokens, took
		}
	}
	worthTrying := least*j.draftMargin(best) < plain
	if j.choice.method = NoSpeculation; worthTrying {
		j.try(f, best, leastGain, func(c *choice) { c.method, c.drafted = MTP, tokens }, func(p *plan) bool { return p.step*j.draftMargin(p) < plain })
	}
}

// Gain is what one of the tuner's choices brings, on top of those before it.
type Gain struct {
	Setting       Setting
	Before, After Pace
}

// Pace is how a plan runs. Its times are 0 where it does not fit.
type Pace struct {
	Fit             Fit
	Decode          TokensPerSecond
	TTFT, FirstTurn Seconds
}

// gains goes through the tuner's steps again, with the thinking of the final plan.
func (j *job) gains(f *file, final *Summary) (all []Gain) {
	if !j.options.Tune || j.choice == j.typedChoice(f) {
		return nil
	}
	fixed := *j.Estimator
	if fixed.workload.Reasoning = ThinkAlways; final.ThinkingOff {
		fixed.workload.Reasoning = ThinkNever
	}
	trial := *j
	trial.Estimator, trial.demand, trial.engine = &fixed, demand{}, nil
	var last Pace
	var chosen choice
	for done := range tunerSteps + 1 {
		var p plan
		var s Summary
		trial.untuned = int(tunerSteps - done)
		trial.summarize(f, &p, &s)
		now := Pace{Fit: s.Fit, Decode: s.Decode, TTFT: s.TTFT}
		if run := trial.run(f, &p); p.step > 0 {
			now.FirstTurn = Seconds(trial.readTime(&run, &trial.firstTurn, j.workload.Cached+j.workload.Prompt) + p.step)
		}
		if done > 0 && trial.choice != chosen {
			all = append(all, Gain{done - 1, last, now})
		}
		last, chosen = now, trial.choice
	}
	return all
}
