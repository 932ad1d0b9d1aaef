package modelfile_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/ggml"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/gguf"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime/runtimes"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// header is that of a catalog model's Q4_K_M file.
func header(t testing.TB, id, architecture string) *gguf.Header {
	path := filepath.Join(t.TempDir(), "model.gguf")
	check(synthetic.Write(path, must(catalog.FindModel(id)), synthetic.Options{Architecture: architecture, Quant: must(catalog.FindQuant("Q4_K_M"))}))
	file := must(os.Open(path))
	defer file.Close()
	return must(gguf.Read(file, math.MaxInt64))
}

func small(t testing.TB) *gguf.Header { return header(t, "Qwen/Qwen3-0.6B", "qwen3") }

func save(folder, name string, h *gguf.Header) string {
	path := filepath.Join(folder, name)
	check(synthetic.WriteHeader(path, h))
	return path
}

func tensor(name, encoding string, width, rows int) gguf.Tensor {
	return gguf.Tensor{Tensor: catalog.Tensor{Name: name, Width: width, Rows: rows, Count: 1}, Encoding: ggml.Named(encoding)}
}

func forecast(model *catalog.Model, s settings.Settings) *estimator.Estimate {
	s.Machine, s.GPU = "typical", "H200"
	if s.Runtime == "mlx" {
		s.GPU = "M4 Max 40-core"
	}
	x, _, err := s.Estimate(settings.Home{Model: func(string) (*catalog.Model, error) { return model, nil }}, "it")
	return must(x, err)
}

func weightsOf(x *estimator.Estimate) catalog.Bytes {
	return x.Memory.GPU.Weights + x.Memory.Host.Weights
}

func attentions(m *catalog.Model) (all []catalog.Attention) {
	for position := range m.Depth() {
		all = append(all, m.Layers[m.KindAt(position)].Attention)
	}
	return all
}

func TestAFileForecastsAsItsCatalogEntryDoes(t *testing.T) {
	for name, architecture := range map[string]string{
		"llama 3.2 1b": "llama", "qwen2.5 0.5b": "qwen2", "qwen3 0.6b": "qwen3", "Qwen/Qwen3-30B-A3B": "qwen3moe", "gemma 3 1b": "gemma3",
		"gpt-oss 20b": "gpt-oss", "glm 4.7 flash": "deepseek2", "qwen3.5 4b": "qwen35", "qwen3.5 35b": "qwen35moe",
		"granite 4.0 h tiny": "granitehybrid", "lfm2.5 1.2b instruct": "lfm2", "gemma 4 e2b": "gemma4", "gemma 4 26b": "gemma4",
	} {
		t.Run(name, func(t *testing.T) {
			entry := *must(catalog.FindModel(name))
			entry.Downloads = nil
			path := save(t.TempDir(), "model.gguf", header(t, name, architecture))
			model := must(modelfile.Open(path))
			if model.ID != entry.ID || model.Source.Assumptions != nil || !cmp.Equal(model.Quality, entry.Quality) {
				t.Errorf("it is %s, assuming %q", model.ID, model.Source.Assumptions)
			}
			if diff := cmp.Diff(attentions(&entry), attentions(model)); diff != "" {
				t.Error(diff)
			}
			got, want := forecast(model, settings.Settings{}), forecast(&entry, settings.Settings{Quant: "Q4_K_M"})
			if got.Quant.Name != "Q4_K_M" || int64(got.File) != must(os.Stat(path)).Size() {
				t.Errorf("it offers %s of %d bytes", got.Quant.Name, got.File)
			}
			for what, ratio := range map[string]float64{
				"weights": float64(weightsOf(got)) / float64(weightsOf(want)),
				"tok/s":   float64(got.Decode / want.Decode), "prefill": float64(got.Prefill / want.Prefill),
			} {
				if math.Abs(ratio-1) > 0.005 {
					t.Errorf("%s: %.3f times the catalog's", what, ratio)
				}
			}
		})
	}
}

func TestEachTensorKeepsItsEncodingAndPredictionLayersAreNotLoaded(t *testing.T) {
	h := small(t)
	usual := forecast(must(modelfile.Open(save(t.TempDir(), "a.gguf", h))), settings.Settings{})
	widened := &h.Tensors[slices.IndexFunc(h.Tensors, func(t gguf.Tensor) bool { return t.Name == "blk.7.ffn_up.weight" })]
	growth := -widened.Size()
	widened.Encoding = ggml.Named("F32")
	growth += widened.Size()
	h.Numbers["qwen3.block_count"][0]++
	h.Numbers["qwen3.nextn_predict_layers"] = []int{1}
	h.Tensors = append(h.Tensors, tensor("blk.28.nextn.eh_proj.weight", "F32", 8192, 8192))

	var model catalog.Model
	check(json.Unmarshal(must(json.Marshal(must(modelfile.Open(save(t.TempDir(), "a.gguf", h))))), &model))
	check(modelfile.Restore(&model))
	if model.MTPLayers != 1 || model.Depth() != 28 {
		t.Errorf("it has %d layers and %d for prediction", model.Depth(), model.MTPLayers)
	}
	x := forecast(&model, settings.Settings{})
	if got := weightsOf(x) - weightsOf(usual); got != growth || x.Decode >= usual.Decode || x.File < usual.File+256*catalog.MiB {
		t.Errorf("the weights grew by %d, want %d; tok/s went from %v to %v; the file has %d bytes", got, growth, usual.Decode, x.Decode, x.File)
	}
	if x := forecast(&model, settings.Settings{Runtime: "mlx"}); x.Quant.Format == catalog.GGUF || x.Published {
		t.Errorf("under MLX it is %s, want a conversion", x.Quant.Name)
	}
}

func saveSplit(folder string, h *gguf.Header) (paths []string) {
	for i, tensors := range [][]gguf.Tensor{nil, h.Tensors[:100], h.Tensors[100:]} {
		part := &gguf.Header{Tensors: tensors, Numbers: map[string][]int{"split.no": {i}, "split.count": {3}, "split.tensors.count": {len(h.Tensors)}}}
		if i == 0 {
			part.Texts = h.Texts
			maps.Copy(part.Numbers, h.Numbers)
		}
		paths = append(paths, save(folder, fmt.Sprintf("Qwen3-0.6B-UD-Q4_K_XXL-%05d-of-00003.gguf", i+1), part))
	}
	return paths
}

func TestSplitFileWithProjectors(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "мои 模型's")
	check(os.Mkdir(folder, 0o700))
	paths := saveSplit(folder, small(t))
	projector := func(name, encoding string, width int) string {
		return save(folder, name, &gguf.Header{Texts: map[string]string{"general.architecture": "clip"}, Tensors: []gguf.Tensor{tensor("mm.2.weight", encoding, 512, width)}})
	}
	own := projector("mmproj-F16.gguf", "F16", 1024)
	projector("mmproj-F32.gguf", "F32", 1024)
	projector("mmproj-other-F16.gguf", "F16", 1024)
	projector("mmproj-model-f16.gguf", "F16", 2048)
	whole := must(modelfile.Open(save(t.TempDir(), "whole.gguf", small(t))))
	for _, path := range append(paths, folder) {
		model := must(modelfile.Open(path))
		x := forecast(model, settings.Settings{Vision: "on", Quant: "ud-q4_k_xxl"})
		if !cmp.Equal(model.Shape, whole.Shape) || model.VisionParams != 512*1024 || model.ID != whole.ID || !x.Published {
			t.Errorf("%s is %s, with a projector of %d", path, model.ID, model.VisionParams)
		}
		want := strings.ReplaceAll(fmt.Sprintf("-m |%s| --mmproj |%s|", paths[0], own), "'", `'"'"'`)
		if line := runtimes.Command(x).Line; !strings.Contains(line, strings.ReplaceAll(want, "|", "'")) {
			t.Error(line)
		}
	}
}

func TestFromGGUFStopsAtTheHeaderAndNamesItsRepository(t *testing.T) {
	file := must(os.Open(save(t.TempDir(), "a.gguf", small(t))))
	defer file.Close()
	part := modelfile.Part{Name: "sub/Qwen3-0.6B-Q4_K_M.gguf", Size: must(file.Stat()).Size(), Reader: file}
	model := must(modelfile.FromGGUF("someone/Qwen_Qwen3-0.6B-GGUF", part))
	if at := must(file.Seek(0, io.SeekCurrent)); at > 128<<10 || model.Source.SameAs != "Qwen/Qwen3-0.6B" {
		t.Errorf("read %d bytes, and found %q", at, model.Source.SameAs)
	}
	model.SetDownloads([]catalog.Download{{Quant: "Q8_0", Repo: "someone/x", Size: 640e6}, {Quant: "Q4_K_M", Repo: "someone/x", File: part.Name, Size: catalog.Bytes(part.Size)}})
	for quant, want := range map[string]string{"Q4_K_M": "-hf someone/x -hff sub/Qwen3-0.6B-Q4_K_M.gguf", "Q8_0": "-hf someone/x:Q8_0", "Q6_K": "-m '<GGUF file"} {
		if line := runtimes.Command(forecast(model, settings.Settings{Quant: quant})).Line; !strings.Contains(line, want) {
			t.Errorf("%s lacks %s", line, want)
		}
	}
}

func TestCopiesAndFineTunes(t *testing.T) {
	const base = "meta-llama/Llama-3.2-1B-Instruct"
	h := header(t, base, "llama")
	for _, c := range []struct {
		file, stated string
		same         bool
	}{
		{"Llama-3.2-1B-Instruct-Q4_K_M.gguf", "", true},
		{"llama_3.2_1b_instruct.Q4_K_M.GGUF", "Hf", true},
		{"sha256-74701a8c35f6", "Llama 3.2 1B Instruct", true},
		{"Llama-3.2-1B-Instruct-abliterated.Q4_K_M.gguf", "Llama 3.2 1B Instruct", false},
		{"Pirate-1B-Q4_K_M.gguf", "Pirate", false},
	} {
		h.Texts["general.name"] = c.stated
		m := must(modelfile.Open(save(t.TempDir(), c.file, h)))
		fineTune := m.BaseModel == base && m.Quality.Inferred && m.ID != base && len(m.Source.Assumptions) == 1
		if (m.ID == base) != c.same || fineTune == c.same || !m.Quality.Known {
			t.Errorf("%s is %q, based on %q, rated %+v", c.file, m.ID, m.BaseModel, m.Quality)
		}
	}
}

func TestAnUnknownArchitectureIsLabelledAndNamesStayText(t *testing.T) {
	h := small(t)
	for key, value := range maps.Clone(h.Numbers) {
		h.Numbers[strings.Replace(key, "qwen3.", "novel.", 1)] = value
	}
	h.Texts["general.architecture"], h.Texts["general.name"] = "novel", "\x1b[2JNew\u202e\r\nModel"
	for layers, basis := range map[int]string{28: "that of Qwen3 0.6B", 20: "usual keys"} {
		h.Numbers["novel.block_count"] = []int{layers}
		model := must(modelfile.Open(save(t.TempDir(), "model.gguf", h)))
		said := strings.Join(forecast(model, settings.Settings{}).Assumptions, "\n")
		if !strings.Contains(said, `"novel" is unknown`) || !strings.Contains(said, basis) {
			t.Error(said)
		}
		if model.Name != "[2JNew Model" || model.Quality.Known != (layers == 28) {
			t.Errorf("it is called %q, and rated %+v", model.Name, model.Quality)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	write := func(name, text string) func(string) string {
		return func(folder string) string {
			check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
			return filepath.Join(folder, name)
		}
	}
	changed := func(change func(*gguf.Header)) func(string) string {
		return func(folder string) string { h := small(t); change(h); return save(folder, "a.gguf", h) }
	}
	cut := func(size int64) func(string) string {
		return func(folder string) string {
			path := save(folder, "a.gguf", small(t))
			check(os.Truncate(path, size))
			return path
		}
	}
	for want, build := range map[string]func(folder string) string{
		"cut off inside its header":  cut(5000),
		"cut off after 100000000 ":   cut(1e8),
		"web page":                   write("a.gguf", "\ufeff\r\n<!doctype html>"),
		"Git LFS pointer":            write("a.gguf", "version https://git-lfs.github.com/spec/v1\n"),
		"claims 99999 parts":         write("a-00001-of-99999.gguf", ""),
		`"novel" is unknown`:         write("config.json", `{"model_type": "novel"}`),
		"no possible model":          write("config.json", `{"model_type": "llama", "hidden_size": 0}`),
		"has 3001 entries":           write("config.json", `{"model_type": "llama", "mlp_only_layers": [`+strings.Repeat("1,", 3000)+`1]}`),
		"limit of 16 MB":             write("config.json", strings.Repeat(" ", 17e6)),
		"holds no GGUF model":        func(folder string) string { return folder },
		"cannot be read":             func(folder string) string { return filepath.Join(folder, "gone.gguf") },
		"holds 2 GGUF models":        func(folder string) string { write("a.gguf", "")(folder); write("b.gguf", "")(folder); return folder },
		"is a projector":             changed(func(h *gguf.Header) { h.Texts["general.architecture"] = "clip" }),
		"is an adapter":              changed(func(h *gguf.Header) { h.Texts["general.type"] = "adapter" }),
		`"x", cannot be forecast`:    changed(func(h *gguf.Header) { h.Texts["general.architecture"] = "x" }),
		"an embedding model":         changed(func(h *gguf.Header) { h.Numbers["qwen3.pooling_type"] = []int{3} }),
		"part 2 of its 2 is missing": changed(func(h *gguf.Header) { h.Numbers["split.count"] = []int{2} }),
		"part 2 of 3 is missing": func(folder string) string {
			paths := saveSplit(folder, small(t))
			check(os.Remove(paths[1]))
			return paths[0]
		},
	} {
		if _, err := modelfile.Open(build(t.TempDir())); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLinkLoop(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.gguf")
	if err := os.Symlink(path, path); err != nil {
		t.Skip(err)
	}
	if _, err := modelfile.Open(path); err == nil || !strings.Contains(err.Error(), "loop") {
		t.Error(err)
	}
}

func TestUnreadableFolder(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "locked")
	check(os.Mkdir(folder, 0))
	if _, err := os.ReadDir(folder); err == nil {
		t.Skip("this user can read any folder")
	}
	if _, err := modelfile.Open(folder); err == nil || !strings.Contains(err.Error(), "permission denied") {
		t.Error(err)
	}
}

const gemmaText = `"model_type": "gemma3_text", "hidden_size": 2560, "intermediate_size": 10240, "num_hidden_layers": 34, "sliding_window": 1024`

func TestConfigsAsTheyAreSaved(t *testing.T) {
	want := must(catalog.FindModel("gemma 3 4b"))
	for _, text := range []string{
		"{" + gemmaText + "}",
		"\ufeff{\r\n" + strings.ReplaceAll(gemmaText, ", ", ",\r\n") + "\r\n}\r\n",
		`{"model_type": "gemma3", "tie_word_embeddings": null, "vision_config": {"hidden_size": 1152}, "text_config": {` + gemmaText + `}}`,
		`{"time_step_limit": [0.0, Infinity], "rms_norm_eps": 1.0e-06, "a\"": "NaN", "head_dim": 256.0, ` + gemmaText + `}`,
		`{"text_config": null, "head_dim": null, "layer_types": null, "moe_topk": null, "loop_config": null, ` + gemmaText + `}`,
	} {
		folder := filepath.Join(t.TempDir(), "gemma-3-4b-it")
		check(os.Mkdir(folder, 0o700))
		check(os.WriteFile(filepath.Join(folder, "config.json"), []byte(text), 0o600))
		got := must(modelfile.Open(folder))
		if got.ID != want.ID || !cmp.Equal(got.Layers, want.Layers) || got.Order != want.Order || !got.Tied {
			t.Errorf("%s is %s: %s", text, got.ID, cmp.Diff(want.Shape, got.Shape))
		}
	}
}

// finite checks that whatever is accepted can be kept and forecast.
func finite(t *testing.T, model *catalog.Model) {
	var kept catalog.Model
	check(json.Unmarshal(must(json.Marshal(model)), &kept))
	check(modelfile.Restore(&kept))
	if _, err := json.Marshal(runtimes.EstimateJSON(forecast(&kept, settings.Settings{}))); err != nil {
		t.Error(err)
	}
}

func FuzzFromConfig(f *testing.F) {
	f.Add([]byte(`{"text_config": {` + gemmaText + `}}`))
	f.Add([]byte(`{"model_type":"qwen3_moe","hidden_size":64,"num_hidden_layers":2,"vocab_size":99,"max_position_embeddings":99,` +
		`"num_attention_heads":2,"num_experts":4,"num_experts_per_tok":2,"moe_intermediate_size":[8,16],"decoder_sparse_step":1}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if model, err := modelfile.FromConfig("x", bytes.NewReader(text), func(string) bool { return false }); err == nil {
			finite(t, model)
		}
	})
}

func FuzzFromGGUF(f *testing.F) {
	experts := tensor("blk.1.ffn_up_exps.weight", "Q8_0", 32, 2)
	experts.Count = 2
	seed := must(os.ReadFile(save(f.TempDir(), "a.gguf", &gguf.Header{
		Texts: map[string]string{"general.architecture": "x"},
		Numbers: map[string][]int{
			"x.block_count": {2}, "x.context_length": {9999}, "x.embedding_length": {32}, "x.attention.head_count": {1, 0}, "x.expert_used_count": {1},
		},
		Tensors: []gguf.Tensor{
			tensor("token_embd.weight", "Q8_0", 32, 2), tensor("blk.0.attn_q.weight", "Q8_0", 32, 2), tensor("blk.0.attn_output.weight", "Q8_0", 32, 2),
			tensor("blk.1.ssm_conv1d.weight", "F32", 2, 2), experts,
		},
	})))
	open := func(data []byte) (*catalog.Model, error) {
		return modelfile.FromGGUF("", modelfile.Part{Name: "a.gguf", Size: 1e9, Reader: bytes.NewReader(data)})
	}
	must(open(seed))
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		if model, err := open(data); err == nil {
			finite(t, model)
		}
	})
}

// BenchmarkOpen60GB has a goal of 200 ms and 50 MB. Its vocabulary is Gemma's, the largest in use.
func BenchmarkOpen60GB(b *testing.B) {
	path := filepath.Join(b.TempDir(), "gemma-4-31B-it-BF16.gguf")
	options := synthetic.Options{Architecture: "gemma4", Quant: must(catalog.FindQuant("BF16")), Tokenizer: true}
	check(synthetic.Write(path, must(catalog.FindModel("gemma 4 31b")), options))
	b.ReportAllocs()
	for b.Loop() {
		must(modelfile.Open(path))
	}
	b.ReportMetric(float64(must(os.Stat(path)).Size())/1e9, "file-GB")
	b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N)/200, "of-goal")
}
