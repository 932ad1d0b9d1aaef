package cli

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const goodLine = `{"model": "qwen3:8b", "gpu": "4090", "context": "32k", "flash-attn": "off"}`

func batchOf(t *testing.T, in string, flags ...string) []string {
	t.Helper()
	out, errOut, status := runWith(in, append([]string{"estimate", "--batch"}, flags...)...)
	if status != 0 {
		t.Fatalf("status %d: %s", status, errOut)
	}
	return strings.Split(strings.TrimSuffix(out, "\n"), "\n")
}

func TestBatchReadsLinesAsPeopleSaveThem(t *testing.T) {
	want := batchOf(t, goodLine+"\n"+goodLine+"\n")
	if len(want) != 2 || !strings.Contains(want[0], `"context":32768`) {
		t.Fatalf("got %q", want)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(goodLine + "\r\n" + goodLine)
	for name, in := range map[string]string{
		"Windows":    "\ufeff" + goodLine + "\r\n\r\n  \r\n\ufeff" + goodLine,
		"PowerShell": wide,
		"types":      goodLine + "\n" + `{"model": "qwen3:8b", "gpu": 4090, "context": 32768.0, "flash-attn": false, "quant": null}`,
		"keys":       goodLine + "\n" + `{"Model": "qwen3:8b", "--gpu": "4090", "context": 3.2768e4, "flash_attn": 0}`,
		"longest":    goodLine + "\n" + goodLine + strings.Repeat(" ", longestLine-len(goodLine)) + "\r\n",
	} {
		if diff := cmp.Diff(want, batchOf(t, in)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestBatchGivesABadLineItsOwnError(t *testing.T) {
	for line, want := range map[string]string{
		`{"model": "qwen3:8b"`:                 "write one JSON object",
		`{"model": "qwen3:8b"} {}`:             "write one JSON object",
		`[1]`:                                  "is not an object",
		`null`:                                 "is not an object",
		`{}`:                                   "no model is named",
		`{"model": "qwen"}`:                    "could be several",
		`{"model": "qwen3:8b", "contxt": 1}`:   "unknown key",
		`{"model": "qwen3:8b", "context": -1}`: "out of range",
		`{"model": "qwen3:8b", "context": 1e999}`:    "1e999",
		`{"model": "qwen3:8b", "gpu": ["4090"]}`:     "not a single value",
		`{"model": "qwen3:8b", "gpu": 1, "GPU": 2}`:  "the same key",
		strings.Repeat("x", longestLine+1):           "longer than 65536 bytes",
		"{" + strings.Repeat("x", 5*longestLine+100): "longer than 65536 bytes",
	} {
		got := batchOf(t, goodLine+"\n"+line+"\n"+goodLine+"\n"+line)
		if len(got) != 4 || got[0] != got[2] || got[1] != got[3] || !strings.HasPrefix(got[1], `{"error":`) || !strings.Contains(got[1], want) {
			t.Errorf("%.50s: got %.150q, want %q in every other line", line, got, want)
		}
	}
}

func TestBatchTakesFlagsAsDefaultsAndKeepsLinesApart(t *testing.T) {
	got := batchOf(t, `{"context": "4k", "gpu": "none"}`+"\n{}", "qwen3:8b", "--context", "16k")
	if !strings.Contains(got[0], `"context":4096`) || !strings.Contains(got[1], `"context":16384`) || !strings.Contains(got[1], "RTX 4070") {
		t.Errorf("got %.200q", got)
	}
}

func TestBatchDetectsOnceAtMost(t *testing.T) {
	for machine, want := range map[string]int{"this": 1, "typical": 0, "DGX Spark": 0} {
		calls := 0
		in := strings.NewReader(strings.Repeat(`{"model": "qwen3:8b", "machine": "`+machine+"\"}\n", 3))
		var errOut strings.Builder
		Run(t.Context(), []string{"estimate", "--batch"}, World{In: in, Out: io.Discard, Err: &errOut, Read: func(context.Context) Readings {
			calls++
			return computer{card: "RTX 4070"}
		}})
		if calls != want || errOut.Len() > 0 {
			t.Errorf("%s: detected %d times, want %d; %s", machine, calls, want, &errOut)
		}
	}
}

func TestBatchAnswersBeforeTheNextLineComes(t *testing.T) {
	in, ask := io.Pipe()
	answers, out := io.Pipe()
	done := make(chan int)
	go func() {
		done <- Run(t.Context(), []string{"estimate", "--batch"}, testWorld(in, out, io.Discard))
	}()
	io.WriteString(ask, goodLine+"\n") //nolint:errcheck // the answer shows that it arrived
	answer, err := bufio.NewReader(answers).ReadString('\n')
	ask.Close()
	if status := <-done; err != nil || status != 0 || !strings.Contains(answer, "Qwen/Qwen3-8B") {
		t.Errorf("status %d, %v, %.80s", status, err, answer)
	}
}
