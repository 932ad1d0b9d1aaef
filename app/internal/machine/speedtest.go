package machine

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/speedtest"
)

// speedTest runs the test, and tells how it went.
type speedTest struct {
	state            *state.State
	view             *fyne.Container
	button           *widgets.Button
	progress         *widgets.Progress
	results          *widgets.Facts
	status, warnings *widgets.Paragraph
}

func newSpeedTest(st *state.State) *speedTest {
	t := &speedTest{
		state: st, button: widgets.NewButton("", nil, st.ToggleSpeedTest), progress: widgets.NewProgress(), results: widgets.NewFacts(),
		status: widgets.NewParagraph("", look.Caption), warnings: widgets.NewNotice(look.Small, look.CautionWash),
	}
	t.button.Primary = true
	t.view = widgets.Card(titled("Speed test", t.button), t.progress, t.results, t.warnings, t.status)
	return t
}

func (t *speedTest) update(here bool) {
	test := t.state.SpeedTest()
	widgets.ShowIf(t.view, here || test.Running)
	widgets.ShowIf(t.progress, test.Running)
	t.results.Set()
	t.warnings.Set()
	switch t.button.Set("Measure", theme.MediaPlayIcon()); {
	case test.Running:
		t.button.Set("Cancel", theme.MediaStopIcon())
		t.progress.Set(test.Progress.Fraction)
		t.status.Set(fmt.Sprintf("%s… %.0f%%", test.Progress.Stage, 100*test.Progress.Fraction))
	case test.Cancelled:
		t.status.Set("Cancelled. No figure has changed.")
	case test.Result != nil:
		ram, disk := test.Result.RAM, test.Result.Disk
		t.results.Set(measurement("RAM", ram), measurement("Disk", disk))
		warnings := []string{warning("RAM", ram), warning("Disk", disk), widgets.Sentence(test.Err)}
		t.warnings.Set(slices.DeleteFunc(warnings, func(w string) bool { return w == "" })...)
		t.status.Set()
	default:
		t.status.Set("Times how fast the RAM and the disk are read, in a few seconds, and the forecasts use the result. Close busy programs first.")
	}
}

func warning(name string, m speedtest.Measurement) string {
	if m.Warning == "" {
		return ""
	}
	return name + ": " + m.Warning
}

func measurement(name string, m speedtest.Measurement) widgets.Fact {
	if !m.Known() {
		return widgets.Fact{Name: name, Value: report.Unknown, Meaning: m.Reason}
	}
	return widgets.Fact{
		Name: name, Value: settings.GBs.Rounded(float64(m.Bandwidth)) + " GB/s",
		Meaning: fmt.Sprintf("The median of %d runs, which varied by %.0f%%.", m.Runs, 100*m.Variation),
	}
}
