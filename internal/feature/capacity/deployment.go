package capacity

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// The defaults of a scenario.
const (
	UsualUsers = 12
	// UsualSlots is the most that are made unasked.
	UsualSlots          = 32
	UsualPause  Seconds = 20
	UsualSpread         = 0.5
	// UsualChunk is llama-server's --batch-size.
	UsualChunk = 2048
)

// Deployment is a model served on a machine.
type Deployment struct {
	// Single is the forecast that it starts from, and Shared the one with all its slots.
	Single, Shared *estimator.Estimate
	Slots          int
	// MemoryBound says that memory held fewer slots than were wanted.
	MemoryBound bool

	asked int
}

// Deploy gives the model of a forecast so many slots, or as many of them as
// fit, each with the forecast's context. With 0 it keeps the forecast's parallel
// conversations or, where that is one, makes as many slots as leave the model
// where it is, up to UsualSlots. The forecast must be the estimator's.
func Deploy(e *estimator.Estimator, x *estimator.Estimate, slots int) (*Deployment, error) {
	if err := cmp.Or(within("slots", max(slots, x.Options.Parallel), 1, MaxSlots), canServe(x)); err != nil {
		return nil, err
	}
	if len(x.Gains) > 0 || x.Options.Speculate != estimator.NoSpeculation {
		var err error
		if x, err = withSlots(e, x, x.Options.Parallel); err != nil {
			return nil, err
		}
	}
	if slots == 0 && x.Options.Parallel > 1 {
		slots = x.Options.Parallel
	}
	wanted := cmp.Or(slots, UsualSlots)
	most := 1 + sort.Search(wanted-1, func(i int) bool {
		shared, err := withSlots(e, x, i+2)
		return err != nil || shared.Queued > 0 || shared.Fit == estimator.NoFit || (slots == 0 && displaced(x, shared))
	})
	shared, err := withSlots(e, x, most)
	if err != nil {
		return nil, err
	}
	return &Deployment{Single: x, Shared: shared, Slots: most, MemoryBound: most < wanted && !slices.Contains(x.Runtime.OneSlot, x.Model.Architecture), asked: slots}, nil
}

// Unfit reports whether not even one request fits the forecast's model or its machine.
func Unfit(x *estimator.Estimate) bool { return canServe(x) != nil }

func canServe(x *estimator.Estimate) error {
	switch {
	case x.TooShort:
		return fmt.Errorf("a request of %s tokens can never fit %s, whose longest context is %s",
			report.Count(x.Workload.Conversation()), x.Model.Name, report.Count(x.Model.MaxContext))
	case x.Fit == estimator.NoFit:
		return fmt.Errorf("a request can never fit: %s with %s of context is too large for this machine; choose a smaller model, quantization or context",
			report.Title(&x.Summary), report.Context(x.Context))
	}
	return nil
}

func withSlots(e *estimator.Estimator, x *estimator.Estimate, slots int) (*estimator.Estimate, error) {
	w, o := x.Workload, e.Options()
	w.Context, w.FixedContext, o.Parallel = x.Context/x.Options.Parallel*slots, true, slots
	// The simulation models no speculation, and a server keeps one set of settings for any number of slots.
	o.Tune, o.Speculate, o.CacheType, o.SplitMode = false, estimator.NoSpeculation, x.Options.CacheType, x.Options.SplitMode
	if x.Runtime.Tunable {
		o.MicroBatch = x.Options.MicroBatch
	}
	w.Reasoning = estimator.ThinkAlways
	if x.ThinkingOff {
		w.Reasoning = estimator.ThinkNever
	}
	shared, err := estimator.New(x.Machine, w, o)
	if err != nil {
		return nil, err
	}
	return shared.Estimate(x.Model, x.Quant)
}

// displaced reports whether the slots have pushed weights to a slower place.
func displaced(single, shared *estimator.Estimate) bool {
	const tolerance = 1.01
	depth := single.Workload.Conversation()
	return shared.Fit != single.Fit || TimerOf(shared).Step(depth, 1) > tolerance*TimerOf(single).Step(depth, 1)
}

// Scenario is the usual one for the forecast's workload, with its goal as the targets.
func (d *Deployment) Scenario() Scenario {
	w := d.Single.Workload
	return Scenario{
		Load: Load{
			Users: UsualUsers, Pause: UsualPause, Spread: UsualSpread,
			Cached: w.Cached, Prompt: w.Prompt, Answer: d.Single.ThinkingTokens + w.Answer,
		},
		Server:   Server{Timer: TimerOf(d.Shared), Slots: d.Slots, Context: d.Shared.Context / d.Slots, Chunk: UsualChunk, CachedConversations: d.cachedConversations()},
		Replicas: 1,
		Targets:  Targets{TTFT: w.Goal.TTFT, Speed: w.Goal.Speed},
	}
}

// cachedConversations counts the slots, and the conversations that the runtime keeps in spare RAM.
func (d *Deployment) cachedConversations() int {
	return d.Slots + int(ratio(float64(d.idleCache()), float64(d.held(1, d.Single.Workload.Conversation()+d.Single.ThinkingTokens))))
}

// idleCache is the RAM that a server may give to idle conversations, with a tenth left spare.
func (d *Deployment) idleCache() catalog.Bytes {
	host := d.Shared.Memory.Host
	return max(min(d.Shared.Runtime.PromptCache, d.Shared.Memory.Saved.Cache+(host.Budget-host.Total()).Times(0.9)), 0)
}

// held is the part of the cache and the state that so many requests fill, with so many tokens in all.
func (d *Deployment) held(requests, tokens int) catalog.Bytes {
	m := &d.Shared.Memory
	return catalog.Bytes(float64(m.GPU.KV+m.Host.KV)*ratio(tokens, d.Shared.Context) + float64(m.GPU.State+m.Host.State)*ratio(requests, d.Slots))
}

// TimerOf times the model of a forecast as it is placed.
func TimerOf(x *estimator.Estimate) Timer { return &forecastTimer{x.Timer} }

type forecastTimer struct{ timer estimator.Timer }

func (t *forecastTimer) Step(depth, batch int) Seconds {
	cost := t.timer.Step(depth, batch)
	return Seconds(cost.Total())
}

func (t *forecastTimer) Read(cached, tokens int) Seconds {
	cost := t.timer.Read(cached, tokens)
	return Seconds(cost.Total())
}
