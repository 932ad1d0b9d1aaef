package runtimes

import (
	"encoding/json"
	"errors"
	"math"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"tokcast/estimator"
	"tokcast/internal/dev/replay"
	"tokcast/internal/runtime"
)

// find gives a server whose tokens arrive 50 ms apart, by a clock of its own.
func find(t *testing.T, address string) *runtime.Server {
	t.Helper()
	servers, err := Finder().Find(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	var now time.Time
	servers[0].Client.Now = func() time.Time {
		now = now.Add(50 * time.Millisecond)
		return now
	}
	return servers[0]
}

// recorded is the plan that the recordings were made with.
var recorded = runtime.Trial{Prompt: 32, Answer: 20, Repeats: 2}

func timeRecording(t *testing.T, archive string) (runtime.Result, *replay.Server) {
	t.Helper()
	server := replay.Serve(t, archive)
	s := find(t, server.URL)
	var fractions []float64
	r, err := s.Time(t.Context(), s.Models[0], recorded, func(p runtime.Progress) { fractions = append(fractions, p.Fraction) })
	if err != nil || !slices.IsSorted(fractions) || fractions[len(fractions)-1] != 1 {
		t.Fatal(err, fractions)
	}
	return r, server
}

var roughly = cmp.Options{
	cmpopts.IgnoreFields(runtime.Timing{}, "Gaps", "Variation", "TPOT", "Total"),
	cmp.Comparer(func(a, b estimator.Seconds) bool { return math.Abs(float64(a-b)) < 0.01 }),
	cmp.Comparer(func(a, b estimator.TokensPerSecond) bool { return math.Abs(float64(a-b)) < 0.01 }),
}

func TestOllamaIsReplayed(t *testing.T) {
	r, server := timeRecording(t, replay.Recording(t, "ollama.txtar"))
	want := runtime.Timing{Prompt: 95, Answer: 20, Repeats: 2, Load: 1.42, TTFT: 0.05, Prefill: (96/1.538549 + 95/2.284643) / 2, Decode: (20/1.964025 + 20/6.980573) / 2}
	if diff := cmp.Diff(runtime.Result{Program: runtime.Program{Runtime: "ollama"}, Version: "0.24.0", Model: r.Model, Setup: runtime.Setup{Context: 4096, GPUShare: new(0.0)}, Timing: want}, r, roughly); diff != "" {
		t.Error(diff)
	}
	if m := r.Model; m.Quant != "Q4_K_M" || m.Params != 494_030_000 || !strings.HasPrefix(m.Path, "/models/ollama/blobs/sha256-") {
		t.Errorf("%+v", m)
	}
	starts := map[string]bool{}
	for _, body := range server.Requests("/api/generate") {
		var request struct{ Prompt string }
		if err := json.Unmarshal([]byte(body), &request); err != nil {
			t.Fatal(err)
		}
		starts[request.Prompt[:20]] = true
	}
	if len(starts) != 3 {
		t.Error("the warm-up and each repeat must start differently:", starts)
	}
}

func TestALoadedModelHasNoLoadTime(t *testing.T) {
	archive := strings.ReplaceAll(replay.Recording(t, "ollama.txtar"), "-- /api/ps --\n{\"models\":[]}", "-- unused --")
	if r, _ := timeRecording(t, archive); r.Timing.Load != 0 {
		t.Error(r.Timing.Load)
	}
}

func TestOllamaListsSharedWeightsUnderAnotherTag(t *testing.T) {
	const running = "-- /api/ps --\n{\"models\":[{\"name\":\""
	archive := replay.Recording(t, "ollama.txtar")
	if !strings.Contains(archive, running) {
		t.Fatal("the recording has no loaded model")
	}
	if r, _ := timeRecording(t, strings.ReplaceAll(archive, running, running+"copy-of-")); r.Setup.Context != 4096 || r.Setup.GPUShare == nil {
		t.Errorf("got %+v", r.Setup)
	}
}

func TestLlamaServerIsReplayed(t *testing.T) {
	archive := replay.Recording(t, "llama-server.txtar")
	r, server := timeRecording(t, archive)
	want := runtime.Timing{Prompt: 94, Answer: 20, Repeats: 2, TTFT: 0.05, Prefill: (112.526 + 107.292) / 2, Decode: (7.218 + 7.320) / 2}
	if diff := cmp.Diff(runtime.Result{Program: runtime.Program{Runtime: "llama.cpp"}, Version: r.Version, Model: r.Model, Setup: runtime.Setup{Context: 2048}, Timing: want}, r, roughly); diff != "" || r.Model.Path != "/models/tiny.gguf" {
		t.Error(diff, r.Model)
	}
	if got := r.Timing; len(got.Gaps) != 38 || !cmp.Equal([]estimator.Seconds{got.Gaps.Mean(), got.TPOT, got.Total}, []estimator.Seconds{0.05, 0.05, 1}, roughly) {
		t.Errorf("%+v", got)
	}
	if body := server.Requests("/completion")[1]; !strings.Contains(body, `"cache_prompt":false`) {
		t.Error(body)
	}
	if r, _ := timeRecording(t, strings.ReplaceAll(archive, `"predicted_n":20`, `"draft_n":9,"predicted_n":20`)); !r.Setup.Speculative {
		t.Error("drafts go unnoticed")
	}
}

func TestACompatibleServerIsTimedByTheClock(t *testing.T) {
	archive := replay.Recording(t, "ollama-openai.txtar")
	r, _ := timeRecording(t, archive)
	if got := r.Timing; r.Program.Runtime != "" || got.Load != 0 || got.Prompt != 94 || math.Abs(float64(got.Prefill)-94/0.05) > 1 || math.Abs(float64(got.Decode)-20) > 3 {
		t.Errorf("%+v", r)
	}
	if r, _ := timeRecording(t, strings.ReplaceAll(archive, `"usage"`, `"unused"`)); r.Timing.Prefill != 0 || r.Timing.Decode == 0 {
		t.Errorf("without counts: %+v", r.Timing)
	}
}

// The list is made up, after LM Studio's documentation.
func TestLMStudioTellsMore(t *testing.T) {
	r, _ := timeRecording(t, strings.ReplaceAll(replay.Recording(t, "ollama-openai.txtar"), `"usage"`, `"stats":{"total_draft_tokens_count":5},"usage"`)+`-- /api/v0/models --
{"data":[{"id":"e","type":"embeddings"},{"id":"m","state":"loaded","compatibility_type":"mlx","quantization":"4bit","loaded_context_length":8192}]}`)
	want := runtime.Result{Program: runtime.Program{Runtime: "lmstudio"}, Version: "", Model: runtime.Model{Name: "m", Quant: "4bit", MLX: true, Loaded: true}, Setup: runtime.Setup{Context: 8192, Speculative: true}, Timing: r.Timing}
	if diff := cmp.Diff(want, r); diff != "" {
		t.Error(diff)
	}
}

func TestTheUsualAddressesAreTried(t *testing.T) {
	page := serve(t, says("<html>"))
	f := Finder(page, replay.Serve(t, replay.Recording(t, "ollama.txtar")).URL, replay.Serve(t, replay.Recording(t, "llama-server.txtar")).URL)
	servers, err := f.Find(t.Context(), "")
	if err != nil || len(servers) != 2 || servers[0].Remote {
		t.Fatal(servers, err)
	}
	for name, want := range map[string]string{"": "llama-server", "Small": "Ollama", "tiny": "llama-server", "huge": ""} {
		if offer, err := runtime.Choose(servers, name); (err != nil) != (want == "") || (err == nil && offer.Server.Program.String() != want) {
			t.Errorf("%q: %v, %v", name, offer, err)
		}
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	if _, err := Finder().Find(t.Context(), closed.URL); !errors.Is(err, runtime.ErrUnreachable) {
		t.Error(err)
	}
}
