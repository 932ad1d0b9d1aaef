package models

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/internal/feature/installed"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/library"
	"tokcast/internal/runtime"
)

// atHome shows the screen on a computer with an RTX 4090, a store and this home folder.
func atHome(t *testing.T, home string) *fixture {
	t.Helper()
	machine, err := settings.Settings{Machine: "typical", GPU: "4090"}.Hardware(settings.Home{})
	apptest.Must(t, err)
	apptest.Start(t)
	st := apptest.NewState(t, &apptest.Computer{Machine: machine})
	st.Folders = installed.Env{Computer: runtime.Computer{Home: home, OS: "linux"}, Store: st.Store}
	f := &fixture{t: t, clock: &apptest.Clock{}}
	f.Screen = New(st, f.clock)
	f.window = apptest.Show(t, f.view, 1272, 700)
	st.Detect()
	return f
}

func (f *fixture) click(text string) {
	f.t.Helper()
	apptest.Click(f.t, f.window, text)
}

func (f *fixture) expectInFront(texts ...string) {
	f.t.Helper()
	apptest.Expect(f.t, apptest.Front(f.window), texts...)
}

func (f *fixture) askToAdd(text string) {
	f.click("Add a model")
	test.Type(f.adder.entry, text)
	apptest.Press(f.adder.entry, fyne.KeyReturn)
}

func TestAddsADroppedFileAndRemovesIt(t *testing.T) {
	f, path := atHome(t, t.TempDir()), apptest.WriteLlama(t, filepath.Join(t.TempDir(), "мои модели"), "Pirate", "Q5_K_M")
	test.Type(f.list.search, "qwen")
	f.Drop([]string{path})
	x := f.estimate()
	if x.Model.Source == nil || x.Quant.Name != "Q5_K_M" || f.list.table.Selected() < 0 {
		t.Fatalf("the details are for %s, and row %d is selected", report.Title(&x.Summary), f.list.table.Selected())
	}
	apptest.Expect(t, f.list.table.View, "Pirate added")
	f.expect("Added from", "A fine-tune of meta-llama/", "inferred", "on disk", x.Model.Source.Assumptions[0])
	for tab, text := range map[string]string{"Quantizations": "Q5_K_M is recommended", "Waiting": "TPOT", "Speed": "Why this speed", "Run it": "llama-server -m"} {
		f.openTab(tab)
		f.expect(text)
	}
	if kept := library.Open(f.state.Store).Added(); len(kept) != 1 {
		t.Errorf("%d models are kept", len(kept))
	}

	f.openTab("Overview")
	f.click("Remove")
	f.click("Remove")
	if _, err := os.Stat(path); err != nil || len(library.Open(f.state.Store).Added()) != 0 || strings.Contains(apptest.Text(f.view), "Pirate") {
		t.Errorf("after removing it, the file gives %v and the screen shows %s", err, apptest.Text(f.view))
	}
}

func TestSaysWhyAFileWasNotAdded(t *testing.T) {
	f, path := atHome(t, t.TempDir()), filepath.Join(t.TempDir(), "page.gguf")
	apptest.Must(t, os.WriteFile(path, []byte("<!DOCTYPE html><html><body>Sign in</body></html>"), 0o600))
	f.Drop([]string{path})
	f.expect("page.gguf", "web page")
	f.askToAdd(`"` + path + `"`)
	f.expectInFront("Add a model", "web page")
	if added := f.state.Models().Added(); len(added) != 0 {
		t.Errorf("%s was added", added[0].Name)
	}
}

// serveHub offers one repository, me/Pirate-GGUF, with two files.
func serveHub(t *testing.T) hub.Client {
	dir, mux := t.TempDir(), http.NewServeMux()
	var entries []string
	for _, quant := range []string{"Q4_K_M", "Q8_0"} {
		info, err := os.Stat(apptest.WriteLlama(t, dir, "Pirate", quant))
		apptest.Must(t, err)
		entries = append(entries, fmt.Sprintf(`{"type": "file", "path": %q, "size": %d}`, info.Name(), info.Size()))
	}
	mux.HandleFunc("/api/models/me/Pirate-GGUF/tree/main", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, "[%s]", strings.Join(entries, ","))
	})
	const files = "/me/Pirate-GGUF/resolve/main/"
	mux.Handle(files, http.StripPrefix(files, http.FileServer(http.Dir(dir))))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return hub.Client{Endpoint: server.URL}
}

func TestAddsFromTheHub(t *testing.T) {
	f := atHome(t, t.TempDir())
	f.state.Hub = serveHub(t)
	f.askToAdd("me/Missing")
	f.expectInFront(`"me/Missing": `, "Look up")

	f.adder.entry.SetText(" me/Pirate-GGUF ")
	f.click("Look up")
	f.expectInFront("Pirate-Q4_K_M.gguf Q4_K_M 4.9 GB", "Pirate-Q8_0.gguf Q8_0 8.5 GB", "fine-tune")
	f.click("Pirate-Q4_K_M.gguf")
	f.click("Add")
	if x := f.estimate(); x.Model.GGUFRepo != "me/Pirate-GGUF" || x.Quant.Name != "Q4_K_M" {
		t.Errorf("the details are for %s", report.Title(&x.Summary))
	}
	f.expectInFront("Added from me/Pirate-GGUF.")
}

func TestCancelsALookup(t *testing.T) {
	f := atHome(t, t.TempDir())
	f.state.Hub = serveHub(t)
	finish := apptest.Hold(f.state)
	f.askToAdd("me/Pirate-GGUF")
	f.expectInFront("Reading the list of files")
	f.click("Cancel")
	finish()
	if f.window.Canvas().Overlays().Top() != nil || f.adder.found != nil || f.adder.spinner.Running() {
		t.Errorf("the lookup went on: %s", apptest.Text(apptest.Front(f.window)))
	}
}

func TestAddsAPathAsPeopleTypeIt(t *testing.T) {
	home := t.TempDir()
	path := apptest.WriteLlama(t, filepath.Join(home, "my models"), "Pirate", "Q5_K_M")
	for _, typed := range []string{"~/my models/" + filepath.Base(path), "file://" + strings.ReplaceAll(path, " ", "%20")} {
		f := atHome(t, home)
		f.askToAdd(typed)
		if source := f.estimate().Model.Source; source == nil || source.Path != path {
			t.Errorf("%s gives %+v", typed, source)
		}
	}
}
