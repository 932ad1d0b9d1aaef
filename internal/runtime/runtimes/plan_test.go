package runtimes

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

func forecast(t *testing.T, model string, s settings.Settings) (*estimator.Estimate, *estimator.Estimator) {
	t.Helper()
	s.Shell = cmp.Or(s.Shell, "posix")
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

type typed = settings.Settings

// A want that begins with ! must be absent.
func TestCommandCarriesTheSettings(t *testing.T) {
	const mac = "M4 Max 40-core"
	for _, c := range []struct {
		model string
		s     typed
		want  []string
	}{
		{
			"gpt-oss:20b",
			typed{GPU: "4060", CPUMoE: "12", Context: "32k", Parallel: "2", KVType: "q8_0", UBatch: "4096", Threads: "6"},
			[]string{"-hff gpt-oss-20b-MXFP4.gguf -c 32768 -np 2 -kvu", "-ngl 999 --n-cpu-moe 12 -fa on -ctk q8_0 -ctv q8_0 -b 4096 -ub 4096 -t 6"},
		},
		{"qwen3-8b", typed{GPU: "4070", FlashAttn: "off", KVType: "q8_0"}, []string{"-fa off", "!-ctv"}},
		{"llama3.3:70b", typed{GPU: "2x 3090", GPULayers: "all", FlashAttn: "off"}, []string{"-ngl 999 -ts ", "-fa off", "!-dev"}},
		{"gemma3:4b", typed{GPU: "4090", Backend: "cpu"}, []string{"-ngl 0 -dev none", "--no-mmproj"}},
		{"qwen3:8b", typed{Thinking: "off"}, []string{"--reasoning off", "--cache-ram 0", "!--ctx-checkpoints"}},
		{"gemma 4 12b", typed{GPU: "4090", Quant: "Q6_K"}, []string{"-hff gemma-4-12b-it-Q6_K.gguf", "!qat", "--ctx-checkpoints 2"}},
		{"gpt-oss 120b", typed{GPU: mac, RAM: "128GB"}, []string{"MXFP4_MOE-00001-of-00002.gguf"}},
		{"llama 3.2 3b", typed{Quant: "F16"}, []string{"-hff", "!BF16"}},
		{"bartowski/Qwen_Qwen3-8B-GGUF:Q4_K_M", typed{}, []string{"-hf bartowski/Qwen_Qwen3-8B-GGUF -hff Qwen_Qwen3-8B-Q4_K_M.gguf"}},
		{"qwen3.8:27b", typed{GPU: "3090"}, []string{"-ngl 999"}},
		{"llama3.1:8b", typed{GPU: "2x 3090", SplitMode: "layer"}, []string{"-dev CUDA0", "!-ts"}},
		{"llama3.1:8b", typed{GPU: "mi50 32gb + 4090"}, []string{"-dev CUDA0", "!-ts"}},
		{
			"llama3.1:8b",
			typed{GPU: "4090", Runtime: "ollama", Parallel: "2", KVType: "q8_0"},
			[]string{"OLLAMA_NUM_PARALLEL=2 OLLAMA_FLASH_ATTENTION=1 OLLAMA_KV_CACHE_TYPE=q8_0", "ollama serve", "'FROM llama3.1:8b-instruct-q4_K_M'", "'PARAMETER num_ctx 8192'", "ollama run tokcast-llama-3.1-8b-q4_k_m"},
		},
		{"llama3.1:8b", typed{GPU: "4090", Runtime: "ollama"}, []string{"!serve", "num_batch 1024", "num_gpu 999"}},
		{"qwen3:32b", typed{GPU: "3090", Runtime: "ollama"}, []string{"FROM qwen3:32b-q4_K_M", "num_batch 512"}},
		{"llama3.2:3b", typed{GPU: "780M", Runtime: "ollama"}, []string{"OLLAMA_IGPU_ENABLE=1"}},
		{"llama3.2:3b", typed{GPU: mac, Runtime: "ollama"}, []string{"!serve"}},
		{"llama3.1:8b", typed{GPU: "4090 + mi50 32gb", Runtime: "ollama"}, []string{"OLLAMA_VULKAN=0", "nvidia-smi"}},
		{"qwen3.5:9b", typed{GPU: "4090", Runtime: "ollama", Parallel: "4"}, []string{"!NUM_PARALLEL", "num_ctx 8192"}},
		{"qwen3.5:9b-mlx", typed{GPU: mac}, []string{"'FROM qwen3.5:9b-mlx'", "!num_gpu"}},
		{"laguna-xs-2.1:nvfp4", typed{GPU: mac, Runtime: "ollama"}, []string{"'FROM laguna-xs-2.1:nvfp4'"}},
		{"llama3.1:8b", typed{GPU: mac, Runtime: "mlx", Workload: "coding", Quant: "MLX-4BIT"}, []string{"mlx_lm.server --model mlx-community/Llama-3.1-8B-Instruct-", "--max-tokens 65536"}},
		{"qwen3 8b", typed{GPU: mac, Runtime: "mlx", Quant: "BF16", Thinking: "off"}, []string{"-bf16 ", `'{"enable_thinking":false}'`}},
		{"qwen3:8b", typed{GPU: "4090", Runtime: "lmstudio"}, []string{
			"lms get https://huggingface.co/unsloth/Qwen3-8B-GGUF/blob/main/Qwen3-8B-Q4_K_M.gguf --gguf -y",
			"lms load --exact unsloth/Qwen3-8B-GGUF/Qwen3-8B-Q4_K_M.gguf -y -c 8192 --parallel 1 --gpu max && lms server start",
		}},
		{"qwen3:30b", typed{GPU: "3060 12gb", Runtime: "lmstudio"}, []string{"--gpu 0."}},
		{"qwen3 8b", typed{GPU: mac, Runtime: "lmstudio", Quant: "MLX-4BIT"}, []string{"--mlx", "!--gpu"}},
	} {
		x, _ := forecast(t, c.model, c.s)
		line := Command(x).Line
		for _, want := range c.want {
			if text, absent := strings.CutPrefix(want, "!"); strings.Contains(line, text) == absent {
				t.Errorf("%s: want %s in %s", c.model, want, line)
			}
		}
	}
}

func TestAPartialCountIncludesTheMTPBlock(t *testing.T) {
	x, _ := forecast(t, "qwen3.8 27b", typed{GPU: "3060 12gb", Quant: "IQ4_XS"})
	want := fmt.Sprintf("-ngl %d ", x.Model.Depth()-x.HostLayers+2)
	if x.HostLayers == 0 || x.Download.MTPLayers != 1 || !strings.Contains(Command(x).Line, want) {
		t.Errorf("with %d layers in RAM, want %s in %s", x.HostLayers, want, Command(x).Line)
	}
}

func TestARecentModelNamesItsVersion(t *testing.T) {
	for runtime, want := range map[string]string{"llama.cpp": "llama.cpp b12611", "ollama": "Ollama 0.40.18", "lmstudio": "b12611"} {
		x, _ := forecast(t, "inkling 2 mini", typed{GPU: "4090", Runtime: runtime})
		if notes := strings.Join(Command(x).Notes, " "); !strings.Contains(notes, want) {
			t.Errorf("%s: %s", runtime, notes)
		}
	}
}

func TestOllamaIsToldToJoinAFileInParts(t *testing.T) {
	x, _ := forecast(t, "qwen3:8b", typed{Runtime: "ollama"})
	for path, want := range map[string]bool{"/my models/q-00001-of-00002.gguf": true, "/my models/q.gguf": false} {
		x.Download = &catalog.Download{Path: path, Quant: "Q4_K_M"}
		if c := Command(x); !strings.Contains(c.Line, `FROM "`+path+`"`) || strings.Contains(strings.Join(c.Notes, ""), "--merge") != want {
			t.Errorf("got %+v", c)
		}
	}
}
