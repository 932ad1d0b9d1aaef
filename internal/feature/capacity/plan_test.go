package capacity

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tokcast/estimator"
	"tokcast/internal/forecast/measured"
	"tokcast/internal/forecast/settings"
)

const llama = "llama 3.1 8b"

func forecast(t testing.TB, model string, s settings.Settings) (*estimator.Estimator, *estimator.Estimate) {
	t.Helper()
	s.Machine = "typical"
	x, e, err := s.Estimate(settings.Home{}, model)
	if err != nil {
		t.Fatal(err)
	}
	return e, x
}

func plan(t *testing.T, s settings.Settings, o Options) *Plan {
	t.Helper()
	e, x := forecast(t, llama, s)
	p, err := o.Plan(t.Context(), e, x)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func says(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q lacks %q", text, part)
		}
	}
}

func TestOneUserGetsTheSingleForecast(t *testing.T) {
	for model, gpu := range map[string]string{llama: "4090", "gpt-oss:120b": "RTX 4070", "gemma3:4b": "none", "qwen3.5:35b": "M4 Max 40-core", "qwen3:32b": "2x RTX 3090"} {
		for _, work := range estimator.Workloads() {
			e, x := forecast(t, model, settings.Settings{GPU: gpu, Workload: work.Name})
			d, err := Deploy(e, x, 0)
			if err != nil {
				t.Fatal(err)
			}
			s, name := d.Scenario(), model+", "+work.Name
			s.Load.Users, s.Load.Spread, s.Requests = 1, 0, 10
			r := simulate(t, s)
			near(t, name+": TTFT", r.TTFT.P50, x.Timing.TTFT.Value, 0.01)
			near(t, name+": TPOT", r.TPOT.P50, x.Timing.TPOT, 0.01)
			near(t, name+": end to end", r.EndToEnd.P50, x.Timing.Total.Value, 0.01)
		}
	}
}

func TestSteadyBatchesMatchTheMeasurements(t *testing.T) {
	const limit = 0.12 // the fit's own, for the median of these rows
	var misses []float64
	for _, m := range measured.All() {
		if m.Group != "batched" || m.Prefill || m.Era != measured.Current {
			continue
		}
		_, x := forecast(t, m.Model, m.Settings)
		r := simulate(t, Scenario{
			Load:     Load{Users: m.Parallel, Cached: m.Depth, Prompt: 1, Answer: m.Tokens},
			Server:   Server{Timer: TimerOf(x), Slots: m.Parallel, Context: x.Context / m.Parallel, CachedConversations: m.Parallel},
			Requests: 10 * m.Parallel,
		})
		misses = append(misses, math.Abs(float64(r.UserTPS/m.Speed)-1))
	}
	slices.Sort(misses)
	if len(misses) < 10 {
		t.Fatalf("only %d rows", len(misses))
	}
	median := misses[len(misses)/2]
	t.Logf("median error %.1f%% over %d rows", 100*median, len(misses))
	if median > limit {
		t.Error("that is over the limit")
	}
}

func TestSlotsAreWhatMemoryHolds(t *testing.T) {
	card := settings.Settings{GPU: "4090", Quant: "Q4_K_M", KVType: "f16"}
	p := plan(t, card, Options{})
	card.Parallel = strconv.Itoa(p.Slots + 1)
	if _, more := forecast(t, llama, card); p.Shared.Fit != estimator.OnGPU || more.Fit == estimator.OnGPU || !p.MemoryBound {
		t.Errorf("%d slots are %s, and one more %s", p.Slots, p.Shared.Fit, more.Fit)
	}
	says(t, p.Command().Line, "llama-server", "-c "+strconv.Itoa(p.Slots*8192)+" -np "+strconv.Itoa(p.Slots)+" ")
	if m := p.MemoryUse(); m.PeakCache <= 0 || m.PeakCache > m.Cache || m.Cache > m.GPU {
		t.Errorf("memory: %+v", m)
	}

	card.Parallel, card.Context = "", "3k"
	if p := plan(t, card, Options{}); p.Slots != UsualSlots || p.MemoryBound {
		t.Errorf("a short context gets %d slots", p.Slots)
	}
	card.Parallel, card.Context = "4", "16k"
	if p := plan(t, card, Options{}); p.Slots != 4 || p.Scenario.Server.Context != 4096 {
		t.Errorf("four parallel conversations get %s", p.Label())
	}
	says(t, strings.Join(plan(t, settings.Settings{GPU: "4090"}, Options{Slots: "256"}).Warnings(), " "), "Memory holds only", "out of the GPU")
}

func TestTheAnswerComesTrue(t *testing.T) {
	card := settings.Settings{GPU: "4090", Quant: "Q4_K_M"}
	p := plan(t, card, Options{Users: "300"})
	says(t, p.Answer(), "about "+strconv.Itoa(p.Users)+" users", "300 users need "+strconv.Itoa(p.ReplicasNeeded)+" replicas (machines like it).")
	says(t, plan(t, card, Options{}).Answer(), "; that is enough for 12 users.")
	says(t, p.Verdict(), "short of the 90%", "for a slot")
	served := func(users, replicas int) bool {
		s := p.Scenario
		s.Load.Users, s.Replicas = users, replicas
		return simulate(t, s).Served()
	}
	if !served(p.Users, 1) || served(p.Users*11/10, 1) || !served(300, p.ReplicasNeeded) || served(300, p.ReplicasNeeded-2) {
		t.Errorf("it is not so: %s", p.Answer())
	}
	if first, last := p.Sweep[0], p.Sweep[len(p.Sweep)-1]; !first.Served() || last.Served() || last.OutputTPS < first.OutputTPS {
		t.Error("the sweep does not cross the limit")
	}
	if ten := plan(t, card, Options{Users: "300", Replicas: "10"}); ten.Users != 10*p.Users || ten.ReplicasNeeded != p.ReplicasNeeded {
		t.Error(ten.Answer())
	}
	says(t, plan(t, card, Options{Replicas: "10", Balancer: "All to one"}).Why(), "idle ones add nothing")
	says(t, plan(t, card, Options{Scheduler: "one at a time"}).Why(), "Continuous batching would serve more")
}

func TestTheLimitIsNamed(t *testing.T) {
	for want, s := range map[Limit]settings.Settings{
		Memory:    {GPU: "RTX 4070", Quant: "Q8_0"},
		Bandwidth: {GPU: "gb10", Quant: "F16"},
		Compute:   {GPU: "none", Quant: "Q4_K_M", Workload: "documents"},
	} {
		if p := plan(t, s, Options{}); p.Limit != want {
			t.Errorf("%s: %s", p.Label(), p.Answer())
		}
	}
}

func TestHopelessLoadsAreSaidSo(t *testing.T) {
	card := settings.Settings{GPU: "4090"}
	p := plan(t, card, Options{MinTPS: "100,000"})
	says(t, p.Answer()+p.Verdict(), "serves nobody", "more replicas would not help", "answers slow to")
	p = plan(t, card, Options{Rate: "500"})
	says(t, p.Verdict(), "the queue grows without end")
	if p.Rate <= 0 || p.Rate > p.Result.RPS || float64(p.ReplicasNeeded)*p.Rate < 500 {
		t.Error(p.Answer())
	}
}

func TestOptionsReachTheScenarioAndTheCommand(t *testing.T) {
	p := plan(t, settings.Settings{GPU: "4090"}, Options{
		Users: " 1,000 ", Pause: "2 min", Spread: "±20 %", Scheduler: "Fixed Batches", Chunk: "512", PromptCache: "No",
		Balancer: "round_robin", RoundTrip: "40ms", MaxTTFT: "0", MinTPS: "7,5 tok/s", MaxEndToEnd: "30 s", Requests: "500", Seed: "7",
	})
	s := p.Scenario
	if s.Load.Users != 1000 || s.Load.Pause != 120 || s.Load.Spread != 0.2 || s.Balancer != RoundRobin || s.RoundTrip != 0.04 ||
		s.Targets != (Targets{0, 7.5, 30}) || s.Seed != 7 || p.Result.Requests < 500 || p.Result.Requests > 500+p.Slots {
		t.Errorf("%+v", s)
	}
	says(t, p.Command().Line, "-b 512 --no-cont-batching --no-cache-prompt")
}
