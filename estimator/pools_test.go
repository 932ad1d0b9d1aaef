package estimator_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

func TestAddingACardNeverMakesAForecastWorse(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	cards := slices.DeleteFunc(slices.Clone(catalog.Parts()), func(p *catalog.Part) bool { return p.Unified() })
	chips := slices.DeleteFunc(slices.Clone(catalog.Parts()), func(p *catalog.Part) bool { return !p.Unified() || p.Vendor() == "Apple" })
	for range 1500 {
		var parts []*catalog.Part
		if random.IntN(5) == 0 {
			parts = append(parts, chips[random.IntN(len(chips))])
		}
		for range random.IntN(3) {
			parts = append(parts, cards[random.IntN(len(cards))])
		}
		added := cards[random.IntN(len(cards))]
		model, w := catalog.Models()[random.IntN(len(catalog.Models()))], estimator.Workloads()[random.IntN(4)]
		w.Thinking = 0
		var both [2]*estimator.Estimate
		for i, parts := range [][]*catalog.Part{parts, append(slices.Clone(parts), added)} {
			e, err := estimator.New(catalog.Typical().WithParts(parts...), w, estimator.Options{})
			if err == nil {
				both[i], err = e.Estimate(model, catalog.GGUF.Usual())
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		before, after := both[0], both[1]
		if before.Timing != nil && (after.Timing == nil || after.Timing.Total.Value > 1.001*before.Timing.Total.Value) {
			t.Errorf("%s for %s: %s on %v becomes %s with the %s: %v to %v tok/s",
				model.Name, w.Name, before.Fit, before.Machine.GPUs, after.Fit, added.Name, before.Decode, after.Decode)
		}
	}
}

func estimateOn(t *testing.T, s settings.Settings, model string) *estimator.Estimate {
	t.Helper()
	x, _, err := s.Estimate(settings.Home{This: catalog.Typical}, model)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestASlowCardIsLeftIdle(t *testing.T) {
	alone, both := estimateOn(t, settings.Settings{GPU: "4090"}, "llama3.1:8b"), estimateOn(t, settings.Settings{GPU: "4090 + mi50 32gb"}, "llama3.1:8b")
	if both.Decode != alone.Decode {
		t.Errorf("%v tok/s with both, and %v alone", both.Decode, alone.Decode)
	}
}

func TestOllamaDoesWhatItDoes(t *testing.T) {
	ollama := settings.Settings{GPU: "3090", Runtime: "ollama"}
	seeing, blind := estimateOn(t, ollama, "gemma3:12b"), estimateOn(t, settings.Settings{GPU: "3090", UBatch: "1024"}, "gemma3:12b")
	if extra := (seeing.GPU - blind.GPU).GiB(); extra < 1 || extra > 1.4 {
		t.Errorf("the projector takes %.2f GiB", extra)
	}
	ollama.Thinking = "on" // so that both turns are of one length
	one := estimateOn(t, ollama, "qwen3.5:9b")
	ollama.Parallel = "4"
	if four := estimateOn(t, ollama, "qwen3.5:9b"); four.Options.Parallel != 1 || four.GPU != one.GPU || four.Timing.TTFT.Value < 3*one.Timing.Total.Value {
		t.Errorf("got %d slots in %d bytes, and a wait of %v", four.Options.Parallel, four.GPU, four.TTFT)
	}
	if four := estimateOn(t, ollama, "qwen3:8b"); four.Options.Parallel != 4 {
		t.Errorf("a plain model gets %d slots", four.Options.Parallel)
	}
	if x := estimateOn(t, settings.Settings{GPU: "M4 Max 40-core", RAM: "128GB", Runtime: "ollama"}, "glm 4.5 air"); x.Download == nil || x.Download.Parts() > 1 {
		t.Errorf("it would pull %+v", x.Download)
	}
}

func TestSavedPromptsAreCountedAndLeaveRoom(t *testing.T) {
	tight := estimateOn(t, settings.Settings{GPU: "M4 10-core", RAM: "16GB"}, "gemma3:12b").Memory
	if window := 40 * 1024 * 8 * 512 * 2; tight.Saved != (estimator.Saved{Checkpoints: 2, Total: catalog.Bytes(2 * window)}) || tight.Host.Overhead < tight.Saved.Total {
		t.Errorf("got %+v in %+v", tight.Saved, tight.Host)
	}
	if agent := estimateOn(t, settings.Settings{GPU: "4090", Workload: "coding"}, "qwen3.5:9b").Memory; agent.Saved.Cache < agent.GPU.KV || !agent.Host.Fits() {
		t.Errorf("an agent gets %+v in %+v", agent.Saved, agent.Host)
	}
}
