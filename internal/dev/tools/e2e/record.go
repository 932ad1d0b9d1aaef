package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

const recordings, benchSamples = "internal/dev/replay/recordings", "internal/runtime/pasted/testdata"

// record keeps the runtimes' replies to a short run, which `make test` replays.
func (l lab) record(ctx context.Context) error {
	s, err := l.newSite()
	if err != nil {
		return err
	}
	return errors.Join(
		s.withOllama(ctx, ollamaPair[:1], func() error {
			return errors.Join(s.recordRun(ctx, "ollama.txtar", ""), s.recordRun(ctx, "ollama-openai.txtar", "/v1/"))
		}),
		s.withLlama(ctx, llamaPair[0], func() error { return s.recordRun(ctx, "llama-server.txtar", "") }),
		s.recordBench(ctx, "llama-bench.json", "json"), s.recordBench(ctx, "llama-bench.md", "md"),
	)
}

// recordRun stands between Tokcast and the server, and passes on the paths with that prefix.
func (s site) recordRun(ctx context.Context, name, prefix string) error {
	var archive bytes.Buffer
	between := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply, err := s.passOn(r, prefix)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer reply.Close()
		fmt.Fprintf(&archive, "-- %s --\n", r.URL.Path)
		_, _ = io.Copy(io.MultiWriter(&archive, flusher{w}), reply)
		archive.WriteByte('\n')
	}))
	servers, err := runtimes.Finder().Find(ctx, between.URL)
	if err == nil {
		_, err = servers[0].Time(ctx, servers[0].Models[0], runtime.Trial{Prompt: 32, Answer: 20, Repeats: 2}, nil)
	}
	between.Close()
	if err != nil {
		return err
	}
	return s.keep(filepath.Join(recordings, name), "Replies in their order, recorded by: make e2e PARTS=record\n"+archive.String())
}

func (s site) passOn(r *http.Request, prefix string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(context.WithoutCancel(r.Context()), r.Method, "http://"+s.address+r.URL.RequestURI(), r.Body)
	if err != nil || !strings.HasPrefix(r.URL.Path, prefix) {
		return nil, errors.New("not passed on")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(errors.New(response.Status), response.Body.Close())
	}
	return response.Body, nil
}

type flusher struct{ w http.ResponseWriter }

func (f flusher) Write(data []byte) (int, error) {
	_, _ = f.w.Write(data) // the recording goes on once the client has left
	_ = http.NewResponseController(f.w).Flush()
	return len(data), nil
}

func (s site) recordBench(ctx context.Context, name, format string) error {
	out, err := s.run(ctx, "bash", "-c", "llama-bench -m small.gguf -p 16 -n 8 -pg 8,4 -d 0,8 -r 2 -o "+format+" 2>&1")
	if err != nil {
		return err
	}
	return s.keep(filepath.Join(benchSamples, name), string(out))
}

// keep leaves out this computer's folders.
func (s site) keep(path, text string) error {
	repository, err := os.Getwd()
	if err != nil {
		return err
	}
	text = strings.NewReplacer(s.dir, "/models", repository, "").Replace(text)
	return os.WriteFile(path, []byte(text), 0o600)
}
