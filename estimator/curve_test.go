package estimator_test

import (
	"math"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
)

// On old cards the placement that reads a prompt fastest is not the one that a chat gets.
func TestCurvePassesThroughTheEstimate(t *testing.T) {
	chat := estimator.Workload{Context: 32768, FixedContext: true, Cached: 32168, Prompt: 200, Answer: 400}
	for _, name := range []string{"GTX 1070", "GTX 1650 GDDR6", "RTX 4060"} {
		card, err := catalog.FindPart(name)
		if err != nil {
			t.Fatal(err)
		}
		e, err := estimator.New(catalog.Typical().WithParts(card), chat, estimator.Options{})
		if err != nil {
			t.Fatal(err)
		}
		compared := 0
		for _, model := range catalog.Models() {
			x, err := e.Estimate(model, nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, point := range e.Curve(model, x.Quant) {
				if point.Tokens != chat.Context {
					continue
				}
				compared++
				if point.Fit != x.Fit || math.Abs(float64(point.Decode.Value/x.Decode)-1) > 0.02 {
					t.Errorf("%s on %s: the curve has %.1f tok/s (%s), and the estimate %.1f (%s)", model.ID, name, point.Decode.Value, point.Fit, x.Decode, x.Fit)
				}
			}
		}
		if compared == 0 {
			t.Errorf("no curve reaches the context on %s", name)
		}
	}
}
