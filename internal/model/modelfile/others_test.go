package modelfile_test

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/internal/base/ggml"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/gguf"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/model/purpose"
)

// as gives a header another architecture, and further keys of it.
func as(architecture string, h *gguf.Header, keys map[string][]int) *gguf.Header {
	old := h.Texts["general.architecture"]
	for key, value := range maps.Clone(h.Numbers) {
		h.Numbers[strings.Replace(key, old+".", architecture+".", 1)] = value
	}
	for key, value := range keys {
		h.Numbers[architecture+"."+key] = value
	}
	h.Texts["general.architecture"] = architecture
	return h
}

func TestWindowsFollowLlamaCpp(t *testing.T) {
	type keys = map[string][]int
	stated := keys{"attention.sliding_window": {1024}}
	for _, c := range []struct {
		architecture, like string
		keys               keys
		// pattern repeats, with S for a sliding layer.
		pattern string
		window  int
	}{
		{"afmoe", "qwen3 8b", stated, "SSSF", 1024},
		{"afmoe", "qwen3 8b", nil, "F", 0},
		{"afmoe", "qwen3 8b", keys{"attention.sliding_window": {64}, "attention.sliding_window_pattern": {2}}, "SF", 64},
		{"afmoe", "qwen3 8b", keys{"attention.sliding_window": {64}, "attention.sliding_window_pattern": {0}}, "S", 64},
		{"exaone4", "qwen3 32b", nil, "SSSF", 4096},
		{"exaone4", "qwen3 8b", stated, "F", 0},
		{"exaone-moe", "qwen3 8b", stated, "SSSF", 1024},
		{"muse-glimmer", "qwen3 8b", stated, "SSSF", 1024},
		{"smallthinker", "qwen3 8b", stated, "FSSS", 4096},
		{"smallthinker", "qwen3 8b", nil, "F", 0},
		{"plamo3", "qwen3 8b", stated, "SSSSSSSF", 1024},
		{"llama4", "qwen3 8b", stated, "SSSF", 8192},
		{"llama4", "qwen3 8b", keys{"attention.sliding_window": {0}}, "F", 0},
		{"lfm2", "qwen3 8b", stated, "S", 1024},
	} {
		model := must(modelfile.Open(save(t.TempDir(), "a.gguf", as(c.architecture, header(t, c.like, "qwen3"), c.keys))))
		for position, a := range attentions(model) {
			if want := map[byte]int{'S': c.window}[c.pattern[position%len(c.pattern)]]; a.Window != want {
				t.Errorf("%s with %v: layer %d has a window of %d, want %d", c.architecture, c.keys, position, a.Window, want)
				break
			}
		}
	}
}

func TestALoopedFileRepeatsItsLayers(t *testing.T) {
	model := must(modelfile.Open(save(t.TempDir(), "a.gguf", as("nanbeige", small(t), map[string][]int{"num_loops": {2}}))))
	if model.Layers[0].Repeats != 1 {
		t.Errorf("a layer repeats %d times", model.Layers[0].Repeats)
	}
}

func TestTheNewestEncodings(t *testing.T) {
	for _, c := range []struct {
		name               string
		encoding, fileType int
		bits               float64
	}{{"TQ2_0", 35, 37, 2.0625}, {"NVFP4", 40, 39, 4.5}, {"Q1_0", 41, 40, 1.125}, {"Q2_0", 42, 41, 2.25}, {"F8_E4M3", 43, 42, 8}} {
		h := small(t)
		for i := range h.Tensors {
			if h.Tensors[i].Rows > 1 {
				h.Tensors[i].Encoding = ggml.Named(c.name)
			}
		}
		h.Numbers["general.file_type"] = []int{c.fileType}
		x := forecast(must(modelfile.Open(save(t.TempDir(), "a.gguf", h))), settings.Settings{})
		params, _ := x.Model.Params()
		number, _ := gguf.EncodingNumber(c.name)
		if bits := 8 * float64(x.File) / float64(params); x.Quant.Name != c.name || number != c.encoding || math.Abs(bits/c.bits-1) > 0.01 || x.Decode <= 0 {
			t.Errorf("%s, number %d, is read as %s of %.2f bits, at %v tok/s", c.name, number, x.Quant.Name, bits, x.Decode)
		}
		if got := modelfile.QuantOf("x-" + c.name + ".gguf"); got != c.name {
			t.Errorf("a file that is named %s is %s", c.name, got)
		}
	}
}

func TestFilesThatDoNotChatAreNamed(t *testing.T) {
	type keys = map[string][]int
	for _, c := range []struct {
		file, architecture string
		keys               keys
		want               purpose.Other
	}{
		{"a.gguf", "qwen3", keys{"pooling_type": {4}}, purpose.Reranker},
		{"Qwen3-Reranker-0.6B.Q8_0.gguf", "qwen3", nil, purpose.Reranker},
		{"Qwen3-Embedding-0.6B.gguf", "qwen3", nil, purpose.Embedding},
		{"a.gguf", "gemma-embedding", nil, purpose.Embedding},
		{"a.gguf", "nomic-bert", nil, purpose.Encoder},
		{"a.gguf", "t5", nil, purpose.Translator},
		{"a.gguf", "llada", keys{"attention.causal": {0}}, purpose.Diffusion},
		{"a.gguf", "flux", nil, purpose.Diffusion},
		{"a.gguf", "qwen3tts", nil, purpose.Speaker},
		{"openPangu-Embedded-1B.gguf", "pangu-embedded", nil, ""},
	} {
		_, err := modelfile.Open(save(t.TempDir(), c.file, as(c.architecture, small(t), c.keys)))
		if got, _ := errors.AsType[purpose.Other](err); got != c.want {
			t.Errorf("%s of %s: got %v, want %q", c.file, c.architecture, err, c.want)
		}
	}
	if guard := must(modelfile.Open(save(t.TempDir(), "Qwen3Guard-Gen-0.6B.gguf", small(t)))); guard.Quality.Known {
		t.Errorf("a guard is rated %+v", guard.Quality)
	}
}

func TestAFolderOfSentenceTransformersIsNoChatModel(t *testing.T) {
	folder := t.TempDir()
	check(os.WriteFile(filepath.Join(folder, "config.json"), []byte("{"+gemmaText+"}"), 0o600))
	check(os.WriteFile(filepath.Join(folder, "modules.json"), []byte("[]"), 0o600))
	if _, err := modelfile.Open(folder); !errors.Is(err, purpose.Embedding) {
		t.Error(err)
	}
}

func TestDraftersAreNoModels(t *testing.T) {
	headOnly := as("qwen3", small(t), map[string][]int{"nextn_predict_layers": {1}})
	headOnly.Tensors = slices.DeleteFunc(headOnly.Tensors, func(t gguf.Tensor) bool {
		return strings.HasPrefix(t.Name, "blk.") && !strings.HasPrefix(t.Name, "blk.27.")
	})
	folder := t.TempDir()
	for _, c := range []struct {
		file, method string
		header       *gguf.Header
	}{
		{"mtp-Qwen3-8B-Q8_0.gguf", "mtp", small(t)},
		{"EAGLE3-Qwen3-8B.gguf", "eagle3", small(t)},
		{"dspark-Qwen3-8B-BF16.gguf", "dspark", as("dflash", small(t), nil)},
		{"me_Qwen3-8B-GGUF_dflash-Qwen3-8B.gguf", "dflash", small(t)},
		{"Qwen3-8B-DFlash-Q8_0.gguf", "dflash", as("dflash", small(t), nil)},
		{"Qwen3-8B-assistant.Q8_0.gguf", "mtp", as("gemma4-assistant", small(t), nil)},
		{"Qwen3-8B-Q8_0-MTP.gguf", "mtp", headOnly},
	} {
		_, err := modelfile.Open(save(folder, c.file, c.header))
		got, _ := errors.AsType[*modelfile.Drafter](err)
		if diff := cmp.Diff(&modelfile.Drafter{Method: c.method, Of: "Qwen3-8B"}, got); diff != "" {
			t.Errorf("%s: %v: %s", c.file, err, diff)
		}
	}
	whole := save(folder, "Qwen3-0.6B-MTP-Q4_K_M.gguf", small(t))
	if model, err := modelfile.Open(folder); err != nil || model.Source.Path != whole {
		t.Errorf("the folder gives %v, %v", model, err)
	}
}
