package launch

import (
	"os"
	"strings"
	"testing"

	"tokcast/app/internal/apptest"
	"tokcast/catalog"
	"tokcast/internal/dev/standin"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime/runtimes"
)

func TestMain(m *testing.M) {
	standin.Main()
	os.Exit(m.Run())
}

func TestFromNoRuntimeToAnAnswer(t *testing.T) {
	a, clock := apptest.Start(t), &apptest.Clock{}
	st := apptest.NewState(t, &apptest.Computer{Machine: catalog.Typical()})
	st.Folders.Computer, st.Servers = standin.Computer(t), runtimes.Finder()
	strip := NewRunning(st)
	window := apptest.Show(t, strip.View, 1000, 700)
	st.Detect()
	st.Edit(func(s *settings.Settings) { s.Workload = "coding" })
	st.Choose(catalog.ModelWithID("meta-llama/Llama-3.2-1B-Instruct"), nil)
	expect := func(texts ...string) {
		t.Helper()
		apptest.Expect(t, apptest.Front(window), texts...)
	}

	open(st, clock, strip.View, st.Result().Estimate)
	expect("https://ollama.com/download")
	standin.Install(t, st.Folders.Computer, "llama-server")
	clock.Advance(2)
	expect("Llama-3.2-1B", "Its licence is", "The disk has")
	apptest.Click(t, window, "Download and run")
	expect("is running", "It writes 50 tok/s", "http://127.0.0.1:")
	if apptest.Click(t, window, "OpenCode"); !strings.Contains(a.Clipboard().Content(), "baseURL") {
		t.Errorf("it copied %q", a.Clipboard().Content())
	}
	apptest.Click(t, window, "Close")
	window.Content().Refresh()
	expect("until Tokcast closes")
	if apptest.Click(t, window, "Stop"); len(st.Started()) > 0 {
		t.Error("it still runs")
	}
}

func TestATestDriveStandsBesideItsForecast(t *testing.T) {
	apptest.Start(t)
	st := apptest.NewState(t, &apptest.Computer{Machine: catalog.Typical()})
	st.Folders.Computer, st.Servers = standin.Computer(t), runtimes.Finder()
	standin.Install(t, st.Folders.Computer, "llama-server")
	strip := NewRunning(st)
	window := apptest.Show(t, strip.View, 1000, 700)
	st.Detect()
	st.Choose(catalog.ModelWithID("HuggingFaceTB/SmolLM2-135M-Instruct"), catalog.GGUF.Usual())
	Drive(st, strip.View, st.Result().Estimate)
	apptest.Click(t, window, "Start")
	if apptest.Expect(t, apptest.Front(window), "Test-driven", "Forecast", "TTFT"); !st.Result().Estimate.Timing.TestDriven {
		t.Error("the forecast does not follow")
	}
	if apptest.Click(t, window, "Undo all test drives"); st.Result().Estimate.Timing.Calibrated {
		t.Error("it was not undone")
	}
}
