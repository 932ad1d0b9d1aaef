package models

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tokcast/app/internal/apptest"
	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

func TestInstalledModels(t *testing.T) {
	home := t.TempDir()
	dir := filepath.Join(home, ".lmstudio", "models", "someone", "repo")
	path := apptest.WriteLlama(t, dir, "", "Q3_K_M")
	apptest.WriteLlama(t, filepath.Join(dir, "..", "Pirate-GGUF"), "Pirate", "Q8_0")
	apptest.Must(t, os.WriteFile(filepath.Join(dir, "cut.gguf"), []byte("GGUF"), 0o600))
	f := atHome(t, home)

	f.list.search.SetText("pirate")
	apptest.Expect(t, f.list.table.View, "Pirate installed")
	f.find("llama 3.1 8b")
	f.expect("have Q3_K_M", "Installed in LM Studio: Q3_K_M", "That file would write", "is better, and")
	f.click("Show my file")
	info, err := os.Stat(path)
	apptest.Must(t, err)
	if x := f.estimate(); x.File != catalog.Bytes(info.Size()) {
		t.Errorf("the forecast is for %d bytes, and the file has %d", x.File, info.Size())
	}

	f.list.search.SetText("")
	f.click("Installed") // searches again
	f.state.Edit(func(s *settings.Settings) { s.Workload = "documents" })
	f.expect("2 of 2 installed", "The forecast is for that file.")
	if row := f.list.table.Selected(); row < 0 || f.list.rows[row].Model.Source.Path != path {
		t.Errorf("row %d is selected, and the details are for %s", row, report.Title(&f.estimate().Summary))
	}
	f.click("1 unreadable")
	f.expectInFront("Could not be read:", "cut.gguf")
}

func TestNothingInstalledSaysWhereItLooked(t *testing.T) {
	home := t.TempDir()
	f := atHome(t, home)
	finish := apptest.Hold(f.state)
	f.click("Installed")
	if shown := f.list.empty.Text; !strings.Contains(shown, "Ollama: "+filepath.Join(home, ".ollama", "models")) {
		t.Errorf("it says: %s", shown)
	}
	f.expect("No installed model was found.", "for a file that is elsewhere")

	apptest.WriteLlama(t, filepath.Join(home, ".cache", "llama.cpp"), "", "Q4_K_M")
	finish()
	f.expect("1 of 1 installed")
}

func TestCalibratedForecastsFollowAtOnce(t *testing.T) {
	f := atHome(t, t.TempDir())
	f.find("llama 3.2 3b")
	before := f.estimate().Decode
	results := filepath.Join(t.TempDir(), "bench.md")
	apptest.Must(t, os.WriteFile(results, []byte("Device 0: NVIDIA GeForce RTX 4090, compute capability 8.9\n| model | size | params | backend | ngl | test | t/s |\n|---|---|---|---|---|---|---|\n"+
		"| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | tg128 | 125.00 ± 0.10 |\n"), 0o600))
	f.click("Measure a model")
	f.click("Import results")
	f.Drop([]string{results})
	if after := f.estimate().Decode; after >= before {
		t.Errorf("a slow run took the forecast from %v to %v", before, after)
	}
	apptest.Expect(t, f.detail.view, "Calibrated.", ", calibrated")
	f.click("Back to the list")
	apptest.Expect(t, f.list.view, "calibrated")

	f.click("Measure a model")
	f.click("Undo the calibration")
	f.click("Forget")
	if f.estimate().Decode != before || strings.Contains(apptest.Text(f.detail.view), "alibrated") {
		t.Errorf("after the undo it shows: %s", apptest.Text(f.detail.view))
	}
}
