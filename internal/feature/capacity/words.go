package capacity

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// Percent writes a share. It rounds down, so that only all is 100%.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", math.Floor(100*share+1e-9)) }

// Describe writes an amount of this kind of load: "12 users" or "2.5 requests a second".
func (l *Load) Describe(amount float64) string {
	if l.Rate > 0 {
		return report.Figure(amount) + " requests a second"
	}
	return english.Plural(int(amount), "user", "")
}

// most is the load that is served within the targets, in the scenario's own unit.
func (p *Plan) most() float64 {
	if p.Scenario.Load.Rate > 0 {
		return p.Rate
	}
	return float64(p.Users)
}

// Answer says in a sentence how much is served, what limits it, and what the load needs.
func (p *Plan) Answer() string {
	load, subject := &p.Scenario.Load, "This machine serves"
	if p.Scenario.Replicas > 1 {
		subject = "These " + english.Plural(p.Scenario.Replicas, "replica", "") + " serve"
	}
	crowd := load.Describe(load.Amount())
	if p.ReplicasNeeded == 0 {
		return fmt.Sprintf("%s nobody within the targets, limited by %s: a lone request is already too slow, so more replicas would not help.", subject, p.Limit)
	}
	most, need := "about "+load.Describe(p.most()), "need"
	if load.Rate == 0 && p.Users >= MaxUsers*p.Scenario.working() {
		most = "at least " + load.Describe(p.most())
	}
	if load.Users == 1 {
		need = "needs"
	}
	outcome := fmt.Sprintf("%s %s %s", crowd, need, english.Plural(p.ReplicasNeeded, "replica", ""))
	if alone := p.Scenario.Replicas <= 1; alone && p.ReplicasNeeded == 1 {
		outcome = "that is enough for " + crowd
	} else if alone {
		outcome += " (machines like it)"
	}
	return fmt.Sprintf("%s %s within the targets, limited by %s; %s.", subject, most, p.Limit, outcome)
}

// Verdict says how the scenario's own load fares.
func (p *Plan) Verdict() string {
	r, load := p.Result, &p.Scenario.Load
	crowd := load.Describe(load.Amount())
	if r.Unbounded {
		return fmt.Sprintf("At %s the queue grows without end: only %s a second are answered, so the waits keep growing beyond those shown.", crowd, report.Figure(r.RPS))
	}
	verdict := fmt.Sprintf("With %s, %s of requests meet the targets", crowd, Percent(r.Good))
	if r.Served() {
		return verdict + "."
	}
	verdict += ", short of the " + Percent(Enough) + " that counts as served."
	return verdict + " " + r.miss(p.Scenario.Targets)
}

// miss names the figure that is furthest from its target.
func (r *Result) miss(want Targets) string {
	start, end := ratio(r.TTFT.P99, want.TTFT), ratio(r.EndToEnd.P99, want.EndToEnd)
	switch max(start, end, float64(want.Speed)*float64(r.TPOT.P99)) {
	case start:
		if r.Queue.Mean > r.TTFT.Mean/2 {
			return "Some wait " + report.Time(r.Queue.P99) + " for a slot."
		}
		return "Some wait " + report.Time(r.TTFT.P99) + " for the first token."
	case end:
		return "Some answers take " + report.Time(r.EndToEnd.P99) + "."
	}
	return "Some answers slow to " + report.Figure(ratio(1, r.TPOT.P99)) + " tok/s."
}

// Why explains the limit, and what would lift it.
func (p *Plan) Why() string {
	s := &p.Scenario
	why := map[Limit]string{
		Memory: fmt.Sprintf("Memory holds %s of %s, and the other requests queue. A shorter context, a smaller quantization or a q8_0 KV cache makes room for more.",
			english.Plural(p.Slots, "slot", ""), report.Context(s.Server.Context)),
		Bandwidth: "Most of the time goes to fetching the weights and each conversation's KV cache from memory. A smaller model or faster memory would serve more.",
		Compute:   "Most of the time goes to arithmetic, on prompts and on the batch. Shorter prompts, a smaller model or a stronger processor would serve more.",
	}[p.Limit]
	if p.Limit != Memory && p.ShortOfSlots {
		why += " So would more than " + english.Plural(p.Slots, "slot", "") + "."
	}
	if p.ShortOfBatching {
		why += " Continuous batching would serve more too."
	}
	if s.Replicas > s.working() {
		why += " One replica gets every request, and the idle ones add nothing."
	}
	return why
}

// String lists the targets inside a sentence.
func (t Targets) String() string {
	var wants []string
	if t.TTFT > 0 {
		wants = append(wants, "the first token within "+report.Time(t.TTFT))
	}
	if t.Speed > 0 {
		wants = append(wants, report.Tick(float64(t.Speed))+" tok/s or more")
	}
	if t.EndToEnd > 0 {
		wants = append(wants, "the last token within "+report.Time(t.EndToEnd))
	}
	if len(wants) == 0 {
		return "none"
	}
	return strings.Join(wants, ", ")
}

// Label is what must travel with the figures.
func (p *Plan) Label() string {
	return fmt.Sprintf("%s, in %s of %s", report.Label(p.Shared), english.Plural(p.Slots, "slot", ""), report.Context(p.Scenario.Server.Context))
}

// Figure is a result under its name in the glossary.
type Figure struct{ Name, Term, Value, Note string }

// Rates are the figures of throughput.
func (r *Result) Rates() []Figure {
	return []Figure{
		{"RPS", "RPS", report.Figure(r.RPS), "each second"},
		{"Goodput", "Goodput", report.Figure(r.Goodput), Percent(r.Good) + " of RPS"},
		{"Input TPS", "TPS", report.Speed(r.InputTPS), "in all"},
		{"Output TPS", "TPS", report.Speed(r.OutputTPS), "in all"},
		{"tok/s", "tok/s", report.Speed(r.UserTPS), "per user"},
	}
}

// Wait is a waiting time under its name in the glossary.
type Wait struct{ Term, Mean, P50, P99 string }

// Waits are the figures of latency.
func (r *Result) Waits() []Wait {
	row := func(term string, s Stat, format func(Seconds) string) Wait {
		write := func(t Seconds) string {
			if t == 0 {
				return "0"
			}
			return format(t)
		}
		return Wait{term, write(s.Mean), write(s.P50), write(s.P99)}
	}
	return []Wait{
		row("TTFT", r.TTFT, report.Time), row("Queue", r.Queue, report.Time), row("Generation time", r.Generation, report.Time),
		row("TPOT", r.TPOT, report.TPOT), row("ITL", r.ITL, report.TPOT), row("End to end", r.EndToEnd, report.Time),
	}
}

// Use says how full and how busy a replica is, and what thinking adds to the wait.
func (p *Plan) Use() string {
	r, m := p.Result, p.MemoryUse()
	use := fmt.Sprintf("At the peak, requests fill %d of %s and %s of the %s kept for them. A replica works %s of the time, and %s of that on prompts.",
		r.PeakSlots, english.Plural(p.Slots, "slot", ""), report.Memory(m.PeakCache), report.Memory(m.Cache), Percent(r.Busy), Percent(r.Reading))
	if thinking := p.Single.ThinkingTokens; thinking > 0 {
		use += " The model thinks first, so the first word of an answer comes after about " + report.Time(r.TTFT.Mean+Seconds(thinking)*r.TPOT.Mean) + "."
	}
	return use
}

// Assumptions says what the scenario takes on trust.
func (p *Plan) Assumptions() []string {
	s, load := &p.Scenario, &p.Scenario.Load
	lengths := fmt.Sprintf("A request has about %s new tokens after %s earlier ones, and an answer of about %s", report.Count(load.Prompt), report.Count(load.Cached), report.Count(load.Answer))
	if thinking := p.Single.ThinkingTokens; thinking > 0 {
		lengths += ", of which " + report.Count(thinking) + " are thinking"
	}
	arrivals := "Users pause " + report.Time(load.Pause) + " on average between an answer and their next message."
	if load.Rate > 0 {
		arrivals = "Requests arrive at random, however long the queue."
	}
	notes := []string{
		fmt.Sprintf("A load is served when %s of its requests meet the targets: %s.", Percent(Enough), s.Targets), arrivals, lengths + ".",
		"The steps take their times from the forecast, which for one conversation is " + report.SpeedBounds(p.Single.Timing.Decode) + " tok/s. Near the limit, a small error in speed is a large one in waiting.",
	}
	if load.Cached > 0 && s.Server.CachedConversations > 0 && load.Rate > 0 {
		notes = append(notes, "At a rate, every request finds its earlier tokens in the prompt cache.")
	} else if load.Cached > 0 && s.Server.CachedConversations > 0 {
		notes = append(notes, fmt.Sprintf("The prompt cache holds %s on each replica, and %s of requests find theirs. Bringing one back from RAM or another replica is taken as free.",
			english.Plural(s.Server.CachedConversations, "conversation", ""), Percent(p.Result.CacheHits)))
	}
	if s.working() > 1 {
		notes = append(notes, "The most that is served, and the figures against load, are one replica's times their number.")
	}
	if !p.Shared.Runtime.Schedules {
		notes = append(notes, "The runtime is taken to batch as llama-server does.")
	}
	return notes
}

// Warnings say where the slots are not what was asked, or cost speed.
func (p *Plan) Warnings() (warnings []string) {
	if p.MemoryBound && p.asked > 0 {
		warnings = append(warnings, fmt.Sprintf("Memory holds only %d of the %d slots.", p.Slots, p.asked))
	}
	if p.Slots > p.Single.Options.Parallel && displaced(p.Single, p.Shared) {
		warnings = append(warnings, "So many slots push weights out of the GPU, which slows every answer. "+report.Placement(p.Shared))
	}
	return append(warnings, p.Single.Warnings...)
}

// Command starts a server as it was simulated.
func (p *Plan) Command() report.Command {
	launch, server := runtime.Launch{Estimate: p.Shared}, &p.Scenario.Server
	if p.Shared.Runtime.Schedules {
		launch.Batching = &runtime.Batching{Chunk: cmp.Or(server.Chunk, p.Shared.Context), Fixed: server.Scheduler == FixedBatches, Forgets: server.CachedConversations == 0, Cache: p.idleCache()}
	}
	plan := runtimes.Plan(launch)
	if p.Scenario.Replicas > 1 {
		plan.Note("Run it on each replica, behind a load balancer of your own.")
	}
	return plan.Command(p.Shared.Options.Shell)
}
