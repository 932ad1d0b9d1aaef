package models

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/speedtest"
)

func on(t *testing.T, computer *apptest.Computer) *fixture {
	apptest.Start(t)
	f := &fixture{t: t, Screen: New(apptest.NewState(t, computer), &apptest.Clock{})}
	f.window = apptest.Show(t, f.view, 1272, 700)
	f.state.Detect()
	return f
}

func TestOffersTheSpeedTestUntilTheRAMIsMeasured(t *testing.T) {
	computer := &apptest.Computer{Machine: catalog.Typical()}
	computer.Result.RAM.Reason = "Not measured: too little is free."
	f := on(t, computer)
	computer.Halfway = func() { f.expect("Cancel the test (50%)") }
	test.Tap(f.controls.offer.button)
	f.expect("Measure RAM speed", "too little is free")

	computer.Result.RAM = speedtest.Measurement{Bandwidth: 9, Runs: 7, Warning: "The runs disagree."}
	test.Tap(f.controls.offer.button)
	f.expect("Measure RAM speed", "The runs disagree.")

	computer.Result.RAM = speedtest.Measurement{Bandwidth: 30, Runs: 7}
	test.Tap(f.controls.offer.button)
	if reached := f.estimate().Machine.RAM.Reached.Value; reached != 30 || f.controls.offer.button.Visible() {
		t.Errorf("the forecasts take %v GB/s, or the test is still offered", reached)
	}
}

func TestSaysWhatDoesNotFitRightNow(t *testing.T) {
	computer := &apptest.Computer{Machine: catalog.Typical()}
	computer.Now.FreeRAM = catalog.From(catalog.Detected, 2*catalog.GiB)
	f := on(t, computer)
	f.find("llama 3.1 8b")
	f.expect("Right now it does not fit")
	computer.Now.FreeRAM.Value = 40 * catalog.GiB
	if test.Tap(f.detail.again); f.detail.nowRow.Visible() {
		t.Errorf("with room to spare, it says: %s", f.detail.now.Text)
	}
	computer.Now.FreeRAM.Value = 2 * catalog.GiB
	f.state.Detect()
	f.state.Edit(func(s *settings.Settings) { s.Machine = "typical" })
	if text := apptest.Text(f.view); strings.Contains(text, "Right now") || strings.Contains(text, "Measure RAM") {
		t.Errorf("another machine is judged by this computer: %s", text)
	}
}
