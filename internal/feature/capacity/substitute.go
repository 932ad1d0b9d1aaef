package capacity

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// Substitute is a model that serves a load, for when the chosen one does not.
type Substitute struct {
	*Deployment
	Load   Load
	Result *Result
}

// Substitute finds the best-rated of the models that serves the load, with the
// estimator's machine and work. It gives nil where none does.
func (o Options) Substitute(ctx context.Context, e *estimator.Estimator, models []*catalog.Model) (*Substitute, error) {
	options := e.Options()
	options.FileSize = 0 // it was said of the chosen model
	e, err := estimator.New(e.Machine(), e.Workload(), options)
	if err != nil {
		return nil, err
	}
	for _, file := range candidates(e, models) {
		if found, err := o.try(ctx, e, file); found != nil || err != nil {
			return found, err
		}
	}
	return nil, ctx.Err()
}

// candidates lists the rated models that are made for the work, the best first: each in
// its recommended file and in the usual 4-bit one, which leaves room for more slots.
func candidates(e *estimator.Estimator, models []*catalog.Model) (files []*estimator.Summary) {
	usual := e.Options().Runtime.Facts().Format.Usual().Name
	for _, entry := range e.Rank(models).Entries {
		best, specialty := entry.Best, entry.Best.Model.Specialty
		suits := specialty == "" || (specialty == "code" && e.Workload().Coding)
		if !suits || !best.Obtainable() || !best.Model.Quality.Known || best.Fit == estimator.NoFit || best.TooShort {
			continue
		}
		files = append(files, best)
		if i := slices.IndexFunc(entry.All, func(s estimator.Summary) bool { return s.Quant.Name == usual && s.File < best.File }); i >= 0 {
			files = append(files, &entry.All[i])
		}
	}
	slices.SortStableFunc(files, func(a, b *estimator.Summary) int { return cmp.Compare(b.Quality, a.Quality) })
	return files
}

// try gives nil where the file does not serve the load.
func (o Options) try(ctx context.Context, e *estimator.Estimator, file *estimator.Summary) (*Substitute, error) {
	x, err := e.Estimate(file.Model, file.Quant)
	if err != nil || Unfit(x) {
		return nil, err
	}
	d, s, err := o.scenario(e, x)
	if err != nil || !passesShortRuns(ctx, s) {
		return nil, err
	}
	result, err := Simulate(ctx, s)
	if err != nil || !result.Served() {
		return nil, err
	}
	return &Substitute{d, s.Load, result}, nil
}

// passesShortRuns tries short runs on one replica, which spares a hopeless scenario
// its full run. The users are added in steps, since more users make a run longer.
func passesShortRuns(ctx context.Context, s Scenario) bool {
	const shortRun, firstCrowd, hopeless = 100, 32, 0.6
	t, replicas := &trial{Scenario: s, ctx: ctx}, s.working()
	t.Replicas, t.Requests = 1, shortRun
	if s.Load.Rate > 0 {
		return t.rate(s.Load.Rate/float64(replicas)).Good > hopeless
	}
	all := max(s.Load.Users/replicas, 1)
	for users := min(firstCrowd, all); t.users(users).Good > hopeless; users = min(4*users, all) {
		if users == all {
			return true
		}
	}
	return false
}

// Advice offers the substitute in place of the chosen forecast's model. Where it is
// nil, it says what else to try.
func (s *Substitute) Advice(chosen *estimator.Estimate) string {
	if s == nil {
		return "No rated model serves this load here. Loosen the targets, or choose a stronger machine."
	}
	rating := "quality " + report.Quality(&s.Single.Summary)
	if chosen.Model.Quality.Known {
		rating += ", against " + report.Quality(&chosen.Summary)
	}
	if s.Single.ThinkingOff {
		rating += ", with thinking off"
	}
	advice := fmt.Sprintf("The best-rated model that serves %s here is %s (%s): %s of its requests meet the targets.",
		s.Load.Describe(s.Load.Amount()), report.Title(&s.Single.Summary), rating, Percent(s.Result.Good))
	if chosen.Model.Quality.Known && s.Single.Quality < chosen.Quality/2 {
		advice += " It answers far worse, so a stronger machine may be the better way."
	}
	return advice
}
