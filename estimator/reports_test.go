package estimator_test

import (
	"slices"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime/runtimes"
)

// Faults that users reported against other tools; each test names its report.
// One person's speed is one sample, so speeds are allowed a quarter.
const oneSample = 0.25

// llmfit 302.
func TestASmallModelFitsALaptopAtTheWorkloadsContext(t *testing.T) {
	x := forecast(t, "qwen3.5 9b", typed{GPU: "RTX 4060 Laptop", Quant: "Q4_K_M"})
	if verdict := report.Verdict(&x.Summary); x.Fit != estimator.OnGPU || !strings.Contains(verdict, "8K") {
		t.Errorf("the verdict is %q", verdict)
	}
}

// llmfit 951.
func TestOnlyAHybridsAttentionLayersHaveACache(t *testing.T) {
	x := forecast(t, "qwen3.5 9b", typed{GPU: "RTX 4090", Quant: "Q4_K_M", Context: "32k"})
	if x.Memory.GPU.KV != catalog.GiB {
		t.Errorf("the cache takes %d bytes, want 1 GiB", x.Memory.GPU.KV)
	}
}

// whichllm 0.5.14.
func TestALongContextOverflowsACard(t *testing.T) {
	x := forecast(t, "llama 3.1 8b", typed{GPU: "RTX 4080 16GB", Quant: "Q4_K_M", Context: "128k", GPULayers: "all"})
	near(t, "weights and cache", (x.File + x.Memory.GPU.KV).GiB(), 20.6, 0.005)
	if x.Fit != estimator.NoFit || x.Timing == nil {
		t.Errorf("the fit is %q with timing %v; want no fit, with the speeds of the given split", x.Fit, x.Timing)
	}
}

// llmfit 973.
func TestNativeExpertsKeepTheirEncoding(t *testing.T) {
	for model, size := range map[string]catalog.Bytes{"gpt-oss 120b": 63.4e9, "gpt-oss 20b": 12.1e9} {
		x := forecast(t, model, typed{Quant: "Q8_0"})
		near(t, model+" as Q8_0", x.File, size, 0.005)
		if slices.Contains(x.Model.Quants(), x.Quant) {
			t.Errorf("%s is offered as Q8_0", model)
		}
	}
}

// llmfit 621.
func TestEachQuantizationHasItsLargestContext(t *testing.T) {
	s, previous := typed{GPU: "RTX 3090", KVType: "f16"}, 0
	for _, s.Quant = range []string{"Q6_K", "Q4_K_M", "Q3_K_M"} {
		s.Context = ""
		largest := forecast(t, "mistral small 3.2", s).MaxContext
		if largest <= previous {
			t.Errorf("%s holds %d tokens, and the larger file %d", s.Quant, largest, previous)
		}
		for extra, want := range map[int]estimator.Fit{0: estimator.OnGPU, 256: estimator.Offload} {
			s.Context = report.Count(largest + extra)
			if got := forecast(t, "mistral small 3.2", s).Fit; got != want {
				t.Errorf("%s at %s tokens: the fit is %q, want %q", s.Quant, s.Context, got, want)
			}
		}
		previous = largest
	}
}

// LM Studio 1753.
func TestExpertsGoToRAMWhenTheCardIsFull(t *testing.T) {
	x := forecast(t, "gemma 4 26b", typed{GPU: "RTX 3070", RAM: "32GB", Quant: "Q4_K_M"})
	if x.Fit != estimator.Offload || x.Options.Split.CPUExperts == 0 || !x.Memory.GPU.Fits() || x.Memory.Host.KV != 0 {
		t.Errorf("the fit is %q, split %+v, memory %+v", x.Fit, x.Options.Split, x.Memory)
	}
}

// gguf-parser-go 42.
func TestTheOutputIsTheFirstLayerOnTheGPU(t *testing.T) {
	on := func(layers string) estimator.Use {
		return forecast(t, "llama 3.1 8b", typed{GPU: "RTX 4090", Quant: "Q4_K_M", GPULayers: layers}).Memory.GPU
	}
	const outputTable = 4096 * 128256 * 210 / 256 // Q6_K
	if none, one := on("0"), on("1"); none.Weights != 0 || one.Weights != outputTable || one.KV != 0 {
		t.Errorf("no layer takes %+v, and one takes %+v", none, one)
	}
	if most, all := on("32"), on("33"); all.KV == 0 || most.KV != all.KV*31/32 {
		t.Errorf("32 of 33 layers hold %d of %d bytes of cache", most.KV, all.KV)
	}
}

// llmfit 969.
func TestALargeExpertModelOnStrixHalo(t *testing.T) {
	for cached, want := range map[string]estimator.TokensPerSecond{"0": 50, "8k": 42} {
		x := forecast(t, "gpt-oss 120b", typed{GPU: "Ryzen AI Max+ 395", Cached: cached, Answer: "128"})
		near(t, "the speed after "+cached, x.Decode, want, oneSample)
	}
}

// llmfit 449 and 474: one formula must serve expert models of any sparsity.
func TestExpertModelsPayForTheirLayersAsWellAsTheirBytes(t *testing.T) {
	reached := func(model string) float64 {
		timing := forecast(t, model, typed{GPU: "RTX 5090", Quant: "Q4_K_M"}).Timing
		return float64(timing.Decode.Value / timing.Ceiling)
	}
	if sparse, coarse := reached("Qwen/Qwen3-30B-A3B"), reached("mixtral 8x7b"); sparse > 0.75*coarse {
		t.Errorf("small experts reach %.2f of their ceiling, and large ones %.2f", sparse, coarse)
	}
}

// ollama 11772. With the experts in RAM and the rest on the card, generation was
// 2.5 times as fast as on the CPU alone, and prefill 15 times. The report names
// neither CPU nor RAM, so only the order of those gains is checked, on a slow desktop
// and a fast one. The context is Ollama's default for that card.
func TestExpertsInRAMCutTheWait(t *testing.T) {
	for cpu, ram := range map[string]string{"Ryzen 5 3600": "DDR4-3200", "Ryzen 9 7950X": "DDR5-6000"} {
		s := typed{Quant: "Q4_K_M", Runtime: "ollama", CPU: cpu, RAMType: ram, Context: "4096", Cached: "0", Prompt: "2700", Answer: "128"}
		alone := forecast(t, "qwen3.6 35b", s)
		s.GPU, s.CPUMoE = "RTX 5080", "all"
		helped := forecast(t, "qwen3.6 35b", s)
		decodeGain, prefillGain := helped.Decode/alone.Decode, helped.Prefill/alone.Prefill
		if !(1 < decodeGain && decodeGain < prefillGain) {
			t.Errorf("beside a %s, the card makes generation %.1f times as fast, and prefill %.1f times", cpu, decodeGain, prefillGain)
		}
	}
}

// llmfit 292.
func TestTheCommandsSettingsGiveTheSameForecast(t *testing.T) {
	s := typed{GPU: "RTX 3060 12GB", Quant: "Q4_K_M", Context: "32k", KVType: "q8_0"}
	x := forecast(t, "qwen3.6 35b", s)
	words := strings.Fields(runtimes.Command(x).Line)
	after := func(flag string) string { return words[slices.Index(words, flag)+1] }
	s.Context, s.GPULayers, s.CPUMoE, s.KVType = after("-c"), after("-ngl"), after("--n-cpu-moe"), after("-ctk")
	if again := forecast(t, "qwen3.6 35b", s); again.Summary != x.Summary {
		t.Errorf("%v gives %+v, not %+v", words, again.Summary, x.Summary)
	}
}

// llmfit 150.
func TestTheBestModelThatIsFastEnoughWins(t *testing.T) {
	r := rank(t, typed{GPU: "RTX 4090", Workload: "coding"})
	if r.Best.Decode < 40 || !r.Best.FastEnough() {
		t.Errorf("%s runs at %.0f tok/s", r.Best.Model.Name, r.Best.Decode)
	}
	for _, entry := range r.Entries {
		if s := entry.Best; s.FastEnough() && s.Quality > r.Best.Quality+5 {
			t.Errorf("%s is fast enough, and rates %.0f against the pick's %.0f", s.Model.Name, s.Quality, r.Best.Quality)
		}
	}
}

// whichllm 76.
func TestASmallGPUGetsAUsablePickWithAReason(t *testing.T) {
	r := rank(t, typed{GPU: "RTX 3060 Laptop", RAM: "16GB"})
	best := report.Picks(&r, workloadNamed("chat"))[0]
	if best.Decode < 10 || best.TTFT > 5 || !strings.Contains(best.Reason, "tok/s") {
		t.Errorf("the pick is %s at %.0f tok/s: %s", best.Model.Name, best.Decode, best.Reason)
	}
}

// llm-checker 101.
func TestEachModelIsRankedOnce(t *testing.T) {
	seen := map[*catalog.Model]bool{}
	r := rank(t, typed{GPU: "RTX 4090"})
	for _, entry := range r.Entries {
		seen[entry.Best.Model] = true
	}
	if len(seen) != len(catalog.Models()) || len(r.Entries) != len(seen) {
		t.Errorf("%d entries hold %d of %d models", len(r.Entries), len(seen), len(catalog.Models()))
	}
}

// llmfit 322 and whichllm 65.
func TestMixedCardsShareAModel(t *testing.T) {
	x := forecast(t, "qwen3 32b", typed{GPU: "RTX 5080 + RTX 5060 Ti 16GB", Quant: "Q4_K_M"})
	cards := x.Memory.Cards
	if x.Fit != estimator.OnGPU || len(cards) != 2 || !cards[0].Fits() || !cards[1].Fits() || cards[0].Layers+cards[1].Layers != 65 {
		t.Errorf("the fit is %q, on %+v", x.Fit, cards)
	}
	if small := forecast(t, "qwen3 8b", typed{GPU: "RTX 5060 Ti 16GB + RTX 5080", Quant: "Q4_K_M"}).Memory.Cards; len(small) != 1 || small[0].Index != 1 {
		t.Errorf("a small model runs on %+v, not on the faster card alone", small)
	}
}

// llmfit 13.
func TestCardsOfTwoMakersShareVulkan(t *testing.T) {
	x := forecast(t, "llama 3.3 70b", typed{GPU: "RTX 3090 + RX 7900 XTX", Quant: "Q4_K_M"})
	if x.Fit != estimator.OnGPU || x.Options.Backend != catalog.Vulkan {
		t.Errorf("the fit is %q under %s", x.Fit, x.Options.Backend)
	}
}
