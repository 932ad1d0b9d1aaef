package cli

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"tokcast/catalog"
)

// heapWatcher counts the answers, and keeps the most live heap that it saw among them.
type heapWatcher struct {
	answers int
	most    uint64
}

func (w *heapWatcher) Write(p []byte) (int, error) {
	const every = 1000
	before := w.answers
	w.answers += bytes.Count(p, []byte("\n"))
	if w.answers/every > before/every {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		w.most = max(w.most, stats.HeapAlloc)
	}
	return len(p), nil
}

// batchMegabytes is the most live heap in a batch whose lines all differ, so that no cache can hide.
func batchMegabytes(b *testing.B, lines int) float64 {
	in, ask := io.Pipe()
	defer in.Close()
	go func() {
		defer ask.Close()
		models, cards := catalog.Models(), []string{"4090", "2x RTX 3090", "RTX 4060", "none", "M4 Max 40-core"}
		for i := range lines {
			model, card := models[i%len(models)], cards[i/len(models)%len(cards)]
			params, _ := model.Params()
			megabytes := float64(params) * (0.55 + float64(i)/1e6) / 1e6
			fmt.Fprintf(ask, `{"model": %q, "gpu": %q, "context": %d, "file-size": "%.4fMB"}`+"\n", model.ID, card, 4096+i, megabytes)
		}
	}()
	var out heapWatcher
	var errOut strings.Builder
	if status := Run(b.Context(), []string{"estimate", "--batch"}, testWorld(in, &out, &errOut)); status != 0 || out.answers != lines || errOut.Len() > 0 {
		b.Fatalf("status %d, and %d answers to %d lines: %s", status, out.answers, lines, &errOut)
	}
	return float64(out.most) / 1e6
}

// BenchmarkBatchMemory sets 100,000 lines against 10,000. The goal is a ratio of 1.
func BenchmarkBatchMemory(b *testing.B) {
	for b.Loop() {
		few, many := batchMegabytes(b, 10_000), batchMegabytes(b, 100_000)
		b.ReportMetric(many, "MB-live")
		b.ReportMetric(many/few, "100k/10k")
	}
}
