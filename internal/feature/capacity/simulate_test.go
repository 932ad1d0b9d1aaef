package capacity

import (
	"context"
	"errors"
	"flag"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// fixed has times that can be worked out by hand.
type fixed struct{ step, perRequest, perToken Seconds }

func (f fixed) Step(_, batch int) Seconds  { return f.step + f.perRequest*Seconds(batch) }
func (f fixed) Read(_, tokens int) Seconds { return f.perToken * Seconds(tokens) }

// plain takes 0.2 s to read a request, and 0.8 s to write it.
func plain() Scenario {
	return Scenario{
		Load:   Load{Users: 1, Pause: 5, Prompt: 200, Answer: 80},
		Server: Server{Timer: fixed{step: 0.01, perToken: 0.001}, Slots: 8, Context: 8192, CachedConversations: 8},
	}
}

func simulate(t interface{ Fatal(...any) }, s Scenario) *Result {
	r, err := Simulate(context.Background(), s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func near[T ~float64](t interface{ Errorf(string, ...any) }, what string, got, want T, share float64) {
	if !(math.Abs(float64(got-want)) <= share*float64(want)) {
		t.Errorf("%s is %.5g, not within %g%% of %.5g", what, got, 100*share, want)
	}
}

func TestALoneRequestAddsUp(t *testing.T) {
	s := plain()
	s.RoundTrip = 0.05
	r := simulate(t, s)
	near(t, "TTFT", r.TTFT.P99, 0.05+0.2+0.01, 1e-6)
	near(t, "generation", r.Generation.Mean, 0.79, 1e-6)
	near(t, "TPOT", r.TPOT.P50, 0.01, 1e-6)
	near(t, "ITL", r.ITL.P99, 0.01, 1e-6)
	near(t, "end to end", r.EndToEnd.Mean, 1.05, 1e-6)
	near(t, "RPS", r.RPS, 1/6.05, 0.04)
	near(t, "input TPS", float64(r.InputTPS), 200*r.RPS, 1e-6)
	near(t, "output TPS", float64(r.OutputTPS), 80*r.RPS, 1e-6)
}

func TestOneSlotWaitsAsMD1(t *testing.T) {
	for _, use := range []float64{0.3, 0.5, 0.8} {
		s := plain()
		s.Load.Users, s.Load.Rate, s.Server.Slots, s.Requests = 0, use, 1, 200_000
		near(t, "the mean wait", simulate(t, s).Queue.Mean, Seconds(use/(2*(1-use))), 0.03)
	}
}

func anyScenario(t *rapid.T) Scenario {
	between := func(name string, least, most int) int { return rapid.IntRange(least, most).Draw(t, name) }
	s := plain()
	s.Load = Load{
		Users: between("users", 1, 60), Pause: Seconds(between("pause", 0, 20)), Spread: float64(between("spread", 0, 10)) / 10,
		Cached: between("cached", 0, 2000), Prompt: between("prompt", 1, 3000), Answer: between("answer", 1, 300),
	}
	s.Server.Timer = fixed{0.01, 0.001, 0.0002}
	s.Server.Slots, s.Server.CachedConversations, s.Server.Chunk = between("slots", 1, 16), between("remembers", 0, 30), 64*between("chunk", 0, 8)
	s.Server.Scheduler, s.Balancer = Scheduler(between("scheduler", 0, 2)), Balancer(between("balancer", 0, 2))
	s.Replicas, s.RoundTrip, s.Seed = between("replicas", 1, 4), Seconds(between("round trip", 0, 5))/10, uint64(between("seed", 0, 99))
	s.Targets, s.Requests = Targets{TTFT: 2, Speed: 30}, 5000
	return s
}

func TestLittlesLawHolds(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		s := anyScenario(t)
		r := simulate(t, s)
		near(t, "the requests in flight", r.InFlight, r.RPS*float64(r.EndToEnd.Mean-s.RoundTrip), 0.03)
		near(t, "the users", r.RPS*float64(r.EndToEnd.Mean+s.Load.Pause), float64(s.Load.Users), 0.07)
		near(t, "end to end", r.EndToEnd.Mean, r.TTFT.Mean+r.Generation.Mean, 1e-6)
		if r.Goodput > r.RPS || r.PeakSlots > s.Server.running() || r.PeakTokens > r.PeakSlots*s.Server.Context {
			t.Errorf("past a bound: %+v", r)
		}
		for _, span := range r.Timeline {
			if span.Arrived > span.Admitted || span.Admitted >= span.FirstToken || span.FirstToken > span.Done {
				t.Errorf("out of order: %+v", span)
			}
		}
	})
}

func TestTenReplicasServeTenTimesAsManyAndNoneFaster(t *testing.T) {
	run := func(users, replicas int, balancer Balancer) *Result {
		s := plain()
		s.Load.Users, s.Load.Pause, s.Load.Spread, s.Replicas, s.Balancer, s.Requests = users, 1, 0.5, replicas, balancer, 20_000
		return simulate(t, s)
	}
	one := run(200, 1, LeastBusy)
	near(t, "least busy", run(2000, 10, LeastBusy).RPS, 10*one.RPS, 0.02)
	near(t, "round robin", run(2000, 10, RoundRobin).RPS, 10*one.RPS, 0.02)
	idle := run(2000, 10, AllToOne)
	near(t, "all to one", idle.RPS, one.RPS, 0.02)
	near(t, "the busy share", idle.Busy, 0.1, 0.01)
	if diff := cmp.Diff(run(1, 1, LeastBusy).EndToEnd, run(1, 10, LeastBusy).EndToEnd); diff != "" {
		t.Error(diff)
	}
	if least, turns := run(60, 10, LeastBusy), run(60, 10, RoundRobin); least.EndToEnd.P99 >= turns.EndToEnd.P99 {
		t.Errorf("least busy takes %v, and round robin %v", least.EndToEnd, turns.EndToEnd)
	}
}

func TestGoodputCountsWhatMeetsTheTargets(t *testing.T) {
	counts := tally{Scenario: &Scenario{Targets: Targets{TTFT: 1, Speed: 10, EndToEnd: 20}}}
	counts.pass(10, 0)
	for range 80 {
		counts.answer(&request{answer: 11, first: 1}, 2)
	}
	for range 10 {
		counts.answer(&request{answer: 11, first: 1.1}, 2)
	}
	for range 5 {
		counts.answer(&request{answer: 11, first: 1}, 2.1)
		counts.answer(&request{answer: 1000, first: 1}, 21)
	}
	if r := counts.result(); r.RPS != 10 || r.Goodput != 8 {
		t.Errorf("%v RPS and a goodput of %v", r.RPS, r.Goodput)
	}
}

func TestBatchingRaisesThroughput(t *testing.T) {
	var last float64
	for _, scheduler := range []Scheduler{OneAtATime, FixedBatches, Continuous} {
		s := plain()
		s.Load.Users, s.Load.Spread, s.Server.Scheduler = 100, 0.9, scheduler
		r := simulate(t, s)
		if r.RPS < 1.1*last {
			t.Errorf("%s gives %v RPS after %v", Schedulers[scheduler], r.RPS, last)
		}
		last = r.RPS
	}
}

func TestChunksShortenThePausesThatPromptsCause(t *testing.T) {
	s := plain()
	s.Load.Users, s.Load.Pause, s.Load.Prompt, s.Load.Answer = 2, 1, 4000, 30
	near(t, "the pause for a whole prompt", simulate(t, s).ITL.P99, 4.01, 0.001)
	s.Server.Chunk = 100
	near(t, "the pause for a chunk", simulate(t, s).ITL.P99, 0.11, 0.001)
}

func TestThePromptCacheForgets(t *testing.T) {
	s := plain()
	s.Load.Cached = 3000
	near(t, "TTFT with the cache", simulate(t, s).TTFT.Mean, 0.21, 1e-6)
	s.Server.CachedConversations = 0
	near(t, "TTFT without it", simulate(t, s).TTFT.Mean, 3.21, 1e-6)
	s.Load.Users, s.Load.Pause, s.Server.CachedConversations = 40, 10_000, 10
	near(t, "the hits", simulate(t, s).CacheHits, 0.25, 0.1)
}

func TestAQueueWithoutEndIsMarked(t *testing.T) {
	for rate, want := range map[float64]bool{0.95: false, 1.05: true, MaxRate: true} {
		s := plain()
		s.Load.Users, s.Load.Rate, s.Server.Slots = 0, rate, 1
		r := simulate(t, s)
		near(t, "RPS", r.RPS, min(rate, 1), 0.05)
		if r.Unbounded != want {
			t.Errorf("at %v a second, Unbounded is %v", rate, r.Unbounded)
		}
	}
}

func TestASeedFixesTheResult(t *testing.T) {
	s := plain()
	s.Load.Users, s.Load.Spread = 20, 0.5
	first := simulate(t, s)
	if diff := cmp.Diff(first, simulate(t, s)); diff != "" {
		t.Error(diff)
	}
	s.Seed++
	if cmp.Equal(first, simulate(t, s)) {
		t.Error("another seed changes nothing")
	}
}

// cancelling ends its context at its first step, and counts them all.
type cancelling struct {
	fixed
	cancel func()
	steps  int
}

func (c *cancelling) Step(depth, batch int) Seconds {
	c.cancel()
	c.steps++
	return c.fixed.Step(depth, batch)
}

func TestACancelledRunStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s, timer := plain(), &cancelling{fixed: fixed{step: 1}, cancel: cancel}
	s.Server.Timer, s.Requests = timer, MaxRequests
	if _, err := Simulate(ctx, s); !errors.Is(err, context.Canceled) || timer.steps > 2000 {
		t.Errorf("%v after %d steps", err, timer.steps)
	}
}

func TestRefusalsComeBeforeAnyWork(t *testing.T) {
	for want, change := range map[string]func(*Scenario){
		"100,000":        func(s *Scenario) { s.Load.Users = MaxUsers + 1 },
		"1,000":          func(s *Scenario) { s.Replicas = MaxReplicas + 1 },
		"can never fit":  func(s *Scenario) { s.Load.Prompt = s.Server.Context },
		"either users":   func(s *Scenario) { s.Load.Rate = 1 },
		"slots: 0":       func(s *Scenario) { s.Server.Slots = 0 },
		"pause: NaN":     func(s *Scenario) { s.Load.Pause = Seconds(math.NaN()) },
		"a token each":   func(s *Scenario) { s.Load.Answer = 0 },
		"a second: +Inf": func(s *Scenario) { s.Load.Users, s.Load.Rate = 0, math.Inf(1) },
	} {
		s, timer := plain(), &cancelling{cancel: func() {}}
		s.Server.Timer = timer
		change(&s)
		if _, err := Simulate(t.Context(), s); err == nil || !strings.Contains(err.Error(), want) || timer.steps > 0 {
			t.Errorf("want %q, got %v after %d steps", want, err, timer.steps)
		}
	}
}

func TestPercentilesAreWithinAHundredth(t *testing.T) {
	var h histogram
	for i := 1; i <= 10_000; i++ {
		h.add(Seconds(i)/1000, 3)
	}
	near(t, "the mean", h.stat().Mean, 5.0005, 1e-9)
	near(t, "P50", h.stat().P50, 5, 0.01)
	near(t, "P99", h.stat().P99, 9.9, 0.01)
}
