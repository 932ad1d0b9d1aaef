package measured

import (
	"strings"
	"testing"

	"tokcast/internal/forecast/settings"
)

func TestEveryMeasurementHasASpeedAndASource(t *testing.T) {
	for i, m := range All() {
		if m.Speed <= 0 || m.Source == "" || m.Model == "" || m.Tokens < 1 {
			t.Errorf("row %d is %+v", i, m)
		}
	}
	if len(All()) < 2800 {
		t.Errorf("only %d measurements were read", len(All()))
	}
}

func TestTheNearestMeasurementsAreLikeTheForecast(t *testing.T) {
	x, _, err := settings.Settings{Machine: "typical", GPU: "RTX 3090", Quant: "Q4_K_M"}.Estimate(settings.Home{}, "qwen3.5 9b")
	if err != nil {
		t.Fatal(err)
	}
	found := Nearest(x)
	if len(found) != 3 || found[0].Prefill || found[0].Setup == found[1].Setup || !found[2].Prefill {
		t.Fatalf("found %+v", found)
	}
	if first := found[0]; !strings.Contains(first.Setup, "Qwen3.5 9B Q4_K_M") || !strings.Contains(first.Setup, "RTX 3090") || first.Credit == "" {
		t.Errorf("the nearest is %s, by %s", first.Setup, first.By)
	}
}
