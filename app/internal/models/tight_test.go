package models

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
)

// doubled is what a screen of 1366x768 leaves beside the sidebar at 200%.
var doubled = fyne.NewSize(611, 364)

func TestATightWindowShowsSixRows(t *testing.T) {
	f, machine := undetected(t), catalog.Typical()
	machine.Warnings = []string{"The driver did not answer."}
	f.window.Resize(doubled)
	f.state.SetDetected(machine)
	for _, name := range []string{"this computer", "4060 laptop", "3090", "mac studio m5 max 128"} {
		f.pickMachine(name)
		if room, wanted := f.list.table.View.Size().Height, widgets.HeightAt(f.list.table.Showing(6), doubled.Width); room < wanted {
			t.Errorf("with %s the list is %v high, and six rows need %v", name, room, wanted)
		}
	}
}

func TestATightWindowFoldsControlsWithinReach(t *testing.T) {
	f := open(t, rtx4090)
	f.window.Resize(doubled)
	if shown := apptest.Text(f.view); strings.Contains(shown, "Reasoning") || strings.Contains(shown, "1 card") {
		t.Fatalf("nothing is folded in: %s", shown)
	}
	f.click("Filters")
	f.click("Reasoning")
	f.click("Filters (1 set)")
	f.click("More")
	f.expect("1 card", "64 GiB RAM", "Filters (1 set)")
	if !f.check.Visible() {
		t.Error("there is no way to measure a model")
	}
}

func TestPlainWordsGoLast(t *testing.T) {
	f := open(t, rtx4090)
	for width := float32(800); width >= doubled.Width; width -= 20 {
		f.window.Resize(fyne.NewSize(width, 600))
		apptest.Expect(t, f.list.table.View, "Fit", "Feel")
	}
	if shown := apptest.Text(f.list.table.View); strings.Contains(shown, "Prefill") {
		t.Errorf("no figure has made room: %s", shown)
	}
}
