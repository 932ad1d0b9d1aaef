package estimator_test

import (
	"math"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

func TestAFieldFindsTheBestPickOfARanking(t *testing.T) {
	for _, workload := range estimator.Workloads() {
		field := estimator.NewField(catalog.Models())
		for _, machine := range []typed{{RAM: "16"}, {GPU: "3060 12GB", RAM: "32"}, {GPU: "2x 3090"}, {GPU: "M4 Pro 20-core", RAM: "24"}, {GPU: "AI Max+ 395"}} {
			machine.Workload = workload.Name
			machine.Machine = "typical"
			e, err := machine.Estimator(settings.Home{})
			if err != nil {
				t.Fatal(err)
			}
			want, got := e.Rank(catalog.Models()).Best, field.Best(e, math.Inf(-1))
			if got.Merit() != want.Merit() {
				t.Errorf("%s on %q: %s %s, want %s %s", workload.Name, machine.GPU, got.Model.Name, got.Quant.Name, want.Model.Name, want.Quant.Name)
			}
			if above := field.Best(e, 200); above != nil {
				t.Errorf("%s is above any floor", above.Model.Name)
			}
		}
	}
}
