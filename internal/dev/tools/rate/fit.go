package main

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"tokcast/catalog"
)

// term is a multiple of one unknown.
type term struct {
	unknown int
	factor  float64
}

type sum []term

// prior is a normal distribution over one unknown.
type prior struct{ value, spread float64 }

// heldSpread is so narrow that no result moves the unknown.
const heldSpread = 1e-3

// fit is a latent-trait model: each score is its benchmark's logistic curve at
// the model's ability. Every unknown has a normal prior around zero, unless an
// earlier fit solved it: then it keeps that value.
type fit struct {
	models  []*catalog.Model
	results []result
	earlier solution

	unknowns map[string]int
	priors   []prior
	values   []float64
	// precision is the inverse of the unknowns' covariance, at the solution.
	precision mat.Cholesky
}

// term names an unknown, which is added if it is new.
func (f *fit) term(name string, spread, factor float64) term {
	i, known := f.unknowns[name]
	if !known {
		value, solved := f.earlier[name]
		if solved {
			spread = heldSpread
		}
		i, f.unknowns[name] = len(f.values), len(f.values)
		f.priors, f.values = append(f.priors, prior{value, spread}), append(f.values, value)
	}
	return term{i, factor}
}

func (f *fit) value(s sum) (total float64) {
	for _, t := range s {
		total += t.factor * f.values[t.unknown]
	}
	return total
}

// deviation is the standard deviation that the results leave in a sum. An
// unknown that no result touches keeps its prior's.
func (f *fit) deviation(s sum) float64 {
	fitted := f.precision.SymmetricDim()
	factors, solved := mat.NewVecDense(fitted, nil), mat.NewVecDense(fitted, nil)
	variance := 0.0
	for _, t := range s {
		if t.unknown < fitted {
			factors.SetVec(t.unknown, factors.AtVec(t.unknown)+t.factor)
		} else {
			spread := f.priors[t.unknown].spread
			variance += t.factor * t.factor * spread * spread
		}
	}
	_ = f.precision.SolveVecTo(solved, factors) // step has solved with the same matrix
	return math.Sqrt(variance + mat.Dot(factors, solved))
}

// curve places a benchmark: its logit is exp(steepness) x (ability - difficulty).
type curve struct{ steepness, difficulty term }

func (f *fit) curve(benchmark string) curve {
	steepness, difficulty := 0.3, 5.0
	if benchmark == anchor {
		steepness, difficulty = heldSpread, heldSpread
	}
	return curve{f.term("steepness "+benchmark, steepness, 1), f.term("difficulty "+benchmark, difficulty, 1)}
}

// observation is a result in terms of the unknowns.
type observation struct {
	result
	benchmark benchmark
	curve     curve
	ability   sum
}

func (f *fit) observe(r result) observation {
	b, _ := benchmarkNamed(r.benchmark)
	return observation{r, b, f.curve(r.benchmark), f.apparentAbility(r)}
}

func fitAbilities(models []*catalog.Model, results []result) (*fit, error) {
	if !slices.ContainsFunc(results, func(r result) bool { return r.benchmark == anchor }) {
		return nil, errors.New("no result is for " + anchor + ", which sets the scale")
	}
	f := &fit{models: models, results: results, unknowns: map[string]int{}}
	return f, f.solve()
}

// solve finds the most probable values of the unknowns.
func (f *fit) solve() error {
	const maxSteps, settled = 300, 1e-4
	observations := make([]observation, len(f.results))
	for i, r := range f.results {
		observations[i] = f.observe(r)
	}
	for range maxSteps {
		moved, err := f.step(observations)
		if err != nil || moved < settled {
			return err
		}
	}
	return errors.New("the fit does not settle")
}

// step takes one Gauss-Newton step, and returns its length.
func (f *fit) step(observations []observation) (float64, error) {
	n := len(f.values)
	normal, pull := make([]float64, n*n), make([]float64, n)
	for i, prior := range f.priors {
		variance := prior.spread * prior.spread
		normal[i*n+i], pull[i] = 1/variance, (prior.value-f.values[i])/variance
	}
	for _, o := range observations {
		miss, gradient := f.linearize(o)
		weight := outlierWeight(miss)
		for _, a := range gradient {
			pull[a.unknown] += weight * a.factor * miss
			for _, b := range gradient {
				normal[a.unknown*n+b.unknown] += weight * a.factor * b.factor
			}
		}
	}
	var move mat.VecDense
	if !f.precision.Factorize(mat.NewSymDense(n, normal)) || f.precision.SolveVecTo(&move, mat.NewVecDense(n, pull)) != nil {
		return 0, errors.New("the results do not determine the ratings")
	}
	// A long step would overshoot, since the curves flatten at both ends.
	const longest = 0.5
	length := move.Norm(math.Inf(1))
	for i := range f.values {
		f.values[i] += move.AtVec(i) * longest / max(length, longest)
	}
	return length, nil
}

// outlierWeight is Huber's: a broken run counts for less than its square.
func outlierWeight(miss float64) float64 {
	const usual = 1.5
	return usual / max(math.Abs(miss), usual)
}

// linearize gives the score's miss and the prediction's gradient, in units of noise.
func (f *fit) linearize(o observation) (miss float64, gradient sum) {
	logit, steepness := f.logit(o.curve, f.value(o.ability))
	score, slope := o.benchmark.score(logit)
	noise := o.benchmark.noise * o.doubt
	slope /= noise
	gradient = sum{{o.curve.steepness.unknown, slope * logit}, {o.curve.difficulty.unknown, -slope * steepness}}
	for _, t := range o.ability {
		gradient = append(gradient, term{t.unknown, slope * steepness * t.factor})
	}
	return (o.score - score) / noise, gradient
}

func (f *fit) logit(c curve, ability float64) (logit, steepness float64) {
	steepness = math.Exp(f.values[c.steepness.unknown])
	return steepness * (ability - f.values[c.difficulty.unknown]), steepness
}
