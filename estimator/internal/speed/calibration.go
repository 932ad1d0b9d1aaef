package speed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// The ways in which one computer can differ from its class.
const (
	onGPU = iota
	onCPU
	inCompute
	inAttention
	inFixedCosts
	withExperts
	traitCount
)

// Traits says how much each of those ways bears on a cost.
type Traits [traitCount]float64

// TraitsOf takes the traits from the shares of a cost.
func (r *Run) TraitsOf(c *Cost) Traits {
	total := c.Total()
	return Traits{
		onGPU: 1 - c.Host/total, onCPU: c.Host / total, inCompute: c.Compute / total, inAttention: c.Attention / total,
		inFixedCosts: (c.Fixed + c.Transfer) / total, withExperts: oneIf(r.Graph.ExpertLayers > 0),
	}
}

// Observation is a run that was both forecast and measured on one computer.
type Observation struct {
	Traits Traits
	// LogRatio is the log of measured time over forecast time.
	LogRatio float64
	// OtherRuntime marks a run under another runtime or backend, which says less.
	OtherRuntime bool
}

// Prior is how far computers differ from their class in each trait, and single
// runs from their computer: standard deviations of log time. They were chosen on
// the public measurements, as docs/accuracy.md describes.
type Prior struct {
	Traits Traits
	Noise  float64
}

// The priors for generation and for prefill.
var (
	DecodePrior  = Prior{Traits{0.07, 0.25, 0.3, 0.35, 0.12, 0.06}, 0.05}
	PrefillPrior = Prior{Traits{0.14, 0.45, 0.06, 0.4, 0.3, 0.15}, 0.11}
)

// Correction is what a computer's own runs say of its speed.
type Correction struct {
	prior      Prior
	slopes     Traits
	covariance mat.SymDense
}

// Corrections are nil where a computer is not calibrated.
type Corrections struct{ Decode, Prefill *Correction }

// Correct is a Bayesian linear regression on the traits. It returns nil where no
// observation is credible.
func (b Prior) Correct(observations []Observation) *Correction {
	const foreignNoise = 3
	observations = withoutOutliers(observations)
	if len(observations) == 0 {
		return nil
	}
	precision, pull := mat.NewSymDense(traitCount, nil), mat.NewVecDense(traitCount, nil)
	for i, spread := range b.Traits {
		precision.SetSym(i, i, 1/(spread*spread))
	}
	for _, o := range observations {
		noise := b.Noise * (1 + (foreignNoise-1)*oneIf(o.OtherRuntime))
		traits := mat.NewVecDense(traitCount, o.Traits[:])
		precision.SymRankOne(precision, 1/(noise*noise), traits)
		pull.AddScaledVec(pull, o.LogRatio/(noise*noise), traits)
	}
	c := &Correction{prior: b}
	var factors mat.Cholesky
	if !factors.Factorize(precision) || factors.InverseTo(&c.covariance) != nil {
		return nil
	}
	mat.NewVecDense(traitCount, c.slopes[:]).MulVec(&c.covariance, pull)
	return c
}

// withoutOutliers drops the runs that are far from the others' median. The forecast
// votes too, so that of two runs at odds the nearer wins; and a run three times
// off the forecast counts only once another confirms it.
func withoutOutliers(all []Observation) []Observation {
	const (
		apart = 0.55 // a factor of 1.7
		wild  = 1.1  // a factor of 3
	)
	votes := make([]float64, 0, len(all)+1)
	for _, o := range all {
		votes = append(votes, o.LogRatio)
	}
	if len(votes)%2 == 0 {
		votes = append(votes, 0)
	}
	slices.Sort(votes)
	median := votes[len(votes)/2]
	kept := slices.DeleteFunc(slices.Clone(all), func(o Observation) bool { return !(math.Abs(o.LogRatio-median) <= apart) })
	if len(kept) == 1 && math.Abs(median) > wild {
		return nil
	}
	return kept
}

// LogFactor is the log of the factor on a time. A nil correction gives 0.
func (c *Correction) LogFactor(traits Traits) (sum float64) {
	if c != nil {
		for i, trait := range traits {
			sum += trait * c.slopes[i]
		}
	}
	return sum
}

// apply scales a cost. It passes the ideal only where the bandwidth was a guess,
// which the measurements then overrule.
func (c *Correction) apply(r *Run, cost *Cost) {
	const bestReach = 0.97
	before := cost.Total()
	after, ideal := before*math.Exp(c.LogFactor(r.TraitsOf(cost))), cost.Ideal
	if r.lead().Assumed || (r.usesHost() && r.CPU.Assumed) {
		ideal = min(ideal, after*bestReach)
	}
	after = max(after, min(ideal/bestReach, before))
	rest, host := *cost, cost.Host*after/before
	rest.Ideal = 0
	*cost = Cost{Ideal: ideal}
	cost.add(&rest, (after-ideal)/rest.Total())
	cost.Host = host
}

// Narrowing is the share of a range's width that the runs leave. A nil
// correction leaves all.
func (c *Correction) Narrowing(traits Traits) float64 {
	if c == nil {
		return 1
	}
	// What no run can explain: the quirks of each model under this runtime.
	unexplained := 2 * c.prior.Noise * c.prior.Noise
	before := unexplained
	for i, trait := range traits {
		before += trait * trait * c.prior.Traits[i] * c.prior.Traits[i]
	}
	vector := mat.NewVecDense(traitCount, traits[:])
	// A range holds doubts that are not the computer's, so it narrows by less than the error.
	return math.Pow((unexplained+mat.Inner(vector, &c.covariance, vector))/before, 0.17)
}
