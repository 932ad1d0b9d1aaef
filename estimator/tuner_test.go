package estimator_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime/runtimes"
)

// eachSetUp gives seeded machines, workloads and models, half of them with an MTP head.
func eachSetUp(t *testing.T, check func(estimate func(estimator.Options) *estimator.Estimate)) {
	random, models := rand.New(rand.NewPCG(18, 1)), catalog.Models()
	cards := []string{"RTX 3060 12GB", "RTX 4060 Laptop", "RTX 3090", "RTX 5090", "RX 7900 XTX", "M4 Pro 20-core", "AI Max+ 395"}
	for i := range 600 {
		part := valueOf(catalog.FindPart(cards[random.IntN(len(cards))]))
		machine, w, model := catalog.Typical().WithParts(part), estimator.Workloads()[random.IntN(4)], models[random.IntN(len(models))]
		if part.Kind == catalog.Desktop && random.IntN(3) == 0 {
			machine = machine.WithParts(part, part)
		}
		if i%2 == 0 {
			model = catalog.ModelWithID([]string{"Qwen/Qwen3.8-27B", "google/gemma-4-26B-A4B-it"}[i/2%2])
		}
		w.Reasoning = []estimator.Reasoning{estimator.ThinkAlways, estimator.ThinkNever}[random.IntN(2)]
		quants := newEstimator(t, machine, w, estimator.Options{}).Obtainable(model)
		if len(quants) > 0 {
			quant := quants[random.IntN(len(quants))]
			check(func(o estimator.Options) *estimator.Estimate {
				return valueOf(newEstimator(t, machine, w, o).Estimate(model, quant))
			})
		}
	}
}

func TestATunedPlanIsNeverSlower(t *testing.T) {
	chosen := map[estimator.Setting]bool{}
	eachSetUp(t, func(estimate func(estimator.Options) *estimator.Estimate) {
		plain, tuned := estimate(estimator.Options{}), estimate(estimator.Options{Tune: true})
		if plain.Timing != nil && (tuned.Timing == nil || tuned.Timing.Total.Value > plain.Timing.Total.Value) {
			t.Errorf("%s is slower for %s with %s", report.Label(plain), plain.Workload.Name, report.Tuning(tuned))
		}
		if tuned.Options.CacheType == estimator.CacheQ4 || (len(tuned.Gains) == 0) != (tuned.Decode == plain.Decode && tuned.TTFT == plain.TTFT) {
			t.Errorf("%s has the gains %q", report.Label(tuned), report.Tuned(tuned))
		}
		for _, gain := range tuned.Gains {
			chosen[gain.Setting] = true
		}
	})
	if len(chosen) != 4 {
		t.Errorf("it only ever chose %v", chosen)
	}
}

func TestATypedValueStands(t *testing.T) {
	i := 0
	eachSetUp(t, func(estimate func(estimator.Options) *estimator.Estimate) {
		typed := []estimator.Options{{CacheType: estimator.CacheF16}, {MicroBatch: 512}, {SplitMode: estimator.ByLayer}, {Speculate: estimator.NoSpeculation}, {DraftMax: 1}}[i%5]
		typed.Tune, i = true, i+1
		got := estimate(typed).Options
		if (typed.CacheType != "" && got.CacheType != typed.CacheType) || (typed.MicroBatch > 0 && got.MicroBatch != typed.MicroBatch) ||
			(typed.SplitMode != "" && got.SplitMode != typed.SplitMode) || (typed.Speculate != "" && got.Speculate != typed.Speculate) || (typed.DraftMax > 0 && got.DraftMax > 1) {
			t.Errorf("%+v became %+v", typed, got)
		}
	})
}

func TestTheTunersChoicesReachTheCommand(t *testing.T) {
	for _, c := range []struct {
		model string
		typed
		flag, line string
	}{
		{"qwen3.8-27b", typed{GPU: "4090", Quant: "Q4_K_M"}, "--spec-type draft-mtp", "MTP: "},
		{"qwen3.6-35b-a3b", typed{GPU: "3060 12GB", Workload: "coding"}, "-ub 2048", "the first turn waits"},
		{"qwen3-32b", typed{GPU: "2x3090"}, "-sm tensor", "A tensor split: "},
	} {
		x := forecast(t, c.model, c.typed)
		if command, lines := runtimes.Command(x).Line, strings.Join(report.Tuned(x), " "); !strings.Contains(command, c.flag) || !strings.Contains(lines, c.line) {
			t.Errorf("%s: %s", command, lines)
		}
		if c.Tune = "off"; strings.Contains(runtimes.Command(forecast(t, c.model, c.typed)).Line, c.flag) {
			t.Errorf("%s is tuned anyway", c.model)
		}
	}
}

func TestSpeculationHasItsCosts(t *testing.T) {
	with := func(model, gpu, method string) (gain float64, more catalog.Bytes) {
		s := typed{GPU: gpu, Quant: "Q4_K_M", Tune: "off"}
		plain := forecast(t, model, s)
		s.Speculate = method
		x := forecast(t, model, s)
		return float64(x.Decode / plain.Decode), x.GPU + x.Host - plain.GPU - plain.Host
	}
	dense, memory := with("qwen3.8-27b", "4090", "mtp")
	experts, _ := with("qwen3.6-35b-a3b", "5090", "mtp")
	drafted, _ := with("qwen3-30b-a3b", "5090", "draft")
	if dense < 1.3 || dense > 2 || experts >= dense || drafted >= 1 || memory < catalog.GiB/2 {
		t.Errorf("the gains are %.2f, %.2f and %.2f, and a head takes %d bytes", dense, experts, drafted, memory)
	}
}

func TestANarrowLinkSlowsWhatCrossesIt(t *testing.T) {
	for _, s := range []typed{{GPU: "3060 12GB"}, {GPU: "2x3090", SplitMode: "tensor"}} {
		s.Quant, s.Workload, s.Tune = "Q4_K_M", "documents", "off"
		wide := forecast(t, "qwen3-30b-a3b", s)
		for _, s.Link = range []string{"thunderbolt", "PCIe 3.0 x4", "3.94 GB/s"} {
			if narrow := forecast(t, "qwen3-30b-a3b", s); narrow.Prefill > 0.8*wide.Prefill {
				t.Errorf("%+v reads %.0f tok/s, against %.0f", s, narrow.Prefill, wide.Prefill)
			}
		}
	}
}
