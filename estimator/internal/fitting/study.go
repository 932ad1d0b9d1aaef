package fitting

import (
	"slices"
	"sync"

	"tokcast/estimator/internal/speed"
)

// Study is a fit with its cross-validations.
type Study struct {
	Table *speed.Table
	// Seen holds the fit's forecasts of its own samples. In the others, each
	// sample's device, contributor or model was left out.
	Seen, NewDevice, NewContributor, NewModel []Result
}

// Folds is how many fits a cross-validation makes.
const Folds = 10

// NewStudy fits the coefficients and their ranges. It is deterministic.
func NewStudy() (*Study, error) {
	// A fit retunes its samples, so each that runs beside another has its own.
	samples, err := Samples()
	if err != nil {
		return nil, err
	}
	others, _ := Samples()
	var s Study
	var both sync.WaitGroup
	both.Go(func() {
		s.NewContributor = CrossValidate(others, DefaultPriors(), ByContributor, Folds)
		s.NewModel = CrossValidate(others, DefaultPriors(), ByModel, Folds)
	})
	s.NewDevice = CrossValidate(samples, DefaultPriors(), ByDevice, Folds)
	s.Table = Fit(samples, DefaultPriors())
	s.Seen = Judge(s.Table, samples)
	both.Wait()
	// Only errors on what a fit had not seen size the ranges.
	asked := slices.Concat(s.NewDevice, s.NewContributor, s.NewModel)
	s.Table.DecodeSpread = FitSpread(Select(asked, false, "all"))
	s.Table.PrefillSpread = FitSpread(Select(asked, true, "all"))
	return &s, nil
}

// OfKnownBuilds keeps the results whose fit had seen ten or more runs of the same
// generation and backend, with the same sort of model: dense or expert.
func OfKnownBuilds(results []Result) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool {
		return r.Doubts[speed.ThinEvidence] > 0.5 || r.Doubts[speed.ThinExperts] > 0.5
	})
}
