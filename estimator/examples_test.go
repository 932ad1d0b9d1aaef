package estimator_test

import (
	"testing"

	"tokcast/estimator"
)

// The worked examples of docs/method.md.

// dense17GB is a dense model in a file of 17 GB, with next to nothing in its context.
func dense17GB(t *testing.T, gpu, answer string) *estimator.Timing {
	return forecast(t, "gemma 3 27b", typed{GPU: gpu, Quant: "Q4_K_M", FileSize: "17GB", Cached: "0", Prompt: "16", Answer: answer}).Timing
}

func TestBandwidthOverSize(t *testing.T) {
	at273 := dense17GB(t, "GB10", "128")
	near(t, "the ceiling at 273 GB/s", at273.Ceiling, 16, 0.02)
	near(t, "the forecast at 273 GB/s", at273.Decode.Value, 12, 0.1)
	if at1000 := dense17GB(t, "RTX 4090", "128").Decode.Value; at1000 < 40 || at1000 > 50 {
		t.Errorf("at 1,000 GB/s the forecast is %.1f tok/s, want 40 to 50", at1000)
	}
}

func TestTheWaitIsThePromptOverThePrefillSpeed(t *testing.T) {
	for _, gpu := range []string{"M4 10-core", "RTX 3060 12GB"} {
		timing := forecast(t, "llama 3.1 8b", typed{GPU: gpu, Quant: "Q4_K_M", Cached: "0", Prompt: "20000"}).Timing
		near(t, "TTFT on "+gpu, timing.TTFT.Value, estimator.Seconds(20000/timing.Prefill.Value), 0.01)
	}
}

func TestTenTimesThePromptIsSomewhatOverTenTimesTheWait(t *testing.T) {
	wait := func(prompt string) estimator.Seconds {
		return forecast(t, "llama 3.1 8b", typed{GPU: "RTX 3090", Quant: "Q4_K_M", Cached: "0", Prompt: prompt}).Timing.TTFT.Value
	}
	if times := wait("10000") / wait("1000"); times < 10 || times > 14 {
		t.Errorf("the wait grows %.1f times, want 10 to 14", times)
	}
}

func TestGenerationTimeIsTokensOverSpeed(t *testing.T) {
	near(t, "the time of 600 tokens at about 12 tok/s", dense17GB(t, "GB10", "600").Generation.Value, 50, 0.1)
}

func TestTenTokensHaveNineGaps(t *testing.T) {
	timing := dense17GB(t, "GB10", "10")
	firstToLast := timing.Total.Value - timing.TTFT.Value
	near(t, "the time of nine gaps at about 12 tok/s", firstToLast, 0.75, 0.1)
	near(t, "TPOT", timing.TPOT, firstToLast/9, 1e-9)
	near(t, "the generation time", timing.Generation.Value, firstToLast, 1e-9)
}

func TestThePromptCacheAndLoadingChangeTheWait(t *testing.T) {
	x := forecast(t, "qwen3 coder 30b", typed{GPU: "RTX 5090", Quant: "Q4_K_M", Workload: "coding"})
	timing := x.Timing
	if timing.FirstTurn.Value < 8*timing.TTFT.Value {
		t.Errorf("reading 32,000 tokens takes %.1f s, and 2,000 take %.1f s", timing.FirstTurn.Value, timing.TTFT.Value)
	}
	near(t, "the cold start", timing.ColdTTFT.Value, timing.FirstTurn.Value+timing.Load, 1e-9)
}

func TestThinkingComesBeforeTheAnswer(t *testing.T) {
	s := typed{GPU: "RTX 4090", Quant: "Q4_K_M", Thinking: "on"}
	thinking := forecast(t, "qwen3 8b", s)
	near(t, "the wait for the first word", thinking.Timing.FirstWord.Value, thinking.Timing.TTFT.Value+600*thinking.Timing.TPOT, 1e-9)
	s.Thinking = "off"
	if plain := forecast(t, "qwen3 8b", s); plain.ThinkingTokens != 0 || !plain.ThinkingOff || plain.Quality >= thinking.Quality {
		t.Errorf("with thinking off it thinks for %d tokens, at quality %.0f against %.0f", plain.ThinkingTokens, plain.Quality, thinking.Quality)
	}
	s.Thinking, s.Answer = "", "400"
	if given := forecast(t, "qwen3 8b", s); given.ThinkingTokens != 0 {
		t.Errorf("a typed answer got %d more tokens of thinking", given.ThinkingTokens)
	}
}

func TestTheStepsLeadFromTheCeilingToTheForecast(t *testing.T) {
	timing := forecast(t, "gpt-oss 120b", typed{GPU: "RTX 4070"}).Timing
	speed := timing.Ceiling
	for _, step := range timing.Steps {
		if step.Speed > speed {
			t.Errorf("%s raises the speed from %.1f to %.1f", step.Cause, speed, step.Speed)
		}
		speed = step.Speed
	}
	near(t, "the last step", speed, timing.Decode.Value, 1e-9)
	if timing.DecodeBottleneck != estimator.HostRAM || timing.PrefillBottleneck != estimator.Transfer {
		t.Errorf("with experts in RAM the bottlenecks are %s and %s", timing.DecodeBottleneck, timing.PrefillBottleneck)
	}
}

func TestRangesWidenWithDoubt(t *testing.T) {
	width := func(model string, s typed) float64 {
		s.Quant, s.Cached = "Q4_K_M", "0"
		decode := forecast(t, model, s).Timing.Decode
		return float64(decode.High / decode.Low)
	}
	wellMeasured := width("llama 3.1 8b", typed{GPU: "RTX 4070"})
	for doubt, wider := range map[string]float64{
		"an unmeasured generation": width("llama 3.1 8b", typed{GPU: "B200"}),
		"an assumed clock":         width("llama 3.1 8b", typed{GPU: "RTX 4080 Laptop"}),
		"an offloaded model":       width("llama 3.3 70b", typed{GPU: "RTX 4070"}),
	} {
		if wider <= 1.01*wellMeasured {
			t.Errorf("the range spans %.2f with %s, and %.2f without", wider, doubt, wellMeasured)
		}
	}
}
