package measure

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/store"
	"tokcast/internal/dev/replay"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime/runtimes"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(dir, card string) *Book {
	m := catalog.Typical().WithParts(must(catalog.FindPart(card)))
	return Open(store.Store{Dir: dir}, settings.Home{This: func() catalog.Machine { return m }})
}

func forecast(b *Book, s settings.Settings) *estimator.Timing {
	x, _, err := s.Estimate(b.Home(), "qwen3:14b-q4_K_M")
	return must(x, err).Timing
}

// ollama is a made-up server that writes at a speed, and holds a share of its model on the GPU.
func ollama(t testing.TB, name string, speed, share float64, modelfile string) Request {
	server := replay.Serve(t, fmt.Sprintf(`-- /api/version --
{"version":"1.0"}
-- /api/tags --
{"models":[{"name":%[1]q,"details":{"quantization_level":"Q4_K_M"}}]}
-- /api/ps --
{"models":[{"name":%[1]q,"size":1000,"size_vram":%.0[2]f,"context_length":4096}]}
-- /api/show --
{"modelfile":%[3]q}
-- /api/generate --
%[4]s{"done":true,"prompt_eval_count":512,"eval_count":40,"eval_duration":%.0[5]f}
`, name, 1000*share, modelfile, strings.Repeat(`{"response":"a","done":false}`+"\n", 40), 40e9/speed))
	s := must(runtimes.Finder().Find(t.Context(), server.URL))[0]
	return Request{Server: s, Model: s.Models[0]}
}

func measure(t testing.TB, b *Book, r Request) Entry { return must(b.Measure(t.Context(), r, nil)) }

func slow(t testing.TB) Request { return ollama(t, "llama3.1:8b", 60, 1, "") }

func TestARunCalibratesUntilItIsForgotten(t *testing.T) {
	dir, s := t.TempDir(), settings.Settings{Runtime: "ollama"}
	b := open(dir, "RTX 4070")
	before := forecast(b, s)
	e := measure(t, b, slow(t))
	if e.Excluded != "" || e.Calibrated != nil || e.Forecast.Decode < 70 || !strings.Contains(e.Label(), "Q4_K_M, 4K context, on NVIDIA RTX 4070") {
		t.Fatalf("%s: %s", e.Label(), e.Standing())
	}
	second := measure(t, b, ollama(t, "gemma3:12b", 35, 1, ""))
	after := forecast(open(dir, "RTX 4070"), s)
	if !after.Calibrated || after.Decode.Value > before.Decode.Value*0.92 || after.Decode.High/after.Decode.Low >= before.Decode.High/before.Decode.Low {
		t.Errorf("%v became %v", before.Decode, after.Decode)
	}
	for _, replaced := range []settings.Settings{{GPU: "4070"}, {Machine: "typical"}, {RAM: "32"}, {RAMType: "DDR4"}, {RAMBandwidth: "50"}} {
		if forecast(b, replaced).Calibrated {
			t.Errorf("calibrated with %+v", replaced)
		}
	}
	if other := open(dir, "RTX 4090"); other.Calibration() != nil || !strings.Contains(other.Entries()[0].Label(), "RTX 4070") {
		t.Error("the run counts for another card")
	}
	if err := b.Forget(e.ID, 99); err == nil || len(b.Entries()) != 2 {
		t.Error("a wrong number must delete nothing:", err)
	}
	if err := b.Forget(e.ID, second.ID); err != nil || forecast(b, s).Decode != before.Decode {
		t.Error("the calibration stays:", err)
	}
	if again := measure(t, b, slow(t)); again.ID == e.ID || must(b.ForgetAll()) != 1 || b.Calibration() != nil {
		t.Error("a number is used twice, or a run stays")
	}
}

func TestRunsThatDoNotCount(t *testing.T) {
	for want, change := range map[string]func(*Request){
		"on battery":            func(r *Request) { r.OnBattery = func() bool { return true } },
		"not on loopback":       func(r *Request) { r.Server.Remote = true },
		"another computer's":    func(r *Request) { r.Settings.GPU = "3090" },
		"in the cloud":          func(r *Request) { r.Model.Cloud = true },
		"speculative":           func(r *Request) { *r = ollama(t, "llama3.1:8b", 60, 1, "PARAMETER draft_num_predict 4\n") },
		"model is not known":    func(r *Request) { *r = ollama(t, "mine", 60, 1, "") },
		"far from the forecast": func(r *Request) { *r = ollama(t, "llama3.1:8b", 3, 1, "") },
		"does not fit":          func(r *Request) { *r = ollama(t, "llama3.3:70b", 10, 1, "") },
	} {
		b, r := open(t.TempDir(), "RTX 4070"), slow(t)
		change(&r)
		if e := measure(t, b, r); !strings.Contains(e.Excluded, want) || forecast(b, settings.Settings{}).Calibrated {
			t.Errorf("got %q, want %s", e.Excluded, want)
		}
	}
}

func TestOneWildRunChangesNothing(t *testing.T) {
	b := open(t.TempDir(), "RTX 4070")
	measure(t, b, slow(t))
	before := forecast(b, settings.Settings{})
	if wild := measure(t, b, ollama(t, "qwen3:8b", 5, 1, "")); wild.Excluded == "" || wild.Calibrated == nil || forecast(b, settings.Settings{}).Decode != before.Decode {
		t.Error(wild.Standing())
	}
}

func TestOnlyTheLatestRepeatsCount(t *testing.T) {
	b := open(t.TempDir(), "RTX 4070")
	for range 3 {
		measure(t, b, slow(t))
	}
	if e := b.Entries(); e[0].Excluded != "" || e[1].Excluded != "" || !strings.Contains(e[2].Excluded, "later runs") {
		t.Error(e[0].Excluded, e[1].Excluded, e[2].Excluded)
	}
}

func TestThePlacementIsTheServers(t *testing.T) {
	b := open(t.TempDir(), "RTX 4070")
	for share, want := range map[float64]estimator.Fit{0: estimator.OnCPU, 0.5: estimator.Offload, 1: estimator.OnGPU} {
		x := measure(t, b, ollama(t, "llama3.1:8b", 20, share, "")).Forecast
		if layers := float64(x.Options.Split.GPULayers); x.Fit != want || math.Abs(layers-33*share) > 5 {
			t.Errorf("a share of %v gives %s, with %v layers", share, x.Fit, layers)
		}
	}
}

func TestAModelCanBeNamedBeforeOrAfter(t *testing.T) {
	b, r := open(t.TempDir(), "RTX 4070"), ollama(t, "mine", 60, 1, "")
	if e := must(b.Name(measure(t, b, r).ID, "llama 3.1 8b", "")); e.Excluded != "" || e.Subject.Quant != "Q4_K_M" {
		t.Error(e.Label(), e.Excluded)
	}
	r.Told.Model = "qwen3 8b"
	if e := measure(t, b, r); e.Subject.Model.ID != "Qwen/Qwen3-8B" {
		t.Error(e.Label())
	}
	r.Told.Model = "no such thing"
	if _, err := b.Measure(t.Context(), r, nil); !errors.As(err, new(WrongError)) || len(b.Entries()) != 2 {
		t.Error(err)
	}
}

func TestARunOutlivesItsFile(t *testing.T) {
	dir, blob := t.TempDir(), filepath.Join(t.TempDir(), "sha256-0123")
	if err := synthetic.Write(blob, must(catalog.FindModel("llama3.1:8b")), synthetic.Options{Architecture: "llama", Quant: must(catalog.FindQuant("Q5_K_M"))}); err != nil {
		t.Fatal(err)
	}
	before := measure(t, open(dir, "RTX 4070"), ollama(t, "mine", 60, 1, "FROM "+blob+"\n"))
	if err := os.Remove(blob); err != nil {
		t.Fatal(err)
	}
	if after := open(dir, "RTX 4070").Entries()[0]; after.Excluded != "" || after.Subject.Quant != "Q5_K_M" || after.Forecast.Decode != before.Forecast.Decode {
		t.Error(after.Label(), after.Excluded)
	}
}

func benchJSON(fields string) *strings.Reader {
	return strings.NewReader(`[{"model_type":"llama 8B Q4_K - Medium","model_n_params":8030261248,"model_size":4912898048,"n_gen":128,"avg_ts":70,` + fields + `}]`)
}

func TestImportsAreTracedToTheirComputer(t *testing.T) {
	for fields, want := range map[string]string{
		`"backends":"CUDA","gpu_info":"NVIDIA GeForce RTX 4070"`:                          "",
		`"backends":"CUDA","model_filename":"C:\\m\\Llama-3.1-8B-Instruct-Q4_K_M.gguf"`:   "nothing in it shows",
		`"backends":"CPU","gpu_info":"NVIDIA GeForce RTX 4070"`:                           "nothing in it shows",
		`"backends":"CUDA","gpu_info":"NVIDIA GeForce RTX 4070","n_gpu_layers":20`:        "nothing in it shows",
		`"backends":"CUDA","gpu_info":"NVIDIA GeForce RTX 4070","n_threads":64`:           "it used 64 threads",
		`"backends":"CUDA","gpu_info":"NVIDIA GeForce RTX 4070, NVIDIA GeForce RTX 4070"`: "with 2 of NVIDIA GeForce RTX 4070",
		`"backends":"OpenCL","gpu_info":"NVIDIA GeForce RTX 4070"`:                        "backend OpenCL",
		`"backends":"CUDA","gpu_info":"NVIDIA GeForce RTX 4070 Ti"`:                       "another computer, with NVIDIA GeForce RTX 4070 Ti",
		`"backends":"CUDA","cpu_info":"AMD Ryzen 5 3600 6-Core Processor"`:                "another computer, with AMD Ryzen 5 3600",
		`"backends":"Metal,BLAS"`: "the backend metal",
		`"backends":"CUDA","gpu_info":"NVIDIA GeForce RTX 4070","no_kv_offload":true`: "no_kv_offload true",
	} {
		b := open(t.TempDir(), "RTX 4070")
		e := must(b.Import(benchJSON(fields), Told{})).Entries[0]
		if !strings.Contains(e.Excluded, want) || (want == "") != (b.Calibration() != nil) || !strings.Contains(e.Title(), "Llama 3") {
			t.Errorf("%s: %s: %s", fields, e.Title(), e.Standing())
		}
		if again := must(b.Import(benchJSON(fields), Told{})); again.Known != 1 || len(b.Entries()) != 1 {
			t.Errorf("%s is kept twice", fields)
		}
	}
}

func TestAFailedRunStoresNothing(t *testing.T) {
	dir := t.TempDir()
	if _, err := open(dir, "RTX 4070").Measure(t.Context(), ollama(t, "llama3.1:8b", -5, 1, ""), nil); err == nil || len(must(os.ReadDir(dir))) > 0 {
		t.Error(err)
	}
}

func TestADamagedFileIsLeftAlone(t *testing.T) {
	dir, damaged := t.TempDir(), `{"tokcast":"runs","format":1,"data":{"runs":[{"id":1,"timing":{"decode_tps":-1}}]}}`
	if err := os.WriteFile(filepath.Join(dir, "runs.json"), []byte(damaged), 0o600); err != nil {
		t.Fatal(err)
	}
	b := open(dir, "RTX 4070")
	_, err := b.Measure(t.Context(), slow(t), nil)
	if err == nil || !strings.Contains(err.Error(), "in run 1") || forecast(b, settings.Settings{}).Calibrated || string(must(os.ReadFile(filepath.Join(dir, "runs.json")))) != damaged {
		t.Error(err)
	}
}

func TestFormat1StillOpens(t *testing.T) {
	b := open("testdata/format1", "RTX 4070")
	entries := b.Entries()
	if len(entries) != 3 || b.Calibration() == nil {
		t.Fatal(len(entries), b.Problem())
	}
	for _, e := range entries {
		if e.Forecast == nil || e.Forecast.Decode == 0 {
			t.Error("no forecast for", e.Label())
		}
	}
}

// BenchmarkCalibration is what three dozen runs add to the start of a program.
func BenchmarkCalibration(b *testing.B) {
	dir := b.TempDir()
	book := open(dir, "RTX 4090")
	for _, m := range catalog.Models() {
		if params, _ := m.Params(); m.Ollama != "" && params < 33e9 && len(book.current().Runs) < 36 {
			measure(b, book, ollama(b, m.Ollama, 60, 1, ""))
		}
	}
	for b.Loop() {
		if Open(store.Store{Dir: dir}, book.home).Calibration() == nil {
			b.Fatal("no calibration")
		}
	}
}
