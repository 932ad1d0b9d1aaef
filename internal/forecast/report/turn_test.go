package report_test

import (
	"math"
	"testing"

	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

func TestPhasesAddUpToTheTurn(t *testing.T) {
	x, _, err := settings.Settings{Machine: "4090", Thinking: "on"}.Estimate(settings.Home{}, "Qwen/Qwen3-8B")
	if err != nil {
		t.Fatal(err)
	}
	p := report.Phases(x)
	if sum := p[1].Time + p[2].Time + p[3].Time; p[2].Time <= 0 || math.Abs(float64(sum/x.Timing.Total.Value)-1) > 1e-9 {
		t.Errorf("%v against a total of %v", p, x.Timing.Total.Value)
	}
	if wait := report.ScriptFor(x).Wait(); math.Abs(float64(wait/x.Timing.FirstWord.Value)-1) > 0.02 {
		t.Errorf("Play waits %v for a first word at %v", wait, x.Timing.FirstWord.Value)
	}
}
