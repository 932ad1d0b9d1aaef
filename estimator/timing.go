package estimator

import (
	"cmp"
	"math"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// Timing is the speed of a model and the waiting that follows from it.
type Timing struct {
	// Ceiling is bandwidth ÷ BytesPerToken, which only speculation can pass.
	Ceiling       TokensPerSecond
	BytesPerToken catalog.Bytes
	// Prefill is the mean over the prompt, and Decode over the answer.
	Prefill, Decode Range[TokensPerSecond]
	// Steps lead from the ceiling down to Decode.
	Steps                               []Step
	PrefillBottleneck, DecodeBottleneck Cause

	// Calibrated says that the machine's own measurements bear on the speeds, and
	// TestDriven that slices of this very file do.
	Calibrated, TestDriven bool

	// Narrowest names the one fact that would narrow the range of Decode most, if there is one.
	Narrowest string
	// Load reads the file from disk.
	Load Seconds
	// TTFT is with the model loaded and the prompt cache warm. FirstTurn has no
	// cache, and ColdTTFT loads the model first too.
	TTFT, FirstTurn, ColdTTFT Range[Seconds]
	// FirstWord is TTFT and the thinking: the wait for the answer itself.
	FirstWord Range[Seconds]
	// Generation runs from the first token to the last, and Total from the request.
	Generation, Total Range[Seconds]
	// TPOT is the mean gap between tokens.
	TPOT Seconds
}

// Cause is something that takes time.
type Cause string

// The causes.
const (
	Bandwidth Cause = "bandwidth" // reading weights from the memory of a GPU, or of a CPU alone
	HostRAM   Cause = "ram"       // the part of an offloaded model that the CPU runs
	Compute   Cause = "compute"   // arithmetic on weights
	Attention Cause = "attention" // looking back over the context
	Overhead  Cause = "overhead"  // fixed costs for each layer and token
	Drafting  Cause = "drafting"  // speculation, which may gain or lose
	Transfer  Cause = "transfer"  // moving data between devices
)

// Step is the speed that is left once a cause is counted.
type Step struct {
	Cause Cause
	Speed TokensPerSecond
}

const (
	// usualDisk is assumed of an NVMe drive under a runtime's buffered reads.
	usualDisk catalog.Bandwidth = 2
	// startUp is assumed for starting the runtime and its driver.
	startUp Seconds = 1
	// loadSpread is an assumption too: one computer's loads differ by as much.
	loadSpread = 2
)

func (j *job) timing(f *file, p *plan, s *Summary) *Timing {
	w, batch, run := &j.workload, j.options.Parallel, j.run(f, p)
	attention := &j.answer
	if s.ThinkingTokens > 0 {
		attention = &j.thought
	}
	step, prefill := run.Decode(attention, batch), run.Prefill(&j.prompt, w.Prompt*batch)
	tokenTime, firstTurn := j.tokenTime(&run, p, attention), j.readTime(&run, &j.firstTurn, w.Cached+w.Prompt)
	t := &Timing{}
	stepSpread, prefillSpread := j.margins(t, s, p,
		speed.Probe{Run: run, Attention: *attention, Batch: batch}, speed.Probe{Run: run, Attention: j.prompt, Tokens: w.Prompt, Batch: batch})

	token, prompt := around(step.Total(), stepSpread), around(prefill.Total()*j.draftersReading(), prefillSpread)
	token.Low = max(token.Low, Seconds(step.Ideal))
	arithmetic := steps(&step)
	if j.choice.method.on() {
		token = around(tokenTime, math.Exp(math.Hypot(math.Log(stepSpread), math.Log(j.draftMargin(p)))))
		arithmetic = append(arithmetic, Step{Drafting, TokensPerSecond(1 / tokenTime)})
	}
	*t = Timing{
		Calibrated: t.Calibrated, TestDriven: t.TestDriven, Narrowest: t.Narrowest,
		Ceiling: TokensPerSecond(1 / step.Ideal), BytesPerToken: catalog.Bytes(run.BytesRead(attention, batch)),
		Prefill: rate(w.Prompt, prompt), Decode: rate(1, token), Steps: arithmetic,
		PrefillBottleneck: bottleneck(&prefill, false), DecodeBottleneck: bottleneck(&step, p.pool != nil),
		Load: startUp + Seconds(float64(f.size+j.demand.projector)/j.machine.DiskSpeed.Or(catalog.From(catalog.Assumed, usualDisk)).Value.BytesPerSecond()),
		TTFT: after(prompt, token, 1), FirstTurn: after(around(firstTurn, prefillSpread), token, 1),
		Generation: after(Range[Seconds]{}, token, s.ThinkingTokens+w.Answer-1), TPOT: token.Value,
	}
	if queue := float64(j.queue(s)); queue > 0 {
		t.TTFT, t.FirstTurn = after(t.TTFT, around(queue, stepSpread), 1), after(t.FirstTurn, around(queue, stepSpread), 1)
	}
	t.ColdTTFT = after(t.FirstTurn, around(float64(t.Load), loadSpread), 1)
	t.FirstWord, t.Total = after(t.TTFT, token, s.ThinkingTokens), after(t.TTFT, t.Generation, 1)
	return t
}

func around(seconds, factor float64) Range[Seconds] {
	return Range[Seconds]{Seconds(seconds), Seconds(seconds / factor), Seconds(seconds * factor)}
}

// after is the time when so many steps have followed a start.
func after(start, step Range[Seconds], steps int) Range[Seconds] {
	n := Seconds(steps)
	return Range[Seconds]{start.Value + n*step.Value, start.Low + n*step.Low, start.High + n*step.High}
}

func rate(tokens int, time Range[Seconds]) Range[TokensPerSecond] {
	per := func(s Seconds) TokensPerSecond { return TokensPerSecond(float64(tokens) / float64(s)) }
	return Range[TokensPerSecond]{per(time.Value), per(time.High), per(time.Low)}
}

type share struct {
	cause   Cause
	seconds float64
}

func shares(c *speed.Cost) []share {
	return []share{{Bandwidth, c.Memory}, {Compute, c.Compute}, {Attention, c.Attention}, {Overhead, c.Fixed}, {Transfer, c.Transfer}}
}

func steps(c *speed.Cost) (steps []Step) {
	elapsed := c.Ideal
	for _, s := range shares(c) {
		if s.seconds > 0 {
			elapsed += s.seconds
			steps = append(steps, Step{s.cause, TokensPerSecond(1 / elapsed)})
		}
	}
	return steps
}

func bottleneck(c *speed.Cost, besideGPU bool) Cause {
	if besideGPU && c.Host > c.Total()/3 {
		return HostRAM
	}
	all := shares(c)
	all[0].seconds += c.Ideal
	return slices.MaxFunc(all, func(a, b share) int { return cmp.Compare(a.seconds, b.seconds) }).cause
}
