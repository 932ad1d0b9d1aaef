package run

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/hwdetect"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/store"
	"tokcast/internal/dev/standin"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

func TestMain(m *testing.M) {
	standin.Main()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bench is a computer with an RTX 4070. At its test's end, nothing that was started may be left.
type bench struct {
	Env
	t    *testing.T
	card string
}

func newBench(t *testing.T, program string, variables ...string) *bench {
	t.Parallel()
	b := &bench{Env{Computer: standin.Computer(t, variables...), Finder: runtimes.Finder(), Yard: guard.In(t.TempDir())}, t, "RTX 4070"}
	if program != "" {
		standin.Install(t, b.Computer, program)
	}
	t.Cleanup(func() {
		if left, _ := os.ReadDir(b.Yard.Dir); len(left) > 0 {
			t.Errorf("%d folders are left", len(left))
		}
		for _, address := range standin.Addresses(b.Computer) {
			if _, err := net.Dial("tcp", address); err == nil || !strings.HasPrefix(address, "127.0.0.1:") {
				t.Errorf("the server at %s lives on, or was not on loopback", address)
			}
		}
	})
	return b
}

func (b *bench) serve(handler http.Handler) {
	server := httptest.NewServer(handler)
	b.t.Cleanup(server.Close)
	b.Finder = runtimes.Finder(server.URL)
}

func (b *bench) home() settings.Home {
	return settings.Home{This: func() catalog.Machine { return catalog.Typical().WithParts(must(catalog.FindPart(b.card))) }}
}

func (b *bench) propose(model string, s settings.Settings) *Proposal {
	s.Runtime = settings.Auto
	r := Request{Settings: s, Estimator: must(s.Estimator(b.home())), Models: catalog.Models()}
	if model != "" {
		r.Model = must(catalog.FindModel(model))
	}
	return must(b.Propose(b.t.Context(), r))
}

const small = "llama 3.2 1b"

// answers takes a proposal to a checked answer, and gives the stages on the way.
func (b *bench) answers(p *Proposal, wanted catalog.Runtime) (stages []string) {
	r, err := p.Start(b.t.Context(), func(s runtime.Stage) { stages = append(stages, s.Name) })
	if err != nil {
		b.t.Fatal(err)
	}
	defer r.Close()
	written := ""
	_, err = r.Ask(b.t.Context(), FirstPrompt, func(text, _ string) { written += text })
	if err != nil || !strings.HasPrefix(written, standin.Word) || r.Runtime.ID != wanted {
		b.t.Errorf("%s wrote %.20q: %v", r.Runtime.ID, written, err)
	}
	if listed := b.Yard.List(); (len(listed) == 1) != (r.Ward != nil) {
		b.t.Errorf("the list is %v", listed)
	}
	entry, err := r.Check(b.t.Context(), measure.Open(store.Store{Dir: b.t.TempDir()}, b.home()), nil)
	if verdict := Verdict(&entry); err != nil || !strings.HasPrefix(verdict[0], "It writes 50 tok/s, slower than forecast") {
		b.t.Errorf("%q: %v", verdict, err)
	}
	return stages
}

func TestEachProgramGetsAModelRunning(t *testing.T) {
	for program, id := range map[string]catalog.Runtime{"llama-server": "llama.cpp", "ollama": "ollama", "lms": "lmstudio", "mlx_lm.server": "mlx"} {
		t.Run(program, func(t *testing.T) {
			b := newBench(t, program)
			if id == "mlx" {
				b.card = "M4 Pro 20-core"
			}
			p := b.propose(small, settings.Settings{})
			if steps := strings.Join(p.Steps(), " "); !strings.Contains(steps, "Its licence is Llama") || !strings.Contains(steps, "The disk has") {
				t.Error(steps)
			}
			if stages := b.answers(p, id); !slices.Contains(stages, runtime.Downloading) {
				t.Error(stages)
			}
		})
	}
}

func TestAServerThatRunsIsUsedAsItIs(t *testing.T) {
	t.Run("Ollama", func(t *testing.T) {
		b, ollama := newBench(t, ""), &standin.Ollama{Version: "99.0"}
		b.serve(ollama)
		p := b.propose(small, settings.Settings{KVType: "q8_0"})
		if p.Estimate.Options.CacheType != estimator.CacheF16 || len(p.Notes) != 1 {
			t.Errorf("the forecast is for a %s cache: %q", p.Estimate.Options.CacheType, p.Notes)
		}
		b.answers(p, "ollama")
		if again := b.propose(small, settings.Settings{}); again.Fetches || len(ollama.Models()) != 2 {
			t.Errorf("it would fetch again, with %q", ollama.Models())
		}
	})
	t.Run("a second Ollama for other settings", func(t *testing.T) {
		b, first := newBench(t, "ollama"), &standin.Ollama{Version: "99.0"}
		b.serve(first)
		if b.answers(b.propose(small, settings.Settings{KVType: "q8_0"}), "ollama"); len(first.Models()) > 0 {
			t.Errorf("the user's server got %q", first.Models())
		}
	})
	t.Run("a router", func(t *testing.T) {
		b := newBench(t, "")
		router, status := standin.Router()
		b.serve(router)
		if b.answers(b.propose(small, settings.Settings{}), "llama.cpp"); status() != "unloaded" {
			t.Error("Stop left the model", status())
		}
	})
	t.Run("LM Studio", func(t *testing.T) {
		b := newBench(t, "")
		b.serve(standin.LMStudio(t.TempDir()))
		b.answers(b.propose(small, settings.Settings{}), "lmstudio")
	})
}

func TestWithNoRuntimeItSaysHowToGetOneAndNotices(t *testing.T) {
	b := newBench(t, "")
	p := b.propose("", settings.Settings{})
	if _, err := p.Start(t.Context(), nil); err == nil || p.Install.Page != "https://ollama.com/download" || p.CouldUse(must(b.Find(t.Context(), ""))) {
		t.Errorf("%+v: %v", p.Install, err)
	}
	if standin.Install(t, b.Computer, "llama-server"); !p.CouldUse(must(b.Find(t.Context(), ""))) {
		t.Error("it does not notice llama-server")
	}
}

// The words are those of llama.cpp's common/download.cpp, ggml's allocators and its server.
func TestAProgramsFaultGetsItsCause(t *testing.T) {
	for said, kind := range map[string]runtime.FaultKind{
		"error: HTTPLIB failed: Could not establish connection":        runtime.NoNetwork,
		"download failed with status 401":                              runtime.Gated,
		"download failed with status 404":                              runtime.Missing,
		"error writing to file: No space left on device":               runtime.DiskFull,
		"couldn't bind HTTP server socket":                             runtime.PortInUse,
		"cudaMalloc failed: out of memory":                             runtime.OutOfMemory,
		"error loading model: unknown model architecture: 'qwen99'":    runtime.TooOld,
		"0.00.005.410 I HEAD failed, status: 404\nerror: no kernel":    runtime.Broken,
		"llama_model_load: error in a way that nobody has seen, 0.404": runtime.Broken,
	} {
		t.Run(said[:12], func(t *testing.T) {
			_, err := newBench(t, "llama-server", standin.Say+"="+said).propose(small, settings.Settings{}).Start(t.Context(), nil)
			if !IsFault(err, kind) || !strings.Contains(err.Error(), said[strings.Index(said, "\n")+1:]) {
				t.Error(err)
			}
		})
	}
}

func TestAFaultLeavesNoHalfMadeModel(t *testing.T) {
	for path, c := range map[string]struct {
		said string
		kind runtime.FaultKind
		left int
	}{
		"/api/pull":     {"pull model manifest: dial tcp: lookup registry.ollama.ai: no such host", runtime.NoNetwork, 0},
		"/api/create":   {"write: no space left on device", runtime.DiskFull, 1},
		"/api/generate": {"model requires more system memory (9 GiB) than is available", runtime.OutOfMemory, 1},
	} {
		t.Run(path, func(t *testing.T) {
			b, ollama := newBench(t, ""), &standin.Ollama{Version: "99.0", Refuses: map[string]string{path: c.said}}
			b.serve(ollama)
			if _, err := b.propose(small, settings.Settings{}).Start(t.Context(), nil); !IsFault(err, c.kind) || len(ollama.Models()) != c.left {
				t.Errorf("%v, leaving %q", err, ollama.Models())
			}
		})
	}
}

func TestAServerThatMisbehaves(t *testing.T) {
	for mood, wanted := range map[string]string{standin.Hangs: "stopped responding", standin.Babbles: "not understood", standin.Crashes: "llama.cpp failed"} {
		t.Run(mood, func(t *testing.T) {
			b := newBench(t, "llama-server", standin.Mood+"="+mood)
			if mood == standin.Hangs {
				b.Patience = time.Second
			}
			r, err := b.propose(small, settings.Settings{}).Start(t.Context(), nil)
			if err == nil {
				defer r.Close()
				_, err = r.Ask(t.Context(), FirstPrompt, func(_, _ string) {})
			}
			if err == nil || !strings.Contains(err.Error(), wanted) {
				t.Error(err)
			}
		})
	}
}

func TestCancelWorksAtEveryStage(t *testing.T) {
	for _, stage := range []string{runtime.Starting, runtime.Downloading, runtime.Loading} {
		t.Run(stage, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			_, err := newBench(t, "ollama").propose(small, settings.Settings{}).Start(ctx, func(s runtime.Stage) {
				if s.Name == stage {
					cancel()
				}
			})
			if err != context.Canceled { //nolint:errorlint // nothing may dress it as a fault
				t.Error(err)
			}
		})
	}
}

func TestOutOfMemoryLeadsToASaferPlan(t *testing.T) {
	b := newBench(t, "llama-server", standin.Say+"=cudaMalloc failed: out of memory", standin.Unless+"=--n-cpu-moe")
	b.card = "RTX 4070 Ti Super"
	p := b.propose("gpt-oss-20b", settings.Settings{})
	_, err := p.Start(t.Context(), nil)
	safer := p.Rescue(err)
	if safer == nil || safer.Estimate.GPU >= p.Estimate.GPU || safer.Estimate.Quant != p.Estimate.Quant {
		t.Fatalf("after %v it offers %+v", err, safer)
	}
	must(safer.Start(t.Context(), nil)).Close()
}

func TestWhatLoadedOtherwiseIsSaid(t *testing.T) {
	r := must(newBench(t, "llama-server", standin.Mood+"="+standin.Shrinks).propose(small, settings.Settings{}).Start(t.Context(), nil))
	defer r.Close()
	if said := strings.Join(r.Differences(), " "); !strings.Contains(said, "4,096 tokens, not the 8,192") || !strings.Contains(said, "3 of its layers") {
		t.Error(said)
	}
	agents := r.Agents()
	if !json.Valid([]byte(agents[0].Text)) || slices.ContainsFunc(agents, func(a Agent) bool { return !strings.Contains(a.Text, r.APIURL()) }) {
		t.Error(agents)
	}
}

func TestItRefusesEarlyAndOffersWhatWouldWork(t *testing.T) {
	refuses := func(t *testing.T, p *Proposal, why string) {
		if _, err := p.Start(t.Context(), nil); err == nil || !strings.Contains(p.Refusal, why) || p.Instead == nil || p.Instead.lack() != "" {
			t.Errorf("%q, and offers %v", p.Refusal, p.Instead)
		}
	}
	t.Run("memory", func(t *testing.T) {
		b := newBench(t, "llama-server")
		b.Now = func(context.Context) hwdetect.State {
			return hwdetect.State{FreeRAM: catalog.From(catalog.Detected, 20*catalog.GiB), FreeGPU: []catalog.Figure[catalog.Bytes]{catalog.From(catalog.Detected, catalog.GiB)}}
		}
		refuses(t, b.propose(small, settings.Settings{}), "Too little memory is free now")
	})
	t.Run("version", func(t *testing.T) {
		b := newBench(t, "")
		b.serve(&standin.Ollama{Version: "0.5.7"})
		refuses(t, b.propose("qwen3.8-27b", settings.Settings{}), "or later, and this is 0.5.7")
	})
	t.Run("disk", func(t *testing.T) {
		p := newBench(t, "llama-server").propose(small, settings.Settings{})
		if p.FreeDisk.Value = p.Estimate.File; !strings.Contains(p.lack(), "the disk has") {
			t.Error(p.lack())
		}
	})
}

func TestTheMeterLeavesOutWhatWasResumed(t *testing.T) {
	var m Meter
	start := time.Now()
	m.Read(runtime.Stage{Name: runtime.Downloading, Done: 2e9, Total: 4e9}, start)
	if words, done := m.Read(runtime.Stage{Name: runtime.Downloading, Done: 3e9, Total: 4e9}, start.Add(20*time.Second)); done != 0.75 || !strings.HasSuffix(words, "at 50 MB/s, 20 s left") {
		t.Error(words, done)
	}
}
