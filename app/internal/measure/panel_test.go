package measure

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/catalog"
	"tokcast/internal/dev/replay"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime/runtimes"
)

type fixture struct {
	*Panel
	t        *testing.T
	window   fyne.Window
	computer *apptest.Computer
}

// open shows the panel on a computer with an RTX 4090, whose usual addresses are these.
func open(t *testing.T, usual ...string) *fixture {
	machine, err := settings.Settings{Machine: "typical", GPU: "4090"}.Hardware(settings.Home{})
	apptest.Must(t, err)
	apptest.Start(t)
	f := &fixture{t: t, computer: &apptest.Computer{Machine: machine}}
	st := apptest.NewState(t, f.computer)
	st.Servers = runtimes.Finder(usual...)
	st.Detect()
	f.Panel = New(st, func() {})
	f.window = apptest.Show(t, f.View, 750, 600)
	st.Listen(f.Update)
	f.Enter()
	return f
}

func (f *fixture) click(text string) {
	f.t.Helper()
	apptest.Click(f.t, f.window, text)
}

func (f *fixture) expect(texts ...string) {
	f.t.Helper()
	apptest.Expect(f.t, f.View, texts...)
}

func (f *fixture) expectRuns(want int) {
	f.t.Helper()
	if got := len(measure.Open(f.state.Store, f.state.Home()).Entries()); got != want {
		f.t.Errorf("%d runs are stored, not %d", got, want)
	}
}

// serveLlama acts as a llama-server with one model. Unless it is sound, it drops each stream.
func serveLlama(t *testing.T, model string, sound bool) string {
	mux := http.NewServeMux()
	mux.HandleFunc("/props", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"build_info": "b7000", "default_generation_settings": {"n_ctx": 4096}}`)
	})
	mux.HandleFunc("/v1/models", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintf(w, `{"data": [{"id": %q}]}`, model) })
	mux.HandleFunc("/completion", func(w http.ResponseWriter, r *http.Request) {
		var asked struct {
			Prompt string
			Tokens int `json:"n_predict"`
		}
		_ = json.NewDecoder(r.Body).Decode(&asked)
		for range asked.Tokens {
			_, _ = fmt.Fprint(w, "data: {\"stop\": false}\n\n")
			_ = http.NewResponseController(w).Flush()
			time.Sleep(time.Millisecond)
		}
		if sound {
			_, _ = fmt.Fprintf(w, `data: {"stop": true, "timings": {"prompt_n": %d, "predicted_n": %d, "prompt_per_second": 9000, "predicted_per_second": 135}}`+"\n\n",
				len(strings.Fields(asked.Prompt)), asked.Tokens)
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

const llama = "Llama-3.1-8B-Instruct-Q4_K_M.gguf"

func TestTimesAModelAndForgetsTheRun(t *testing.T) {
	f := open(t, serveLlama(t, llama, true))
	f.expect(llama, "llama-server b7000")
	f.click("Measure")
	f.expect("Llama 3.1 8B Q4_K_M, 4K context, on NVIDIA RTX 4090", "with llama-server b7000", "It calibrates", "Forecast", "TTFT", "ITL P99", "Gaps between tokens")
	if !f.state.Result().Estimate.Timing.Calibrated || len(f.result.plot.Values) == 0 {
		t.Errorf("the forecasts are not calibrated, or the plot has only %d gaps", len(f.result.plot.Values))
	}
	f.click("Forget this run")
	f.expect("is forgotten", "No run is stored")
	if f.expectRuns(0); f.state.Result().Estimate.Timing.Calibrated {
		t.Error("the forecasts are still calibrated")
	}
}

func TestUsesATypedAddressAndAsksForAnUnknownModel(t *testing.T) {
	f := open(t)
	f.expect("No runtime answers")
	test.Type(f.server.address, serveLlama(t, "mystery", true))
	apptest.Press(f.server.address, fyne.KeyReturn)
	f.click("Measure")
	f.expect("its model is not known")
	test.Type(f.result.name, "llama 3.1 8b Q4_K_M")
	f.click("Name the model")
	f.expect("Llama 3.1 8B Q4_K_M", "It calibrates")
}

func TestARunOnBatteryDoesNotCount(t *testing.T) {
	f := open(t, serveLlama(t, llama, true))
	f.computer.Now.OnBattery = catalog.Figure[bool]{Value: true, Origin: catalog.Detected}
	f.click("Measure")
	f.click("Stored runs (1)")
	f.expect("No run counts", "No: the computer was on battery")
}

func TestCancelAndFailureStoreNothing(t *testing.T) {
	f := open(t, serveLlama(t, llama, false))
	finish := apptest.Hold(f.state)
	f.click("Measure")
	f.click("Cancel")
	finish()
	f.expect("Cancelled. Nothing was stored.")
	f.click("Measure")
	f.expect("Nothing was stored: ")
	f.expectRuns(0)
}

const table = `| model | size | params | backend | ngl | test | t/s |
| --- | ---: | ---: | --- | --: | ---: | ---: |
| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | pp512 | 11000.00 ± 9.00 |
| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | tg128 | 140.00 ± 0.10 |`

func (f *fixture) paste(text string) {
	f.click("Import results")
	f.bench.text.SetText(text)
	f.click("Import")
}

func TestImportsPastedResults(t *testing.T) {
	f := open(t)
	f.paste("no table")
	if f.expectRuns(0); f.bench.problem.Text == "" || f.bench.text.Text != "no table" {
		t.Errorf("it says %q, and keeps %q", f.bench.problem.Text, f.bench.text.Text)
	}
	f.paste(table)
	f.expect("Imported 2 tests.", "No run counts", "say that it ran here")
	f.click("140")
	f.click("It ran on this computer")
	f.expect("Generation 140 tok/s", "with llama-bench", "It calibrates")
	f.click("Import results")
	f.click("This computer")
	f.paste(table)
	f.expect("Imported 1 test.", "calibrated on 2 of 2 runs")
	f.paste(table)
	f.expect("stored already: 2 tests")
	f.expectRuns(2)
}

func TestAnotherMachinesResultsDoNotCount(t *testing.T) {
	f := open(t)
	f.state.Edit(func(s *settings.Settings) { s.Machine, s.GPU = "typical", "3090" })
	f.click("Import results")
	f.click("The machine chosen above")
	f.paste(table)
	f.expect("No run counts", "Runs calibrate this computer alone.")
	f.click("140")
	f.expect("on NVIDIA RTX 3090")
}

func TestACloudModelIsMarkedAndNotChosen(t *testing.T) {
	ollama := replay.Serve(t, `-- /api/version --
{"version": "0.24.0"}
-- /api/tags --
{"models": [{"name": "large:cloud"}, {"name": "small:latest"}]}`)
	f := open(t, ollama.URL)
	f.expect("large:cloud cloud")
	if chosen := f.server.offers[f.server.table.Selected()].Model; chosen.Cloud {
		t.Errorf("%s is chosen", chosen.Name)
	}
}
