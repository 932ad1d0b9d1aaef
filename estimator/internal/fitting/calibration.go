package fitting

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// Gain is what calibration does to forecasts, in percent.
type Gain struct {
	Rows, Setups int
	// Before and After are median errors, and MeanBefore and MeanAfter the mean sizes of the log errors.
	Before, After, MeanBefore, MeanAfter float64
	// Inside is the share of measurements within the narrowed ranges.
	Inside float64
}

// CalibrationGain calibrates each set-up on one of its models, by the run with
// the least in its context, and scores the set-up's other models. Every model
// takes a turn, and each scored row counts by the median of its errors.
func CalibrationGain(results []Result, table *speed.Table) (gain Gain) {
	setups := map[string][]Result{}
	for _, r := range results {
		setups[r.setup()] = append(setups[r.setup()], r)
	}
	var before, after []float64
	var inside, trials, missed, stillMissed float64
	for _, rows := range setups {
		corrections := correctionsByModel(rows, table)
		if len(corrections) < 2 {
			continue
		}
		gain.Setups++
		for _, r := range rows {
			var errors []float64
			for model, c := range corrections {
				if model == r.Model {
					continue
				}
				logError := math.Log(r.seconds()) - c.LogTime(r.tuned)
				factor, _ := c.Narrow(&r.tuned, spreadOf(table, r.Prefill).Factor(&r.Doubts))
				errors, trials = append(errors, math.Expm1(logError)), trials+1
				share := 100 / float64(len(corrections)-1)
				missed, stillMissed = missed+share*math.Abs(r.LogError), stillMissed+share*math.Abs(logError)
				if math.Abs(logError) <= math.Log(factor) {
					inside++
				}
			}
			before, after = append(before, r.Error()), append(after, catalog.Median(errors, math.Abs))
		}
	}
	return Gain{len(before), gain.Setups, Percentile(before, 0.5), Percentile(after, 0.5), missed / float64(len(before)), stillMissed / float64(len(before)), 100 * inside / trials}
}

func correctionsByModel(rows []Result, table *speed.Table) map[string]*speed.Correction {
	corrections := map[string]*speed.Correction{}
	plainestFirst := func(a, b Result) int { return a.Depth*a.Parallel + a.Parallel - b.Depth*b.Parallel - b.Parallel }
	for _, r := range slices.SortedStableFunc(slices.Values(rows), plainestFirst) {
		if _, done := corrections[r.Model]; !done {
			seen := speed.Observation{Probe: r.tuned, Seconds: r.seconds(), Doubt: math.Log(spreadOf(table, r.Prefill).Factor(&r.Doubts))}
			corrections[r.Model] = speed.Correct(speed.Credible([]speed.Observation{seen}, nil))
		}
	}
	return corrections
}

func (s *Study) writeCalibration(text *strings.Builder) {
	text.WriteString("\n### Calibrated on one run of one model, and scored on the set-up's other models\n\n")
	text.WriteString("| Speed | Device | Set-ups | Rows | Median error before | After | Mean log error before | After | Inside the range |\n|---|---|--:|--:|--:|--:|--:|--:|--:|\n")
	for _, test := range []struct {
		title   string
		prefill bool
	}{{"Generation", false}, {"Prefill", true}} {
		for i, results := range [][]Result{s.Seen, OfKnownBuilds(s.NewDevice), s.NewDevice} {
			g := CalibrationGain(Select(results, test.prefill, "all"), s.Table)
			fmt.Fprintf(text, "| %s | %s | %d | %d | %.1f | %.1f | %.1f | %.1f | %.0f%% |\n", test.title,
				[]string{"Fitted", "New, known generation", "Any new"}[i], g.Setups, g.Rows, g.Before, g.After, g.MeanBefore, g.MeanAfter, g.Inside)
		}
	}
}
