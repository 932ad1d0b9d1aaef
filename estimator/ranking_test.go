package estimator_test

import (
	"slices"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
)

func TestAToyDoesNotWinBySpeedAlone(t *testing.T) {
	if best := rank(t, typed{Workload: "coding"}).Best; best.Quality < 30 || best.FastEnough() {
		t.Errorf("a CPU's pick for a coding agent is %s, at quality %.0f", best.Model.Name, best.Quality)
	}
}

func TestModelsTooShortComeLastOfThoseThatRun(t *testing.T) {
	short := 0
	for _, entry := range rank(t, typed{GPU: "RTX 4090", Workload: "documents"}).Entries {
		if s := entry.Best; s.TooShort {
			short++
		} else if short > 0 && s.Fit != estimator.NoFit && s.Obtainable() {
			t.Errorf("%s comes after a model that is too short", s.Model.Name)
		}
	}
	if short == 0 {
		t.Error("no model is marked as too short for 20,600 tokens")
	}
}

func TestMLXIsOfferedOnAMacAlone(t *testing.T) {
	for gpu, want := range map[string]bool{"M4 Max 40-core": true, "RTX 4090": false} {
		offered := false
		for _, entry := range rank(t, typed{GPU: gpu}).Entries {
			offered = offered || slices.ContainsFunc(entry.All, func(s estimator.Summary) bool { return s.Quant.Format != catalog.GGUF })
		}
		if offered != want {
			t.Errorf("on %s, MLX is offered: %v", gpu, offered)
		}
	}
}

func TestAMachineTooSmallHasNoPicks(t *testing.T) {
	if r := rank(t, typed{RAM: "1GB"}); r.Best != nil || r.Entries[0].Best.Fit != estimator.NoFit {
		t.Errorf("1 GiB of RAM runs %+v", r.Best)
	}
}
