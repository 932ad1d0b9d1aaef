package settings

import (
	"errors"
	"flag"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"tokcast/catalog"
	"tokcast/estimator"
)

var typicalHome = Home{This: catalog.Typical}

func prepared(t *testing.T, s Settings) *estimator.Estimator {
	t.Helper()
	e, err := s.Estimator(typicalHome)
	if err != nil {
		t.Fatalf("%+v: %v", s, err)
	}
	return e
}

func TestWaysToWriteANumber(t *testing.T) {
	for _, text := range []string{"32k", "32K", " 32 k ", "32768", "32,768", "32 768", "32_768", "32'768", "32\u202f768", "32768.0", "3.2768e4", "32768 tokens"} {
		if got := prepared(t, Settings{Context: text}).Workload().Context; got != 32768 {
			t.Errorf("context %q is %d", text, got)
		}
	}
	for _, text := range []string{"64", "64GB", "64 gb", "64GiB", "64g", "65,536 MB", "64,0 GB", "0.0625TB"} {
		if got := prepared(t, Settings{RAM: text}).Machine().RAM.Size; got != catalog.From(catalog.Typed, 64*catalog.GiB) {
			t.Errorf("RAM %q is %v", text, got)
		}
	}
	for text, want := range map[string]catalog.Bytes{"4.9GB": 4.9e9, "4,9 gb": 4.9e9, "4GiB": 4 << 30, "4900000000": 4.9e9} {
		if got := prepared(t, Settings{FileSize: text}).Options().FileSize; got != want {
			t.Errorf("file size %q is %d", text, got)
		}
	}
}

func TestErrorsNameTheValueAndTheRemedy(t *testing.T) {
	for _, c := range []struct {
		s    Settings
		want string
	}{
		{Settings{Context: "32.768"}, `context "32.768" is not a whole number; write it like 32k`},
		{Settings{Context: "32.000"}, "not a whole number"},
		{Settings{Context: "8GB"}, "not understood"},
		{Settings{Context: "NaN"}, "not understood"},
		{Settings{Context: "1e30"}, "out of range"},
		{Settings{Context: "1"}, "raise it to 2"},
		{Settings{Prompt: "0"}, "give from 1"},
		{Settings{Cached: "-1"}, "give from 0"},
		{Settings{Parallel: "2.5"}, "not a whole number"},
		{Settings{Parallel: "1000", Prompt: "16m"}, `parallel "1000" would need`},
		{Settings{Parallel: "4", Prompt: "3000", Context: "8k"}, "each of 4 conversations; raise it to 12004"},
		{Settings{GPULayers: "-1"}, "from 0, or all"},
		{Settings{CPUMoE: "most"}, "20 or all"},
		{Settings{Workload: "games"}, "use chat, documents, coding or writing"},
		{Settings{FlashAttn: "maybe"}, "use on or off"},
		{Settings{RAMType: "DDR5-6"}, "like DDR5-6000"},
		{Settings{RAMBandwidth: "0"}, "GB/s"},
		{Settings{FileSize: "4.9"}, "needs a unit"},
		{Settings{FileSize: "900GB"}, "check the unit and the model"},
		{Settings{GPU: "0x 3090"}, "from 1 to 64 cards"},
		{Settings{GPU: "3090 +"}, "lacks a name"},
		{Settings{GPU: "M1 Max 32-core + 4090"}, "is no one computer"},
		{Settings{GPU: "M1 Max 32-core", Runtime: "llama.cpp", Quant: "mlx 4bit"}, "use the runtime mlx"},
	} {
		_, _, err := c.s.Estimate(typicalHome, "qwen3:8b")
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestDefaultsGiveWay(t *testing.T) {
	for name, c := range map[string]struct {
		s    Settings
		want [4]int // context, cached, prompt, answer
	}{
		"chat":                             {Settings{}, [4]int{8192, 2000, 200, 400}},
		"a context for each conversation":  {Settings{Parallel: "4"}, [4]int{4 * 8192, 2000, 200, 400}},
		"a typed context is shared":        {Settings{Parallel: "2", Context: "8k"}, [4]int{8192, 2000, 200, 400}},
		"the context grows":                {Settings{Prompt: "30000", Cached: "0", Answer: "720"}, [4]int{30720, 0, 30000, 720}},
		"typed lengths do not shrink":      {Settings{Prompt: "1000", Answer: "24", Context: "1k"}, [4]int{1024, 0, 1000, 24}},
		"a workload by another name works": {Settings{Workload: "Coding agent"}, [4]int{65536, 30000, 2000, 1000}},
	} {
		w := prepared(t, c.s).Workload()
		if got := [4]int{w.Context, w.Cached, w.Prompt, w.Answer}; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestLengthsShrinkInProportionToATypedContext(t *testing.T) {
	w := prepared(t, Settings{Workload: "RAG", Context: "8k"}).Workload()
	if w.Conversation() > 8192 || w.Conversation() < 7500 || math.Abs(float64(w.Prompt)/float64(w.Answer)-20000.0/600) > 1 {
		t.Errorf("got %+v", w)
	}
}

func TestTypedAnswerIncludesThinking(t *testing.T) {
	x, _, err := Settings{Answer: "100", Thinking: "on"}.Estimate(typicalHome, "gpt-oss:20b")
	if err != nil || x.ThinkingTokens != 0 || x.Workload.Answer != 100 {
		t.Errorf("got %+v, %v", x, err)
	}
}

func TestGPUsAsPeopleWriteThem(t *testing.T) {
	const one = "NVIDIA RTX 3090 24GB"
	for text, want := range map[string][]string{
		"none": nil, "3090": {one}, "2x RTX 3090": {one, one}, "2 × rtx3090": {one, one}, "3090x2": {one, one}, "RTX 3090 x 2": {one, one},
		"3090, 3090": {one, one}, "RTX 5080 + RTX 5060 Ti 16GB": {"NVIDIA RTX 5080 16GB", "NVIDIA RTX 5060 Ti 16GB"},
		"max+ 395 + 3090": {"AMD Ryzen AI Max+ 395", one},
	} {
		var got []string
		for _, gpu := range prepared(t, Settings{GPU: text}).Machine().GPUs {
			got = append(got, gpu.Name)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestEveryCatalogNameIsASetting(t *testing.T) {
	for _, part := range catalog.Parts() {
		if m, err := (Settings{GPU: part.Name}).Hardware(typicalHome); err != nil || len(m.GPUs) != 1 || m.GPUs[0].Name != part.Name {
			t.Errorf("GPU %s: %v", part.Name, err)
		}
	}
	for _, system := range catalog.Systems() {
		if m, err := (Settings{Machine: system.Name}).Hardware(Home{}); err != nil || m.Name != system.Name {
			t.Errorf("machine %s: %v", system.Name, err)
		}
	}
	for _, model := range catalog.Models() {
		for _, name := range []string{model.ID, model.Name} {
			if got, quant, err := findModel(name); got.ID != model.ID || quant != "" {
				t.Errorf("model %s: quantization %q, %v", name, quant, err)
			}
		}
	}
}

func TestTypedRAMReachesAGPUThatSharesIt(t *testing.T) {
	m := prepared(t, Settings{GPU: "Ryzen AI Max+ 395", RAM: "64GB", RAMType: "lpddr5x 4,000", RAMBus: "256-Bit"}).Machine()
	bandwidth, budget := m.GPUs[0].Bandwidth.Or(m.RAM.Peak()).Value, m.GPUBudget(m.GPUs[0], true).Value
	if bandwidth != 128 || budget != 56*catalog.GiB {
		t.Errorf("got %v GB/s and %v GiB", bandwidth, budget.GiB())
	}
}

func TestSettingsLeaveThisComputerAlone(t *testing.T) {
	chip, _ := catalog.FindPart("M1 Max 32-core")
	this := catalog.Typical().WithParts(chip)
	want := this.Clone()
	if _, err := (Settings{RAM: "8", RAMBus: "64"}).Hardware(Home{This: func() catalog.Machine { return this }}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, this); diff != "" {
		t.Error(diff)
	}
}

func TestQuantizationInANameOrBySize(t *testing.T) {
	for _, c := range []struct {
		s           Settings
		model, want string
	}{
		{Settings{}, "qwen3:8b-q8_0", "Q8_0"},
		{Settings{}, "hf.co/unsloth/Qwen3-8B-GGUF:UD-Q4_K_XL", "UD-Q4_K_XL"},
		{Settings{Quant: "q4_0"}, "qwen3:8b-q8_0", "Q4_0"},
		{Settings{Quant: "AWQ-4bit", FileSize: "5GB"}, "qwen3:8b", "Q4_K_M"},
		{Settings{FileSize: "8.7GB"}, "qwen3:8b", "Q8_0"},
	} {
		if x, _, err := c.s.Estimate(typicalHome, c.model); err != nil || x.Quant.Name != c.want {
			t.Errorf("%s with %+v: want %s; %v", c.model, c.s, c.want, err)
		}
	}
}

func TestAnySettingsGiveAnErrorOrAFiniteForecast(t *testing.T) {
	values := rapid.SampledFrom([]string{
		"0", "1", "2", "7", "64", "1000", "32k", "16m", "-1", "0.5", "1e9", "all", "none", "on", "off", "4090", "3x 3090", "M1 Max 32-core",
		"780M", "mlx", "ollama", "vulkan", "cpu", "coding", "q4_0", "F16", "5GB", "DDR4", "+", "\x00\n", "é",
	})
	check := func(t *rapid.T) {
		var s Settings
		for range rapid.IntRange(1, 12).Draw(t, "tries") {
			before := s
			fields := s.Fields()
			*fields[rapid.IntRange(0, len(fields)-1).Draw(t, "field")].Value = values.Draw(t, "value")
			x, _, err := s.Estimate(typicalHome, "gpt-oss:20b")
			switch {
			case err != nil && strings.Contains(err.Error(), "\n"):
				t.Fatalf("the error has two lines: %v", err)
			case err != nil:
				s = before
			case x.Timing != nil && !(x.Timing.Total.High > 0 && x.Timing.Total.High < math.MaxFloat64):
				t.Fatalf("%+v takes %v", s, x.Timing.Total)
			}
		}
	}
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, check)
}

func TestOnlyTheTypicalLaptopIsALaptop(t *testing.T) {
	for base, want := range map[string]string{"typical": "8-core desktop CPU", "typical-laptop": "8-core laptop CPU", "Typical Laptop": "8-core laptop CPU"} {
		if got := prepared(t, Settings{Machine: base, GPU: "4060 laptop"}).Machine().CPU.Name; got != want {
			t.Errorf("%s has a %s", base, got)
		}
	}
}
