package runtimes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"tokcast/internal/dev/replay"
	"tokcast/internal/runtime"
)

const (
	ollamaGreeting = "-- /api/version --\n{\"version\":\"1\"}\n-- /api/tags --\n{\"models\":[{\"name\":\"m\"}]}\n"
	ollamaToken    = `{"response":"a","done":false}` + "\n"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// misbehaving is an Ollama that answers a prompt with the handler.
func misbehaving(t *testing.T, handler http.HandlerFunc) *runtime.Server {
	greeting := replay.Serve(t, ollamaGreeting)
	return find(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/generate" {
			greeting.ServeHTTP(w, r)
			return
		}
		_, _ = io.Copy(io.Discard, r.Body)
		handler(w, r)
	}))
}

func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
}

func stallsAfter(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, text)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}
}

func TestBadServersGiveClearErrors(t *testing.T) {
	ending := func(fields string) http.HandlerFunc {
		return says(strings.Repeat(ollamaToken, 20) + `{"done":true,` + fields + "}\n")
	}
	for want, handler := range map[string]http.HandlerFunc{
		"dropped the stream after 3 tokens":      says(strings.Repeat(ollamaToken, 3)),
		"dropped the stream after 0 tokens":      says(""),
		`not understood: "<html>\x1b[2J"`:        says("<html>\x1b[2J"),
		`not understood: "{\"a\":1}"`:            says(`{"a":1}`),
		`says "out of memory"`:                   says(ollamaToken + `{"error":"out of memory"}`),
		"writes on past the 16 tokens":           says(strings.Repeat(ollamaToken, 500)),
		"too short to time":                      says(ollamaToken + `{"done":true,"eval_count":1,"eval_duration":1000000}`),
		"no sense: 20 tokens at -20 tok/s":       ending(`"eval_count":20,"eval_duration":-1000000000`),
		"no sense: 9000 tokens":                  ending(`"eval_count":9000,"eval_duration":1000000000`),
		"a speed or time of 2e+10 is impossible": ending(`"eval_count":20,"eval_duration":1`),
		"broke off before it replied":            func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		`says "no such model"`: func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"error":{"message":"no such model"}}`, http.StatusNotFound)
		},
		"HTTP status 500": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
	} {
		s := misbehaving(t, handler)
		if _, err := s.Time(t.Context(), s.Models[0], runtime.Trial{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAStallEndsTheRun(t *testing.T) {
	for _, sent := range []string{"", ollamaToken, ": keep-alive\n"} {
		s := misbehaving(t, stallsAfter(sent))
		if _, err := s.Time(t.Context(), s.Models[0], runtime.Trial{Patience: 50 * time.Millisecond}, nil); err == nil || !strings.Contains(err.Error(), "stalled: nothing came for 50ms") {
			t.Errorf("after %q: %v", sent, err)
		}
	}
}

func TestCancellingEndsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := misbehaving(t, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		stallsAfter(ollamaToken)(w, r)
	})
	if _, err := s.Time(ctx, s.Models[0], runtime.Trial{}, nil); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	target := replay.Serve(t, ollamaGreeting)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, target.URL+r.URL.Path, http.StatusFound)
	})
	if _, err := Finder().Find(t.Context(), address); err == nil || !strings.Contains(err.Error(), "not followed") || len(target.Requests("/api/version")) > 0 {
		t.Error(err)
	}
}

func TestTheKeyGoesToATypedAddressAlone(t *testing.T) {
	greeting := replay.Serve(t, ollamaGreeting)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer word" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		greeting.ServeHTTP(w, r)
	})
	f := runtime.Finder{Runtimes: All, Usual: []string{address}, Key: "word"}
	if _, err := f.Find(t.Context(), ""); err == nil || !strings.Contains(err.Error(), "TOKCAST_API_KEY") {
		t.Error(err)
	}
	if _, err := f.Find(t.Context(), address); err != nil {
		t.Error(err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range []string{"ollama.txtar", "ollama-openai.txtar", "llama-server.txtar"} {
		lines := strings.Split(strings.TrimSpace(replay.Recording(f, name)), "\n")
		for _, line := range lines[len(lines)-5:] {
			f.Add([]byte(line))
		}
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		for _, d := range All {
			if e, err := d.Decode(bytes.TrimPrefix(line, []byte("data:"))); err == nil && e.Last && !e.Finished {
				t.Errorf("%T ends an unfinished answer", d)
			}
		}
	})
}
