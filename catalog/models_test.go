package catalog

import (
	"errors"
	"math"
	"path"
	"slices"
	"testing"
	"time"

	"tokcast/internal/base/names"
)

func modelNamed(t *testing.T, name string) *Model {
	t.Helper()
	m, err := FindModel(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// wantCandidates checks that a name was refused, and that the refusal offers these.
func wantCandidates(t *testing.T, err error, ambiguous bool, want ...string) {
	t.Helper()
	var refusal *names.Error
	if !errors.As(err, &refusal) || refusal.Ambiguous != ambiguous {
		t.Errorf("got %v, want a refusal with ambiguous = %v that offers %q", err, ambiguous, want)
		return
	}
	for _, name := range want {
		if !slices.Contains(refusal.Candidates, name) {
			t.Errorf("%v: does not offer %s", err, name)
		}
	}
}

func TestEveryModelIsComplete(t *testing.T) {
	if got := len(Models()); got < 216 {
		t.Errorf("the catalog has %d models, want at least 216", got)
	}
	var unlicensed []string
	for _, m := range Models() {
		if err := m.Validate(); err != nil {
			t.Errorf("%s: %v", m.ID, err)
		}
		if _, err := time.Parse("2006-01", m.Released); err != nil || m.Released > Date {
			t.Errorf("%s: released %q, want a month up to %s", m.ID, m.Released, Date)
		}
		if m.Family == "" || len(m.Quants()) == 0 {
			t.Errorf("%s lacks a family or a quantization", m.ID)
		}
		if m.License == "" {
			unlicensed = append(unlicensed, m.ID)
		}
		if m.Traits.Maker == "" {
			t.Errorf("%s has no maker; run internal/dev/tools/lists", m.ID)
		}
		total, _ := m.Params()
		for _, d := range m.Downloads {
			bits := 8 * float64(d.Size) / float64(total)
			if (quantsByName()[d.Quant] == nil && (d.Tag == "" || d.Quant != "")) || (d.Size > 0 && (bits < 1 || bits > 36)) {
				t.Errorf("%s has the download %+v, of %.1f bits a weight", m.ID, d, bits)
			}
		}
	}
	// No source states this one.
	if want := []string{"ornith-ai/Ornith-1.5-122B"}; !slices.Equal(unlicensed, want) {
		t.Errorf("models with no licence: %q, want %q", unlicensed, want)
	}
}

func TestKindsOfAttention(t *testing.T) {
	for name, want := range map[string][]AttentionKind{
		"Llama 3.1 8B":            {Full},
		"Gemma 3 27B":             {Full, Sliding},
		"DeepSeek R1":             {Latent},
		"Qwen3.5 27B":             {Full, Recurrent},
		"Nemotron 3 Nano 30B-A3B": {NoAttention, Full, Recurrent},
	} {
		var got []AttentionKind
		for _, layer := range modelNamed(t, name).Layers {
			got = append(got, layer.Kind)
		}
		slices.Sort(got)
		got = slices.Compact(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s has layers of %q, want %q", name, got, want)
		}
	}
}

func TestParamsMatchTheMakersFigures(t *testing.T) {
	for _, c := range []struct {
		name          string
		total, active float64 // billions
	}{
		{"Llama 3.1 8B", 8.03, 8.03},
		{"Mixtral 8x7B", 46.7, 12.9},
		{"Mixtral 8x22B", 141, 39},
		{"Llama 4 Scout", 109, 17}, // the total includes a vision tower of 1%
		{"Qwen3 30B-A3B", 30.5, 3.3},
		{"DeepSeek R1", 671, 37},
	} {
		m := modelNamed(t, c.name)
		total, active := m.Params()
		if math.Abs(float64(total)/1e9/c.total-1) > 0.02 || math.Abs(float64(active)/1e9/c.active-1) > 0.02 {
			t.Errorf("%s has %d weights, %d active; want %vB and %vB", c.name, total, active, c.total, c.active)
		}
		if want := c.active < c.total; m.HasExperts() != want {
			t.Errorf("%s: HasExperts is not %v", c.name, want)
		}
	}
}

func TestEveryModelIsFoundByItsOwnNames(t *testing.T) {
	for _, m := range Models() {
		own := []string{m.ID, path.Base(m.ID), m.Name, m.Ollama, m.GGUFRepo}
		own = append(own, m.Tags()...)
		for _, name := range own {
			if got, err := FindModel(name); name != "" && got != m {
				t.Errorf("%q does not find %s: %v", name, m.ID, err)
			}
		}
	}
}

func TestModelNamesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"llama 3.1 8b":                "Llama 3.1 8B",
		" Llama3.1-8B\r\n":            "Llama 3.1 8B",
		"llama3.1:8b":                 "Llama 3.1 8B",
		"qwen3 30b a3b":               "Qwen3 30B-A3B",
		"qwen3 coder 30b":             "Qwen3 Coder 30B-A3B",
		"gpt-oss-120b":                "gpt-oss 120B",
		"gemma 3 27b":                 "Gemma 3 27B",
		"gemma 31b":                   "Gemma 4 31B", // not Gemma 3 1B
		"deepseek-r1:14b":             "DeepSeek R1 Distill Qwen 14B",
		"llama4:scout":                "Llama 4 Scout",
		"phi4":                        "Phi-4",
		"hf.co/unsloth/Qwen3-8B-GGUF": "Qwen3 8B",
	} {
		if got := modelNamed(t, typed).Name; got != want {
			t.Errorf("%q finds %s, want %s", typed, got, want)
		}
	}
}

func TestUnclearModelNamesGetCandidates(t *testing.T) {
	_, err := FindModel("mixtral")
	wantCandidates(t, err, true, "Mixtral 8x7B", "Mixtral 8x22B")
	_, err = FindModel("lama 3.1 8b")
	wantCandidates(t, err, false, "Llama 3.1 8B")
	_, err = FindModel("someone/Llama-3.1-8B-Uncensored")
	wantCandidates(t, err, false, "Llama 3.1 8B")
	_, err = FindModel("")
	wantCandidates(t, err, false)
}

func BenchmarkReadModels(b *testing.B) {
	for b.Loop() {
		readModels()
	}
}

func BenchmarkIndexModels(b *testing.B) {
	Models()
	for b.Loop() {
		indexModels(Models())
	}
}
