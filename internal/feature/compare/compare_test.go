package compare

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

const mac = "Mac Studio M5 Max 40-core 128GB"

func request(t testing.TB, model string, machines ...string) (r Request) {
	t.Helper()
	m, err := catalog.FindModel(model)
	if err != nil {
		t.Fatal(err)
	}
	r.Subjects, r.Candidates = []Subject{{Model: m}}, catalog.Models()
	for i, name := range machines {
		name, ram, _ := strings.Cut(name, "/")
		r.Entrants = append(r.Entrants, Entrant{settings.Settings{Machine: name, RAM: ram}, i})
	}
	return r
}

func first(t testing.TB, r Request) *Round {
	t.Helper()
	c, err := New(settings.Home{}, r)
	if err != nil {
		t.Fatal(err)
	}
	return c.Rounds[0]
}

func expect(t *testing.T, sentences []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if all := strings.Join(sentences, " "); !strings.Contains(all, part) {
			t.Errorf("%q lacks %q", all, part)
		}
	}
}

func TestLikeWithLike(t *testing.T) {
	for _, w := range estimator.Workloads() {
		r := request(t, "qwen3 32b", "RTX 5090", "RTX 3060 12GB", mac, "typical")
		r.Shared.Workload = w.Name
		round := first(t, r)
		for _, x := range round.Results {
			if a := round.Results[0]; x.Quant != a.Quant || x.Context != a.Context || x.ThinkingTokens != a.ThinkingTokens {
				t.Errorf("%s: %s runs %s at %d, thinking %d", w.Name, x.On.Name, x.Quant.Name, x.Context, x.ThinkingTokens)
			}
		}
		if differences := round.Differences(); len(differences) > 1 || (differences != nil && !strings.HasPrefix(differences[0], "The tuning differs")) {
			t.Errorf("%s: %q", w.Name, differences)
		}
		if r.Shared.Tune = "off"; first(t, r).Differences() != nil {
			t.Errorf("%s, untuned: %q", w.Name, first(t, r).Differences())
		}
	}
}

func TestDifferencesAreCalledOut(t *testing.T) {
	r := request(t, "gemma 3 27b", "RTX 5090", "RTX 5060 Ti 16GB", mac)
	r.OwnQuants = true
	expect(t, first(t, r).Differences(), "The quantization differs")
	for _, shared := range []settings.Settings{{Runtime: "MLX"}, {Quant: "MLX-4BIT"}} {
		r.OwnQuants, r.Shared = false, shared
		round := first(t, r)
		expect(t, round.Differences(), "The runtime differs", "MLX on "+mac)
		if round.Results[0].Quant != round.Results[1].Quant {
			t.Errorf("%+v: the cards run different files", shared)
		}
	}
}

func TestAMachineTooSmallDoesNotStopTheRest(t *testing.T) {
	round := first(t, request(t, "gpt-oss-120b", "RTX 4060/16GB", mac))
	expect(t, round.Verdict(), "Only "+mac, "Does not fit: NVIDIA RTX 4060")
	if small := round.Results[0]; small.Runs() || small.Energy() != nil || small.SpeedPerPrice() != nil || small.On.Best == nil {
		t.Errorf("the small machine has %+v", small.Summary)
	}
	expect(t, first(t, request(t, "gpt-oss-120b", "typical/8GB", "typical/16GB")).Verdict(), "fits none of these machines. Choose a smaller")
}

// timed makes up a result whose ranges are a tenth either way.
func timed(name string, speed estimator.TokensPerSecond, wait estimator.Seconds) Result {
	return Result{On: &Machine{Name: name}, Estimate: &estimator.Estimate{
		Summary:  estimator.Summary{Fit: estimator.OnGPU, Decode: speed, Quant: &catalog.Quant{Name: "Q4"}},
		Workload: estimator.Workload{Answer: 101}, Options: estimator.Options{Parallel: 1},
		Timing: &estimator.Timing{
			Decode: estimator.Range[estimator.TokensPerSecond]{Value: speed, Low: speed * 0.9, High: speed * 1.1},
			TTFT:   estimator.Range[estimator.Seconds]{Value: wait, Low: wait * 0.9, High: wait * 1.1},
		},
	}}
}

func TestTheVerdictWeighsGenerationAndWaitingApart(t *testing.T) {
	round := Round{Results: []Result{timed("Card", 40, 10), timed("Mac", 44, 50)}}
	if diff := cmp.Diff([]string{
		"Generation: no clear winner between Mac (44 tok/s) and Card (40 tok/s).",
		"First token: Card is the soonest, at 10 s; Mac (50 s) takes 5.0 times as long.",
	}, round.Verdict()); diff != "" {
		t.Error(diff)
	}
}

func TestCosts(t *testing.T) {
	r := request(t, "llama 3.1 8b", "RTX 3090", mac)
	r.Prices = r.Prices.WithPrice(prices.Item{Kind: prices.OfCard, Name: "NVIDIA RTX 3090 24GB"}, 700).WithPrice(prices.Rest, 300)
	round := first(t, r)
	card, watts := round.Results[0], float64(round.Results[0].On.Cost.Power.Total().Value)
	if *card.SpeedPerPrice() != float64(card.Decode)*1000/1000 || math.Abs(*card.Energy()*3.6*float64(card.Decode)-watts) > 1e-6 {
		t.Errorf("at $1,000, %v W and %v tok/s: %q", watts, card.Decode, card.CostCells())
	}
	if round.Results[1].Energy() != nil {
		t.Error("a Mac of unknown power has an energy")
	}
}

func TestNamesakesAreToldApart(t *testing.T) {
	round := first(t, request(t, "llama 3.1 8b", "4090/32GB", "4090", "4090"))
	expect(t, names(round.Results), "(32 GiB RAM) ", "(64 GiB RAM) (no. 2)", "(no. 3)")
}

func TestHostedFigures(t *testing.T) {
	for _, h := range HostedModels() {
		if model, err := catalog.FindModel(h.ID); err != nil || !h.Is(model) || len(h.Services) == 0 {
			t.Errorf("%s: %v", h.ID, err)
		}
		for _, s := range h.Services {
			if s.Speed <= 0 || s.Date == "" || s.Credit == "" || (s.TTFT != nil && *s.TTFT <= 0) {
				t.Errorf("%s: %+v", h.ID, s)
			}
		}
	}
}

func TestLanes(t *testing.T) {
	round := Round{Results: []Result{timed("Card", 50, 3)}}
	hosted := &Hosted{Name: "Big", Services: []Service{{Speed: 100, TTFT: new(estimator.Seconds(0.5)), Date: "2025-01"}, {Speed: 100}}}
	var durations, labels []string
	lanes := round.Lanes(hosted, Network{RoundTrip: 0.25, Queue: 1.25})
	for _, lane := range lanes {
		durations, labels = append(durations, lane.Duration()), append(labels, lane.Label)
	}
	if diff := cmp.Diff([]string{"5.0 s", "3.0 s", "2.5 s or more"}, durations); diff != "" {
		t.Error(diff)
	}
	expect(t, labels, "Forecast", "Published 2025-01 for Big", "no TTFT published")
	if waiting, halfway, done := lanes[0].At(2), lanes[0].At(4), lanes[0].At(5); waiting.Text != "" || halfway.Written != 51.0/101 || halfway.Text == "" || done.Written != 1 {
		t.Errorf("%+v, then %+v, then %+v", waiting, halfway, done)
	}
}

func TestReadDelay(t *testing.T) {
	for text, want := range map[string]estimator.Seconds{"": 0, "0": 0, "250": 0.25, " 250 MS ": 0.25, "1,5 s": 1.5, "2min": 120, "-1": -1, "soon": -1, "1e9 s": -1, "3 days": -1} {
		if got, err := ReadDelay("queue", text); (err != nil) != (want < 0) || (err == nil && got != want) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func BenchmarkSixMachines(b *testing.B) {
	r := request(b, "gemma 3 27b", "RTX 3090", "2x RTX 5060 Ti 16GB", mac, "Framework Desktop 128GB", "RTX 4060", "typical")
	for b.Loop() {
		first(b, r)
	}
}
