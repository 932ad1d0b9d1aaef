package update

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/dev/fakehub"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/hub"
)

var (
	december = time.Date(2026, 12, 10, 0, 0, 0, 0, time.UTC)
	today    = december.AddDate(0, 0, 9)
)

const newID, newRepo = "Qwen/Qwen9-8B", "unsloth/Qwen9-8B-GGUF"

// world is a Hub on loopback, and an empty store.
type world struct {
	*fakehub.Hub
	t      *testing.T
	store  store.Store
	client hub.Client
	// spoil, where it is set, may answer a request in the Hub's place.
	spoil func(http.ResponseWriter, *http.Request) bool
	paths []string
}

func newWorld(t *testing.T) *world {
	w := &world{Hub: &fakehub.Hub{}, t: t, store: store.Store{Dir: t.TempDir()}}
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if w.paths = append(w.paths, r.URL.Path); w.spoil == nil || !w.spoil(out, r) {
			w.ServeHTTP(out, r)
		}
	}))
	t.Cleanup(server.Close)
	t.Cleanup(func() { catalog.Use(catalog.BuiltIn) })
	w.client.Endpoint = server.URL
	Apply(w.store)
	w.publish(newRepo, "base_model:quantized:"+newID)
	return w
}

func qwen() *catalog.Model { return catalog.BuiltIn().WithID("Qwen/Qwen3-8B") }

func (w *world) publish(id string, tags ...string) *hub.Repo {
	about := hub.Repo{ID: id, Created: december, Modified: december, Tags: append(tags, "conversational"), Task: "text-generation"}
	if err := w.Publish(about, qwen(), w.t.TempDir()); err != nil {
		w.t.Fatal(err)
	}
	return &w.About[len(w.About)-1]
}

func (w *world) try() (*Report, error) {
	w.paths = nil
	return Run(w.t.Context(), &w.client, w.store, today, func(Progress) {})
}

func (w *world) update() *Report {
	w.t.Helper()
	r, err := w.try()
	if err != nil {
		w.t.Fatal(err)
	}
	return r
}

func (w *world) asked(part string) bool {
	return slices.ContainsFunc(w.paths, func(path string) bool { return strings.Contains(path, part) })
}

func TestANewModelIsOneRowThatIsForecastButNotPicked(t *testing.T) {
	w := newWorld(t)
	w.publish("bartowski/Qwen_Qwen9-8B-GGUF")
	w.publish("Qwen/Qwen9-8B-GGUF", "base_model:"+newID)
	if r := w.update(); len(r.Added) != 1 || r.Added[0].ID != newID || w.Sent() > 4e6 {
		t.Fatalf("added %v after %d bytes, and skipped %v", r.Added, w.Sent(), r.Skipped)
	}
	Apply(w.store) // as the next start does, offline
	x, e, err := settings.Settings{Machine: "4090", Quant: "Q8_0"}.Estimate(settings.Home{}, "qwen9 8b")
	if err != nil {
		t.Fatal(err)
	}
	m := x.Model
	if len(m.Downloads) != 6 || x.Download.Repo != "Qwen/Qwen9-8B-GGUF" || x.Download.File != "Qwen9-8B-Q8_0.gguf" || x.Decode < 50 {
		t.Errorf("%v tok/s from %+v", x.Decode, m.Downloads)
	}
	if !m.Traits.New || !m.Quality.Inferred || m.Family != "Qwen" || m.Traits.Maker != "Alibaba" || m.Released != "2026-12" {
		t.Errorf("%+v, %+v", m.Traits, m.Quality)
	}
	if r := e.Rank([]*catalog.Model{m, catalog.ModelWithID("HuggingFaceTB/SmolLM2-135M-Instruct")}); r.Best.Model == m || r.Smartest.Model == m {
		t.Error("it is picked on a guess")
	}
}

func TestASecondUpdateAsksNothingAgainAndBothCanBeUndone(t *testing.T) {
	w := newWorld(t)
	w.update()
	if r := w.update(); len(r.Added)+len(r.Changed) > 0 || w.asked("Qwen9") {
		t.Errorf("the second update asked %v, and found %+v", w.paths, r)
	}
	if had, err := Undo(w.store); !had || err != nil || catalog.Current() != catalog.BuiltIn() {
		t.Errorf("undo: %v, %v", had, err)
	}
}

func TestWhatIsNoNewChatModelIsLeftOutWithItsCause(t *testing.T) {
	w := newWorld(t)
	w.publish("bartowski/Wizard-8B-GGUF", "base_model:quantized:someone/Wizard-8B")
	w.publish("unsloth/Qwen9-8B-Uncensored-GGUF", "base_model:quantized:"+newID)
	w.publish("Qwen/Blend-8B-GGUF", "mergekit")
	w.publish("Qwen/Qwen9-8B-Base-GGUF")
	w.publish("Qwen/Qwen9-8B-DFlash-GGUF")
	w.publish("Qwen/Qwen9-Image-GGUF").Task = "text-to-image"
	w.publish("Qwen/Qwen9-Embedding-GGUF")
	w.publish("Qwen/Silent-8B-GGUF").Tags = nil
	w.publish("nvidia/Tuned-8B-GGUF", "base_model:finetune:Qwen/Qwen3-8B")
	w.publish("unsloth/Aged-8B-GGUF", "base_model:quantized:google/Aged-8B")
	w.publish("Qwen/$(reboot)\x1b[2J-GGUF")
	w.About = append(w.About, hub.Repo{ID: "google/Aged-8B", Created: december.AddDate(-2, 0, 0)})
	w.publish("Qwen/Odd-8B-GGUF")
	odd := w.Repos["Qwen/Odd-8B-GGUF"][0].Local
	renameArchitecture(t, odd, "qwen3", "oddly")
	r, why := w.update(), map[string]string{}
	for _, s := range r.Skipped {
		why[path.Base(s.ID)] = s.Why
	}
	for name, cause := range map[string]string{
		"Wizard-8B": "fine-tune", "Qwen9-8B-Uncensored": "variant", "Blend-8B": "merge", "Qwen9-8B-Base": "base model", "Qwen9-8B-DFlash": "drafter", "Qwen9-Image": "no text",
		"Qwen9-Embedding": "embedding", "Silent-8B": "base model", "Tuned-8B": "fine-tune of Qwen/Qwen3-8B", "Aged-8B": "2024-12", "Odd-8B": `architecture, "oddly"`,
	} {
		if !strings.Contains(why[name+"-GGUF"], cause) {
			t.Errorf("%s: %q, want %s", name, why[name+"-GGUF"], cause)
		}
	}
	if len(r.Added) != 1 || w.asked("reboot") {
		t.Errorf("added %d, and asked %q", len(r.Added), w.paths)
	}
	if again := w.update(); w.asked("Odd") || len(again.Skipped) != len(r.Skipped) {
		t.Errorf("the second update asked %q", w.paths)
	}
}

func renameArchitecture(t *testing.T, file, from, to string) {
	f, err := os.OpenFile(file, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	header := make([]byte, 4096)
	_, _ = f.ReadAt(header, 0)
	if _, err := f.WriteAt(bytes.ReplaceAll(header, []byte(from), []byte(to)), 0); err != nil {
		t.Fatal(err)
	}
}

// relist gives a known repository of Qwen3 8B two files.
func (w *world) relist(repo string) {
	w.Repos[repo] = []fakehub.File{
		{Path: "Qwen3-8B-Q4_K_M.gguf", Size: 5_000_000_001},
		{Path: "big/Qwen3-8B-IQ1_M-00001-of-00002.gguf", Size: 1e9},
		{Path: "big/Qwen3-8B-IQ1_M-00002-of-00002.gguf", Size: 12e8},
		{Path: "Qwen3-8B-Q2_K.gguf", Size: 12},
	}
	w.About = append(w.About, hub.Repo{ID: repo, Modified: december})
}

func filesIn(repo string) (files []string) {
	for _, d := range catalog.ModelWithID(qwen().ID).Downloads {
		if d.Repo == repo {
			files = append(files, fmt.Sprint(d.File, " ", int64(d.Size), " ", d.Parts()))
		}
	}
	return files
}

func TestKnownModelsFollowTheirRepositories(t *testing.T) {
	w, repo := newWorld(t), "unsloth/Qwen3-8B-GGUF"
	w.relist(repo)
	r := w.update()
	if diff := cmp.Diff([]string{"Qwen3-8B-Q4_K_M.gguf 5000000001 1", "big/Qwen3-8B-IQ1_M-00001-of-00002.gguf 2200000000 2"}, filesIn(repo)); diff != "" {
		t.Error(diff)
	}
	// This Hub lacks all the other repositories, as a mirror may, so they stay.
	if len(r.Changed) != 1 || r.Changed[0].New != 1 || r.Changed[0].Gone == 0 || r.Changed[0].Corrected != 1 {
		t.Errorf("%v", r.Changed)
	}
}

func TestOneRepositoryThatHasGoneIsDropped(t *testing.T) {
	w, gone := newWorld(t), qwen().GGUFRepo
	for _, m := range catalog.Models() {
		for _, d := range m.Downloads {
			if params, _ := m.Params(); d.Repo != "" && d.Repo != gone {
				w.Repos[d.Repo] = append(w.Repos[d.Repo], fakehub.File{Path: "x-" + d.Quant + ".gguf", Size: params / 2})
			}
		}
	}
	first := w.update()
	if len(w.paths) > mostRequests+20 || first.Left == 0 {
		t.Errorf("%d requests, and %d repositories left", len(w.paths), first.Left)
	}
	if second := w.update(); second.Left > 0 || len(filesIn(gone)) > 0 {
		t.Errorf("%d are left, and it has %q", second.Left, filesIn(gone))
	}
}

func TestAFaultLeavesTheCatalogAndKeepsWhatWasRead(t *testing.T) {
	for name, spoil := range map[string]func(http.ResponseWriter){
		"too many requests": func(w http.ResponseWriter) {
			w.Header().Set("RateLimit", `"api";r=0;t=200`)
			w.WriteHeader(http.StatusTooManyRequests)
		},
		"failing":   func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
		"a listing": func(w http.ResponseWriter) { _, _ = io.WriteString(w, "<html>Sign in") },
		"broke off": func(w http.ResponseWriter) {
			w.Header().Set("Content-Length", "999")
			_, _ = io.WriteString(w, "[{")
		},
	} {
		w := newWorld(t)
		w.publish("bartowski/Qwen_Qwen9-8B-GGUF")
		w.spoil = func(out http.ResponseWriter, r *http.Request) bool {
			hit := strings.Contains(r.URL.Path, "bartowski/Qwen_Qwen9")
			if hit {
				spoil(out)
			}
			return hit
		}
		if _, err := w.try(); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
		if Apply(w.store); catalog.Current() != catalog.BuiltIn() {
			t.Errorf("%s changed the catalog", name)
		}
		w.spoil = nil
		if r := w.update(); len(r.Added) != 1 || w.asked(newRepo) {
			t.Errorf("after %s it added %d, and asked %q", name, len(r.Added), w.paths)
		}
	}
}

func TestADamagedOverlayIsReportedAndLeftAlone(t *testing.T) {
	w := newWorld(t)
	file := overlay(w.store).Path()
	if err := os.WriteFile(file, []byte(`{"tokcast": "catalog", "format": 1, "data": {"base": "2026-11", "models": [{"id": "a/b"}]}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	Apply(w.store)
	if _, err := w.try(); err == nil || len(catalog.Models()) != len(catalog.BuiltIn().Models) || !strings.Contains(catalog.Problem().Error(), file) {
		t.Errorf("%v; %v", err, catalog.Problem())
	}
	if had, err := Undo(w.store); !had || err != nil || len(w.update().Added) != 1 {
		t.Errorf("undo: %v, %v", had, err)
	}
}

func TestALaterReleaseWins(t *testing.T) {
	listed := qwen()
	file := func(repo string) []catalog.Download {
		return []catalog.Download{{Quant: "Q4_K_M", Repo: repo, File: "x.gguf", Size: 5e9}}
	}
	own, other := Model{Model: *listed}, Model{Model: *listed}
	other.ID, other.Downloads = newID, nil
	f := Findings{Base: "2025-01", Models: []Model{own, other}, Repos: map[string]Repo{
		listed.GGUFRepo: {Model: listed.ID, Files: file(listed.GGUFRepo)}, newRepo: {Model: newID, Files: file(newRepo)},
	}}
	if e := f.Edition(); e.WithID(listed.ID) != listed || e.WithID(newID) == nil || len(e.Models) != len(catalog.BuiltIn().Models)+1 {
		t.Errorf("it has %d models", len(e.Models))
	}
}

func TestFormat1StillOpens(t *testing.T) {
	f, err := overlay(store.Store{Dir: "testdata/format1"}).Load()
	if m := f.Edition().WithID(newID); err != nil || m == nil || len(m.Downloads) != 2 {
		t.Errorf("%v: %+v", err, m)
	}
}

func TestACheckOfOneFileCorrectsTheCatalog(t *testing.T) {
	w, m := newWorld(t), qwen()
	w.relist(m.GGUFRepo)
	for quant, want := range map[string]bool{"Q4_K_M": true, "Q8_0": false} {
		now, err := Check(t.Context(), &w.client, w.store, m, catalog.Download{Quant: quant, Repo: m.GGUFRepo})
		if err != nil || (now != nil) != want || len(filesIn(m.GGUFRepo)) != 2 || !catalog.Current().Updated.IsZero() {
			t.Errorf("%s: %+v, %v; the catalog has %q", quant, now, err, filesIn(m.GGUFRepo))
		}
	}
}

func TestAGuessIsCautious(t *testing.T) {
	rated, over := 0, 0
	for _, m := range catalog.BuiltIn().Models {
		if !m.Quality.Inferred {
			if rated++; guess().rate(m).General > m.Quality.General {
				over++
			}
		}
	}
	if over*4 > rated || guess().deviation > 12 {
		t.Errorf("%d of %d are overrated, with a deviation of %.1f", over, rated, guess().deviation)
	}
}

// Ten times the models should take at most ten times as long to read and to rank.
func BenchmarkOverlay(b *testing.B) {
	for _, count := range []int{200, 2000} {
		s, f := store.Store{Dir: b.TempDir()}, Findings{Base: catalog.Date, Repos: map[string]Repo{}}
		for i := range count {
			m := *catalog.BuiltIn().Models[i%200]
			params, _ := m.Params()
			m.ID, m.Downloads = fmt.Sprint("Qwen/Model", i), nil
			f.Models = append(f.Models, Model{Model: m})
			f.Repos[m.ID] = Repo{Model: m.ID, Files: []catalog.Download{
				{Quant: "Q4_K_M", Repo: m.ID, File: "a.gguf", Size: catalog.Bytes(params * 6 / 10)}, {Quant: "Q8_0", Repo: m.ID, File: "b.gguf", Size: catalog.Bytes(params)},
			}}
		}
		e, err := settings.Settings{Machine: "3060 12GB"}.Estimator(settings.Home{})
		if err := errors.Join(err, overlay(s).Save(f)); err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint("start/", count), func(b *testing.B) {
			for b.Loop() {
				Apply(s)
				catalog.Models()
			}
		})
		b.Run(fmt.Sprint("rank/", count), func(b *testing.B) {
			for b.Loop() {
				e.Rank(catalog.Models())
			}
		})
	}
	catalog.Use(catalog.BuiltIn)
}
