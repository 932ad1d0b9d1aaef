package report

import (
	"fmt"

	"tokcast/catalog"
	"tokcast/estimator"
)

// change is one thing that a user could do differently.
type change struct {
	text     string
	quant    *catalog.Quant
	workload estimator.Workload
	options  estimator.Options
}

// Tips says what would make a model fit or run faster. Each tip is a forecast of
// its own, and is given only where it gains a tenth or more.
func Tips(e *estimator.Estimator, x *estimator.Estimate) (tips []string) {
	for _, c := range changes(e, x) {
		other, err := estimator.New(x.Machine, c.workload, c.options)
		if err != nil {
			continue
		}
		if y, err := other.Estimate(x.Model, c.quant); err == nil && gain(x, y) != "" && (y.Obtainable() || y.Quant == x.Quant) {
			tips = append(tips, c.text+": "+gain(x, y)+".")
		}
	}
	if gpu := x.Memory.GPU; x.Fit == estimator.Offload && !x.Memory.Unified {
		host := x.Memory.Host
		tips = append(tips, fmt.Sprintf("About %s of GPU memory would hold all of it.", Memory(gpu.Total()+host.Weights+host.KV+host.State)))
	} else if x.Fit == estimator.NoFit {
		tips = append(tips, fmt.Sprintf("It takes %s of free memory, on GPUs and in RAM together.", Memory(x.GPU+x.Host)))
	}
	return tips
}

func changes(e *estimator.Estimator, x *estimator.Estimate) (all []change) {
	try := func(applies bool, text string, edit func(*change)) {
		if applies {
			c := change{text, x.Quant, e.Workload(), e.Options()}
			edit(&c)
			all = append(all, c)
		}
	}
	o, tunable := e.Options(), x.Runtime.Tunable
	if smaller := smallerFile(e, x); smaller != nil {
		try(true, fmt.Sprintf("Use %s (quality %s)", smaller.Quant.Name, Quality(smaller)), func(c *change) { c.quant, c.options.FileSize = smaller.Quant, 0 })
	}
	try(o.Split != nil, "Leave the layers to be placed for you", func(c *change) { c.options.Split = nil })
	try(o.NoFlashAttention, "Turn flash attention on", func(c *change) { c.options.NoFlashAttention = false })
	try(tunable && !o.NoFlashAttention && x.Options.CacheType == estimator.CacheF16, "Keep the KV cache in q8_0", func(c *change) { c.options.CacheType = estimator.CacheQ8 })
	try(tunable && x.Options.CacheType == estimator.CacheQ8, "Keep the KV cache in q4_0, which answers worse", func(c *change) { c.options.CacheType = estimator.CacheQ4 })
	try(x.Options.Speculate != estimator.MTP && x.Model.Traits.DraftRepo != "" && o.Parallel == 1, "Speculate with the MTP head of "+x.Model.Traits.DraftRepo, func(c *change) { c.options.Speculate = estimator.MTP })
	try(o.Speculate != "" && o.Speculate != estimator.NoSpeculation, "Turn speculation off", func(c *change) { c.options.Speculate = estimator.NoSpeculation })
	try(tunable && o.MicroBatch == 0 && x.Options.MicroBatch < 2048, "Raise the micro-batch to 2,048", func(c *change) { c.options.MicroBatch = 2048 })
	try(x.ThinkingTokens > 0 && x.Model.Quality.Switchable, "Turn thinking off", func(c *change) { c.workload.Reasoning = estimator.ThinkNever })
	for _, format := range catalog.Formats() {
		usual := format.Usual()
		try(format != x.Runtime.Format && e.Runs(usual), "Use "+format.Runtime().Title+" with its 4-bit weights", func(c *change) { c.quant, c.options.FileSize = usual, 0 })
	}
	shorter := x.MaxGPUContext
	if x.Fit == estimator.NoFit && shorter < 2048 {
		shorter = x.MaxContext
	}
	try(shorter >= 2048 && shorter < x.Context, "Shorten the context to "+Context(shorter), func(c *change) { c.workload = within(c.workload, shorter, o.Parallel) })
	return all
}

// within scales a workload into a shorter context.
func within(w estimator.Workload, context, parallel int) estimator.Workload {
	if room, needed := context/parallel, w.Conversation(); needed > room {
		w.Cached, w.Prompt, w.Answer = w.Cached*room/needed, max(w.Prompt*room/needed-1, 1), max(w.Answer*room/needed-1, 1)
	}
	w.Context, w.FixedContext = context, true
	return w
}

// smallerFile is a quantization that fits where this one does not, or that is a
// fifth faster and nearly as good: the recommended one if it is, or else the best.
func smallerFile(e *estimator.Estimator, x *estimator.Estimate) (best *estimator.Summary) {
	const faster, nearlyAsGood = 1.2, 0.85
	helps := func(s *estimator.Summary) bool {
		if s.Fit == estimator.NoFit || !s.Obtainable() || s.Quant.Format != x.Quant.Format {
			return false
		}
		return x.Fit == estimator.NoFit || (s.Decode > faster*x.Decode && s.Quality >= nearlyAsGood*x.Quality)
	}
	for _, entry := range e.Rank([]*catalog.Model{x.Model}).Entries {
		if helps(entry.Best) {
			return entry.Best
		}
		for i := range entry.All {
			if s := &entry.All[i]; helps(s) && (best == nil || s.Quality > best.Quality) {
				best = s
			}
		}
	}
	return best
}

// gain says how the second forecast is better, or nothing.
func gain(x, y *estimator.Estimate) string {
	const worthwhile = 1.1
	switch {
	case y.Fit == estimator.NoFit:
		return ""
	case x.Fit == estimator.NoFit:
		return fmt.Sprintf("it fits, at %s tok/s", Speed(y.Decode))
	case y.Fit == estimator.OnGPU && x.Fit != estimator.OnGPU && y.Decode > x.Decode:
		return fmt.Sprintf("it fits on the GPU, at %s tok/s", Speed(y.Decode))
	case y.Decode > worthwhile*x.Decode:
		return fmt.Sprintf("%s tok/s in place of %s", Speed(y.Decode), Speed(x.Decode))
	case y.ThinkingTokens < x.ThinkingTokens && y.Workload.Reasoning == x.Workload.Reasoning:
		return "" // it starts sooner only by thinking less, which the change did not ask for
	case worthwhile*y.Timing.FirstWord.Value+0.2 < x.Timing.FirstWord.Value:
		return fmt.Sprintf("the answer starts after %s in place of %s", Time(y.Timing.FirstWord.Value), Time(x.Timing.FirstWord.Value))
	}
	return ""
}
