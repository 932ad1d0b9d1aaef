package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"tokcast/internal/dev/replay"
	"tokcast/internal/feature/measure"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// desk runs commands on one store, with its own servers at the usual addresses.
type desk struct {
	t     *testing.T
	dir   string
	usual []string
}

func (d desk) expect(status int, in, line string, wanted ...string) string {
	d.t.Helper()
	var out, errOut bytes.Buffer
	world := testWorld(strings.NewReader(in), &out, &errOut)
	world.Store.Dir, world.Runtimes = d.dir, runtimes.Finder(d.usual...)
	got := Run(d.t.Context(), strings.Fields(line), world)
	all := strings.Join(strings.Fields(out.String()+errOut.String()), " ")
	if got != status || strings.ContainsRune(all, '\x1b') || slices.ContainsFunc(wanted, func(want string) bool { return !strings.Contains(all, want) }) {
		d.t.Errorf("%s: want %d and %q, got %d and\n%s%s", line, status, wanted, got, &out, &errOut)
	}
	return out.String()
}

func TestMeasureReplaysOllama(t *testing.T) {
	data, err := os.ReadFile("../dev/replay/recordings/ollama.txtar")
	if err != nil {
		t.Fatal(err)
	}
	archive := strings.ReplaceAll(string(data), `"0.24.0"`, `"0.24.0\u001b[2J"`)
	d := desk{t, t.TempDir(), []string{replay.Serve(t, archive).URL}}
	d.expect(wrongCall, "", "measure --repeats 0", "repeats")
	d.expect(wrongCall, "", "measure --address ftp://x", "is no address")
	d.expect(succeeded, "", "measure --repeats 2", "Q4_K_M, 4K context, on NVIDIA RTX 4070", "with Ollama 0.24.0", "Load 1.4 s", "Generation 6.5 tok/s", "ITL P99", "Gaps between", "Run 2 of 2")
	d.expect(wrongCall, "", "measure huge", "small:latest")
	var run measure.EntryJSON
	if err := json.Unmarshal([]byte(d.expect(succeeded, "", "measure show 1 --json")), &run); err != nil || run.Forecast.Fit != "cpu" || len(run.Measured.Gaps.Series) < 30 {
		t.Errorf("%+v: %v", run, err)
	}
	broken := replay.Serve(t, strings.ReplaceAll(archive, `"done":true`, `"done":false`))
	d.expect(failed, "", "measure --address "+broken.URL, "dropped the stream")
	d.expect(wrongCall, "", "measure show 2", "no run 2")
	desk{t, d.dir, nil}.expect(failed, "", "measure", "no runtime answers")
}

func TestAnImportCalibratesUntilItIsForgotten(t *testing.T) {
	const table = `| model | size | params | backend | ngl | test | t/s |
| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | tg128 | 60.00 ± 0.10 |
| mine ?B Q4_0 | 4.41 GiB | 8.11 B | CUDA | 99 | tg128 | 65.00 ± 0.10 |`
	d := desk{t, t.TempDir(), nil}
	d.expect(wrongCall, "hello", "measure import", "no llama-bench results")
	d.expect(succeeded, table, "measure import", "Generation 60 tok/s. ", "nothing in it shows", "measure claim 1")
	d.expect(succeeded, "", "estimate qwen3:4b --json", `"calibrated": false`)
	d.expect(wrongCall, "", "measure claim 1 7", "no run 7")
	d.expect(succeeded, "", "measure claim 1", "Generation 60 tok/s, forecast", "It calibrates")
	d.expect(succeeded, table, "measure import --this-computer", "imported before: 1", "measure name 2 MODEL")
	d.expect(wrongCall, "", "measure name 2 qwen3:32b", "8.11 billion")
	d.expect(succeeded, "", "measure name 2 qwen3:8b", "Qwen3 8B Q4_0", "Calibrated")
	d.expect(succeeded, "", "estimate qwen3:4b", "(CUDA), calibrated")
	d.expect(succeeded, "", "recommend", "calibrated on this computer's own runs")
	d.expect(succeeded, "", "estimate qwen3:4b --json", `"calibrated": true`)
	d.expect(succeeded, "", "estimate qwen3:4b --json --gpu 4090", `"calibrated": false`)
	d.expect(wrongCall, "", "measure forget", "--all")
	d.expect(succeeded, "", "measure forget --all --json", `"forgotten": 2`)
	d.expect(succeeded, "", "estimate qwen3:4b --json", `"calibrated": false`)
	d.expect(succeeded, "", "measure list --json", `"runs": []`)
}

func TestThePlotShowsOnePause(t *testing.T) {
	gaps := slices.Repeat(runtime.Gaps{0.02}, 400)
	gaps[201] = 0.4
	lines := strings.Split(gapPlot(gaps), "\n")
	if want := "   400 ms │" + strings.Repeat(" ", 40) + "█"; lines[0] != want || width(lines[3]) != 91 {
		t.Error(gapPlot(gaps))
	}
}
