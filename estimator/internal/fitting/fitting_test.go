package fitting

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/estimator/internal/speed"
	"tokcast/internal/forecast/measured"
)

func allSamples(t *testing.T) []*Sample {
	t.Helper()
	samples, err := Samples()
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestTheCommittedCoefficientsMeetTheLimits(t *testing.T) {
	results := Judge(speed.Fitted(), allSamples(t))
	for prefill, limits := range map[bool]struct {
		medians    map[string]float64
		p90, width float64
	}{
		false: {map[string]float64{"fast": 6, "everyday": 8, "gpu-dense": 4.5, "gpu-moe": 8, "deep": 7, "cpu": 12, "offload": 12, "batched": 12, "ollama": 15, "mlx": 10}, 25, 40},
		true:  {map[string]float64{"fast": 10, "everyday": 14, "gpu-dense": 8, "gpu-moe": 12, "deep": 12, "cpu": 20, "offload": 20, "mlx": 15}, 40, 80},
	} {
		for group, limit := range limits.medians {
			if score := ScoreOf(Select(results, prefill, group), speed.Fitted()); score.Rows == 0 || score.Median > limit {
				t.Errorf("%s, prefill %v: %+v, over the limit of %g", group, prefill, score, limit)
			}
		}
		if all := ScoreOf(Select(results, prefill, "fast"), speed.Fitted()); all.P90 > limits.p90 || all.Width > limits.width || all.Inside < 78 {
			t.Errorf("prefill %v: %+v", prefill, all)
		}
	}
}

// The recorded errors are what the formulas reach, not a goal: lower them when the
// formulas improve. Only the first fold of each cross-validation is fitted, to keep
// the test quick; make fit runs them all.
func TestErrorsOnAHeldOutFoldDoNotGrow(t *testing.T) {
	const margin = 1.1
	for name, c := range map[string]struct {
		groupOf         func(*Sample) string
		decode, prefill Score
	}{
		"devices": {ByDevice, Score{Median: 10.6, P90: 44.7}, Score{Median: 25.9, P90: 122.6}},
		"models":  {ByModel, Score{Median: 6.3, P90: 31.6}, Score{Median: 15.3, P90: 73.4}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			results := firstFold(allSamples(t), c.groupOf)
			for prefill, recorded := range map[bool]Score{false: c.decode, true: c.prefill} {
				got := ScoreOf(Select(results, prefill, "all"), speed.Fitted())
				if got.Rows == 0 || !(got.Median <= margin*recorded.Median && got.P90 <= margin*recorded.P90) {
					t.Errorf("prefill %v: the median and 90th percentile of %d rows are %.1f%% and %.1f%%, up from %.1f%% and %.1f%%",
						prefill, got.Rows, got.Median, got.P90, recorded.Median, recorded.P90)
				}
			}
		})
	}
}

// firstFold forecasts the samples of the first fold from a fit to all the others.
func firstFold(samples []*Sample, groupOf func(*Sample) string) []Result {
	for seen, unseen := range split(samples, groupOf, Folds) {
		return Judge(Fit(seen, DefaultPriors()), unseen)
	}
	return nil
}

func TestARunNeverMakesTheOtherForecastsWorse(t *testing.T) {
	results := Judge(speed.Fitted(), allSamples(t))
	for _, prefill := range []bool{false, true} {
		if gain := CalibrationGain(Select(results, prefill, "all"), speed.Fitted()); gain.Rows == 0 || gain.MeanAfter > gain.MeanBefore {
			t.Errorf("prefill %v: %+v", prefill, gain)
		}
	}
}

func TestTheDocumentedAccuracyIsTheCommittedOne(t *testing.T) {
	doc, err := os.ReadFile("../../../docs/accuracy.md")
	if err != nil {
		t.Fatal(err)
	}
	results := Judge(speed.Fitted(), allSamples(t))
	for _, prefill := range []bool{false, true} {
		for _, group := range Groups {
			selected := Select(results, prefill, group)
			if want := "| " + rowTitle(group, len(selected)) + " | " + errorCell(selected, speed.Fitted()) + " |"; len(selected) > 0 && !strings.Contains(string(doc), want) {
				t.Errorf("docs/accuracy.md lacks %q; run make fit", want)
			}
		}
	}
}

func TestASampleIsForecastAsTheEstimatorWould(t *testing.T) {
	samples := allSamples(t)
	for i := 0; i < len(samples); i += 17 {
		s := samples[i]
		x, _, _ := s.Settings.Estimate(noHome, s.Model)
		want := x.Decode
		if s.Prefill {
			want = x.Prefill
		}
		if got := float64(s.Speed) * math.Exp(s.logError()); math.Abs(got/float64(want)-1) > 1e-9 {
			t.Errorf("%s on %s: the fit sees %g, and the estimator gives %g", s.Model, s.Device, got, want)
		}
	}
}

func TestEveryTermHasAPrior(t *testing.T) {
	priors := DefaultPriors()
	for term := range speed.TermCount {
		if priors.Values[speed.AnyGPU][term] <= 0 && priors.Values[speed.AnyCPU][term] <= 0 {
			t.Errorf("%v has none", term)
		}
	}
}

func onMetal(t *testing.T) []*Sample {
	return slices.DeleteFunc(allSamples(t), func(s *Sample) bool { return s.Settings.Backend != "metal" || s.Era != measured.Current })
}

func TestAFitIsDeterministicAndSurvivesItsTextForm(t *testing.T) {
	table := Fit(onMetal(t), DefaultPriors())
	again, err := speed.ParseTable(Fit(onMetal(t), DefaultPriors()).String())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(table, again); diff != "" {
		t.Error(diff)
	}
}

func TestCrossValidationNeverSeesWhatItJudges(t *testing.T) {
	const device = "Apple M1 7-core"
	errorsOn := func(samples []*Sample) (errors []float64) {
		for _, r := range CrossValidate(samples, DefaultPriors(), ByDevice, 2) {
			if r.Device == device {
				errors = append(errors, r.LogError)
			}
		}
		return errors
	}
	honest, doubled := errorsOn(onMetal(t)), onMetal(t)
	for _, s := range doubled {
		if s.Device == device {
			s.Measurement = new(*s.Measurement)
			s.Speed *= 2
		}
	}
	for i, logError := range errorsOn(doubled) {
		if math.Abs(honest[i]-logError-math.Ln2) > 1e-9 {
			t.Fatal("a device's own measurements moved its forecast")
		}
	}
	if len(honest) == 0 {
		t.Fatal("the device was never judged")
	}
}

func TestAblationFindsWhichTermsMatter(t *testing.T) {
	// Every prompt needs attention, and no Mac has a second card.
	a := Ablate(onMetal(t), ByFamily, 2, []speed.Term{speed.ProductOps, speed.HopTime})
	if needed, idle := a.Gain(speed.ProductOps), a.Gain(speed.HopTime); needed < 1 || math.Abs(idle) > 0.1 {
		t.Errorf("attention gains %.2f%%, and a hop %.2f%%", needed, idle)
	}
}
