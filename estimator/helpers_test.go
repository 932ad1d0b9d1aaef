package estimator_test

import (
	"math"
	"slices"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

// failer is what tests, benchmarks and properties have in common.
type failer interface {
	Helper()
	Fatal(args ...any)
}

func machineWith(t failer, gpus ...string) catalog.Machine {
	t.Helper()
	var parts []*catalog.Part
	for _, name := range gpus {
		part, err := catalog.FindPart(name)
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, part)
	}
	return catalog.Typical().WithParts(parts...)
}

func workloadNamed(name string) estimator.Workload {
	all := estimator.Workloads()
	return all[slices.IndexFunc(all, func(w estimator.Workload) bool { return w.Name == name })]
}

func newEstimator(t failer, m catalog.Machine, w estimator.Workload, o estimator.Options) *estimator.Estimator {
	t.Helper()
	e, err := estimator.New(m, w, o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// typed is settings as a user gives them, on the typical desktop.
type typed = settings.Settings

func forecast(t *testing.T, model string, s typed) *estimator.Estimate {
	t.Helper()
	x, _, err := s.Estimate(settings.Home{This: catalog.Typical}, model)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func rank(t *testing.T, s typed) estimator.Ranking {
	t.Helper()
	e, err := s.Estimator(settings.Home{This: catalog.Typical})
	if err != nil {
		t.Fatal(err)
	}
	return e.Rank(catalog.Models())
}

// near fails unless got is within a share of want.
func near[T ~float64 | ~int64](t *testing.T, what string, got, want T, share float64) {
	t.Helper()
	if !(math.Abs(float64(got)/float64(want)-1) <= share) {
		t.Errorf("%s is %.4g, want %.4g within %g%%", what, float64(got), float64(want), 100*share)
	}
}
