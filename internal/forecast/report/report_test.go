package report

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

func forecast(t *testing.T, model string, s settings.Settings) (*estimator.Estimate, *estimator.Estimator) {
	t.Helper()
	x, e, err := s.Estimate(settings.Home{This: catalog.Typical}, model)
	if err != nil {
		t.Fatal(err)
	}
	return x, e
}

func TestPlacementInWords(t *testing.T) {
	for want, s := range map[string]settings.Settings{
		"All its layers are on the GPU":      {GPU: "4090"},
		"The CPU runs all of it":             {},
		"spread over 2 cards":                {GPU: "2x 4060", GPULayers: "all"},
		"The experts of 12 of its 24 layers": {GPU: "4090", CPUMoE: "12"},
		"5 of its 24 layers stay in RAM":     {GPU: "4090", GPULayers: "20"},
		"on the GPU, which can give":         {GPU: "4060", GPULayers: "all"},
		"this machine can give":              {RAM: "8"},
	} {
		if x, _ := forecast(t, "gpt-oss:20b", s); !strings.Contains(Placement(x), want) {
			t.Errorf("got %q, want %q", Placement(x), want)
		}
	}
}

func TestTipsNameWhatHelps(t *testing.T) {
	for want, s := range map[string]settings.Settings{
		" (quality ":                    {GPU: "4060", Quant: "F16"},
		"Leave the layers to be placed": {GPU: "4090", Quant: "Q4_K_M", GPULayers: "5"},
		"Shorten the context":           {GPU: "4060", Quant: "Q4_K_M", Context: "128k"},
		"Keep the KV cache in q8_0":     {GPU: "4060", Quant: "Q4_K_M", Context: "24k", Tune: "off"},
		"of GPU memory would hold all":  {GPU: "4060", Quant: "Q8_0"},
	} {
		x, e := forecast(t, "llama3.1:8b", s)
		if tips := Tips(e, x); !slices.ContainsFunc(tips, func(tip string) bool { return strings.Contains(tip, want) }) {
			t.Errorf("got %q, want %q", tips, want)
		}
	}
}

// A change that slows a model can turn its thinking off, and so start the answer sooner.
func TestNoTipTakesTheCreditForLessThinking(t *testing.T) {
	offered := false
	for bandwidth := 15; bandwidth <= 60; bandwidth++ {
		s := settings.Settings{GPU: "4060 laptop", Quant: "Q4_K_M", RAMBandwidth: strconv.Itoa(bandwidth)}
		x, e := forecast(t, "Qwen/Qwen3-30B-A3B", s)
		for _, tip := range Tips(e, x) {
			if strings.HasPrefix(tip, "Turn thinking off") {
				offered = true
			} else if x.ThinkingTokens > 0 && strings.Contains(tip, "micro-batch") && strings.Contains(tip, "the answer starts") {
				t.Errorf("at %d GB/s: %s", bandwidth, tip)
			}
		}
	}
	if !offered {
		t.Error("turning thinking off is never offered")
	}
}

func TestFilesThatAreRatedWithoutThinkingAreNamed(t *testing.T) {
	files := func(s settings.Settings) (all []*estimator.Estimate) {
		for _, s.Quant = range []string{"Q2_K", "Q8_0", "F16"} {
			x, _ := forecast(t, "Qwen/Qwen3-8B", s)
			all = append(all, x)
		}
		return all
	}
	mixed := files(settings.Settings{GPU: "4060"})
	if got := MixedThinking(mixed); !strings.Contains(got, Speed(mixed[2].Decode)+" tok/s or less") || mixed[1].ThinkingOff {
		t.Errorf("got %q", got)
	}
	for _, s := range []settings.Settings{{GPU: "4090"}, {GPU: "4060", Thinking: "off"}} {
		if got := MixedThinking(files(s)); got != "" {
			t.Errorf("all think alike, and it says %q", got)
		}
	}
}

func TestEveryModelIsToldInFull(t *testing.T) {
	for _, s := range []settings.Settings{
		{GPU: "4060", RAM: "16"},
		{Workload: "coding", Answer: "1", Prompt: "1"},
		{GPU: "M1 Max 32-core", Runtime: "mlx"},
		{GPU: "2x 3090", GPULayers: "10", Runtime: "ollama", Parallel: "3"},
	} {
		for _, model := range catalog.Models() {
			x, e := forecast(t, model.ID, s)
			texts := append(Tips(e, x), Label(x), About(model), Verdict(&x.Summary), Placement(x), Reason(&x.Summary, x.Workload), QualityBasis(&x.Summary))
			if x.Timing != nil {
				texts = append(texts, DecodeBottleneck(x.Timing), PrefillBottleneck(x.Timing))
				texts = append(texts, checkSteps(t, x)...)
			}
			if all := strings.Join(texts, "\n"); slices.Contains(texts, "") || strings.Contains(all, "NaN") || strings.Contains(all, "%!") || strings.Contains(all, " -1") {
				t.Fatalf("%+v:\n%s", s, all)
			}
			if _, err := json.Marshal(NewEstimateJSON(x, Command{})); err != nil {
				t.Fatalf("%s: %v", Label(x), err)
			}
		}
	}
}

// checkSteps wants them to fall from the ceiling to the forecast.
func checkSteps(t *testing.T, x *estimator.Estimate) (texts []string) {
	t.Helper()
	speed := x.Timing.Ceiling
	for i, step := range Steps(x) {
		speculating := x.Options.Speculate != estimator.NoSpeculation && i == len(Steps(x))-1
		if step.Speed > speed*1.0001 && !speculating {
			t.Fatalf("%s: the steps rise: %v", Label(x), Steps(x))
		}
		speed, texts = step.Speed, append(texts, step.Text)
	}
	if ratio := speed / x.Decode; ratio < 0.999 || ratio > 1.001 {
		t.Fatalf("%s: the steps end at %v, not at %v", Label(x), speed, x.Decode)
	}
	return texts
}

func TestReasonNamesWhatIsMissedMost(t *testing.T) {
	model, _ := catalog.FindModel("qwen3:8b")
	w := estimator.Workload{Name: "chat", Goal: estimator.Goal{Speed: 10, TTFT: 5, FirstTurn: 60, Thinking: 20}}
	for want, s := range map[string]estimator.Summary{
		"fast enough for chat: 20 tok/s all on the GPU": {Decode: 20, TTFT: 1, Shortfall: 0.5},
		"just under the 10 tok/s":                       {Decode: 9.97, TTFT: 1, Shortfall: 10 / 9.97},
		"5.0 tok/s where 10 are wanted":                 {Decode: 5, TTFT: 1, Shortfall: 2},
		": 15 s until the first token":                  {Decode: 20, TTFT: 15, Shortfall: 3},
		": it thinks for 40 s first":                    {Decode: 20, TTFT: 1, ThinkingTokens: 800, Shortfall: 2},
		": the first turn waits 90 s":                   {Decode: 20, TTFT: 1, Shortfall: 1.5},
	} {
		s.Model, s.Fit = model, estimator.OnGPU
		if !strings.Contains(Reason(&s, w), want) {
			t.Errorf("got %q, want %q", Reason(&s, w), want)
		}
	}
}
