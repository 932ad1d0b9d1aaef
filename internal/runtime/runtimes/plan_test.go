package runtimes

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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

func TestEveryRuntimeHasItsPackage(t *testing.T) {
	for _, facts := range catalog.Runtimes() {
		if got := Of(facts.ID).ID(); got != facts.ID {
			t.Errorf("%s is run by %s", facts.ID, got)
		}
	}
}

func TestCommandCarriesTheSettings(t *testing.T) {
	for _, c := range []struct {
		model string
		s     settings.Settings
		want  []string
	}{
		{
			"gpt-oss:20b",
			settings.Settings{GPU: "4060", CPUMoE: "12", Context: "32k", Parallel: "2", KVType: "q8_0", UBatch: "4096", Threads: "6"},
			[]string{"llama-server -hf ggml-org/gpt-oss-20b-GGUF:MXFP4 -c 32768 -np 2", "-ngl 25 --n-cpu-moe 12 -fa on -ctk q8_0 -ctv q8_0 -b 4096 -ub 4096 -t 6"},
		},
		{"llama3.3:70b", settings.Settings{GPU: "2x 3090", Quant: "Q4_K_M", GPULayers: "all", FlashAttn: "off"}, []string{"-ngl 81 -ts ", "-fa off"}},
		{"gemma3:4b", settings.Settings{GPU: "4090", Backend: "cpu"}, []string{"-ngl 0 -dev none", "--no-mmproj"}},
		{"qwen3:8b", settings.Settings{Thinking: "off"}, []string{"--reasoning off"}},
		{
			"llama3.1:8b",
			settings.Settings{GPU: "4090", Runtime: "ollama", Quant: "Q4_K_M", Parallel: "2", KVType: "q8_0"},
			[]string{"OLLAMA_NUM_PARALLEL=2 OLLAMA_KV_CACHE_TYPE=q8_0 ollama serve", "'FROM llama3.1:8b", "'PARAMETER num_ctx 8192'", "ollama run tokcast-llama-3.1-8b-q4_k_m"},
		},
		{"llama3.1:8b", settings.Settings{GPU: "M1 Max 32-core", Runtime: "mlx"}, []string{"mlx_lm.chat --model '<MLX repository of", "--max-kv-size 8192"}},
	} {
		x, _ := forecast(t, c.model, c.s)
		for _, want := range c.want {
			if line := Command(x).Line; !strings.Contains(line, want) {
				t.Errorf("%s lacks %s", line, want)
			}
		}
	}
}

func TestOllamaIsToldToJoinAFileInParts(t *testing.T) {
	x, _ := forecast(t, "qwen3:8b", settings.Settings{Quant: "Q4_K_M", Runtime: "ollama"})
	model := *x.Model
	for path, want := range map[string]bool{"/my models/q-00001-of-00002.gguf": true, "/my models/q.gguf": false} {
		model.OllamaTags, model.Source, x.Model = nil, &catalog.Source{Path: path, Quant: "Q4_K_M"}, &model
		if c := Command(x); !strings.Contains(c.Line, `FROM "`+path+`"`) || strings.Contains(strings.Join(c.Notes, ""), "--merge") != want {
			t.Errorf("got %+v", c)
		}
	}
}

func TestCommandKeepsANameAsText(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	x, _ := forecast(t, "qwen3:8b", settings.Settings{Quant: "Q4_K_M"})
	model := *x.Model
	model.GGUFRepo, x.Model = `it's "a" $(echo b); c`, &model
	out, err := exec.Command("sh", "-c", `printf '%s\n' `+Command(x).Line).Output()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"llama-server", "-hf", model.GGUFRepo + ":Q4_K_M"}, strings.Split(string(out), "\n")[:3]); diff != "" {
		t.Error(diff)
	}
}
