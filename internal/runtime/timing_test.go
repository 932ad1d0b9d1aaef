package runtimes

import (
	"encoding/json"
	"errors"
	"math"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"tokcast/estimator"
	"tokcast/internal/dev/replay"
)

func recording(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// find gives a server whose tokens arrive 50 ms apart, by a clock of its own.
func find(t *testing.T, address string) *Server {
	t.Helper()
	servers, err := Finder{}.Find(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	var now time.Time
	servers[0].client.now = func() time.Time {
		now = now.Add(50 * time.Millisecond)
		return now
	}
	return servers[0]
}

// recorded is the plan that the recordings were made with.
var recorded = Plan{Prompt: 32, Answer: 20, Repeats: 2}

func timeRecording(t *testing.T, archive string) (Result, *replay.Server) {
	t.Helper()
	server := replay.Serve(t, archive)
	s := find(t, server.URL)
	var fractions []float64
	r, err := s.Time(t.Context(), s.Models[0], recorded, func(p Progress) { fractions = append(fractions, p.Fraction) })
	if err != nil || !slices.IsSorted(fractions) || fractions[len(fractions)-1] != 1 {
		t.Fatal(err, fractions)
	}
	return r, server
}

var roughly = cmp.Options{
	cmpopts.IgnoreFields(Timing{}, "Gaps", "Variation", "TPOT", "Total"),
	cmp.Comparer(func(a, b estimator.Seconds) bool { return math.Abs(float64(a-b)) < 0.01 }),
	cmp.Comparer(func(a, b estimator.TokensPerSecond) bool { return math.Abs(float64(a-b)) < 0.01 }),
}

func TestOllamaIsReplayed(t *testing.T) {
	r, server := timeRecording(t, recording(t, "ollama.txtar"))
	want := Timing{Prompt: 95, Answer: 20, Repeats: 2, Load: 1.42, TTFT: 0.05, Prefill: (96/1.538549 + 95/2.284643) / 2, Decode: (20/1.964025 + 20/6.980573) / 2}
	if diff := cmp.Diff(Result{Ollama, "0.24.0", r.Model, Setup{Context: 4096, GPUShare: new(0.0)}, want}, r, roughly); diff != "" {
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
	archive := strings.ReplaceAll(recording(t, "ollama.txtar"), "-- /api/ps --\n{\"models\":[]}", "-- unused --")
	if r, _ := timeRecording(t, archive); r.Timing.Load != 0 {
		t.Error(r.Timing.Load)
	}
}

func TestOllamaListsSharedWeightsUnderAnotherTag(t *testing.T) {
	const running = "-- /api/ps --\n{\"models\":[{\"name\":\""
	archive := recording(t, "ollama.txtar")
	if !strings.Contains(archive, running) {
		t.Fatal("the recording has no loaded model")
	}
	if r, _ := timeRecording(t, strings.ReplaceAll(archive, running, running+"copy-of-")); r.Setup.Context != 4096 || r.Setup.GPUShare == nil {
		t.Errorf("got %+v", r.Setup)
	}
}

func TestLlamaServerIsReplayed(t *testing.T) {
	archive := recording(t, "llama-server.txtar")
	r, server := timeRecording(t, archive)
	want := Timing{Prompt: 94, Answer: 20, Repeats: 2, TTFT: 0.05, Prefill: (112.526 + 107.292) / 2, Decode: (7.218 + 7.320) / 2}
	if diff := cmp.Diff(Result{LlamaServer, r.Version, r.Model, Setup{Context: 2048}, want}, r, roughly); diff != "" || r.Model.Path != "/models/tiny.gguf" {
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
	archive := recording(t, "ollama-openai.txtar")
	r, _ := timeRecording(t, archive)
	if got := r.Timing; r.Kind != Compatible || got.Load != 0 || got.Prompt != 94 || math.Abs(float64(got.Prefill)-94/0.05) > 1 || math.Abs(float64(got.Decode)-20) > 3 {
		t.Errorf("%+v", r)
	}
	if r, _ := timeRecording(t, strings.ReplaceAll(archive, `"usage"`, `"unused"`)); r.Timing.Prefill != 0 || r.Timing.Decode == 0 {
		t.Errorf("without counts: %+v", r.Timing)
	}
}

// The list is made up, after LM Studio's documentation.
func TestLMStudioTellsMore(t *testing.T) {
	r, _ := timeRecording(t, strings.ReplaceAll(recording(t, "ollama-openai.txtar"), `"usage"`, `"stats":{"total_draft_tokens_count":5},"usage"`)+`-- /api/v0/models --
{"data":[{"id":"e","type":"embeddings"},{"id":"m","state":"loaded","compatibility_type":"mlx","quantization":"4bit","loaded_context_length":8192}]}`)
	want := Result{LMStudio, "", Model{Name: "m", Quant: "4bit", MLX: true, Loaded: true}, Setup{Context: 8192, Speculative: true}, r.Timing}
	if diff := cmp.Diff(want, r); diff != "" {
		t.Error(diff)
	}
}

func TestTheUsualAddressesAreTried(t *testing.T) {
	page := serve(t, says("<html>"))
	f := Finder{Usual: []string{page, replay.Serve(t, recording(t, "ollama.txtar")).URL, replay.Serve(t, recording(t, "llama-server.txtar")).URL}}
	servers, err := f.Find(t.Context(), "")
	if err != nil || len(servers) != 2 || servers[0].Remote {
		t.Fatal(servers, err)
	}
	for name, want := range map[string]Kind{"": LlamaServer, "Small": Ollama, "tiny": LlamaServer, "huge": ""} {
		if offer, err := Choose(servers, name); (err != nil) != (want == "") || (err == nil && offer.Server.Kind != want) {
			t.Errorf("%q: %v, %v", name, offer, err)
		}
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	if _, err := (Finder{}).Find(t.Context(), closed.URL); !errors.Is(err, errUnreachable) {
		t.Error(err)
	}
}

// Nothing here connects.
func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"8080": "http://127.0.0.1:8080", ":8080": "http://127.0.0.1:8080", "LocalHost:1234/v1/": "http://localhost:1234", "[::1]:80": "http://[::1]:80",
		"https://box.example/llm/v1/chat/completions": "https://box.example/llm", "ftp://box.example": "", "me:word@box.example": "", "my box": "",
	} {
		if u, err := parseAddress(typed); (want == "") != errors.Is(err, ErrAddress) || (err == nil && u.String() != want) {
			t.Errorf("%s gives %v, %v", typed, u, err)
		}
	}
	if !loopback("::1") || !loopback("localhost") || loopback("192.0.2.1") || loopback("localhost.example") {
		t.Error("loopback is misjudged")
	}
}

func TestGapsShowOnePauseInAHundred(t *testing.T) {
	gaps := append(slices.Repeat(Gaps{0.02}, 98), 1, 0.5)
	text, _ := gaps.MarshalText()
	var again Gaps
	if err := again.UnmarshalText(text); err != nil || !slices.Equal(again, gaps) || gaps.Percentile(50) != 0.02 || gaps.Percentile(99) != 0.5 {
		t.Error(err, again)
	}
}
