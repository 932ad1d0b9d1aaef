package speed

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Observation is a probe that was measured on one computer.
type Observation struct {
	Probe
	// Subject names the file and its placement. Runs of one subject share its quirks.
	Subject string
	// Seconds is the measured time, and Doubt the log of the factor of the forecast's range.
	Seconds, Doubt float64
	// Noise is the standard deviation of the log of Seconds, and Quirk that of what its subject
	// adds to the computer's knobs. A zero takes what is usual for a real run.
	Noise, Quirk float64
}

// What is usual for generation, and the factor on it for prefill.
const usualNoise, usualQuirk, prefillTimes = 0.025, 0.05, 1.8

func (p *Probe) usual(deviation float64) float64 {
	if p.Tokens > 0 {
		return deviation * prefillTimes
	}
	return deviation
}

type subject struct {
	name    string
	prefill bool
}

func (o *Observation) subject() subject { return subject{o.Subject, o.Tokens > 0} }

// Correction is what a computer's own runs say of its devices: a Bayesian regression on their
// knobs, through the formulas themselves. How far a computer lies from its class is unknown
// too, so that a small miss moves little and a large one much. A nil Correction says nothing.
type Correction struct {
	// builds gives each device's first knob.
	builds         map[Class]int
	knobs, spreads []float64
	quirks         map[subject]float64
	// slopes has a row for each observation, and inverse is that of their covariance at scale.
	slopes  *mat.Dense
	inverse mat.SymDense
	scale   float64
}

// Correct learns from observations. It returns nil where there are none.
func Correct(all []Observation) *Correction {
	if len(all) == 0 {
		return nil
	}
	c := &Correction{builds: map[Class]int{}}
	for i := range all {
		for _, d := range all[i].Run.Devices() {
			if _, known := c.builds[d.class()]; !known {
				spreads := d.knobSpreads()
				c.builds[d.class()], c.spreads = len(c.spreads), append(c.spreads, spreads[:]...)
			}
		}
	}
	c.knobs = make([]float64, len(c.spreads))
	const mostSteps, longestStep, settled = 25, 0.6, 0.004
	for step := range mostSteps {
		next := c.solve(all)
		floats.Sub(next, c.knobs)
		length := floats.Norm(next, math.Inf(1))
		floats.AddScaled(c.knobs, min(longestStep/length, 1/(1+float64(step)/8)), next)
		if length < settled {
			break
		}
	}
	return c
}

// Adjust gives a device as the runs show it.
func (c *Correction) Adjust(d *Device) *Device {
	if c == nil {
		return d
	}
	first, known := c.builds[d.class()]
	if !known {
		return d
	}
	return d.turned(c.knobs[first : first+knobCount])
}

// Quirks gives what a subject's own runs add.
func (c *Correction) Quirks(name string) Quirks {
	return Quirks{c.quirks[subject{name, false}], c.quirks[subject{name, true}]}
}

// LogTime is the log of a probe's time with the knobs as they are.
func (c *Correction) LogTime(p Probe) float64 {
	p = p.On(c.Adjust)
	cost := p.Cost()
	return math.Log(cost.Total())
}

// slopesOf gives how the log of a probe's time follows each knob, in units of its spread.
func (c *Correction) slopesOf(p *Probe) []float64 {
	const nudge = 0.01
	nudged := Correction{builds: c.builds, knobs: slices.Clone(c.knobs)}
	slopes, here := make([]float64, len(c.knobs)), c.LogTime(*p)
	for _, d := range p.Run.Devices() {
		first, known := c.builds[d.class()]
		for k := first; known && k < first+knobCount; k++ {
			nudged.knobs[k] += nudge
			slopes[k] = (nudged.LogTime(*p) - here) / nudge * c.spreads[k]
			nudged.knobs[k] = c.knobs[k]
		}
	}
	return slopes
}

// solve gives the most probable knobs where the formulas are taken as linear around the present ones.
// It averages over the guesses, each by how well it explains the observations.
func (c *Correction) solve(all []Observation) []float64 {
	misses, doubt := mat.NewVecDense(len(all), nil), 0.0
	c.slopes = mat.NewDense(len(all), len(c.knobs), nil)
	inSpreads := floats.DivTo(make([]float64, len(c.knobs)), c.knobs, c.spreads)
	for i := range all {
		slopes := c.slopesOf(&all[i].Probe)
		c.slopes.SetRow(i, slopes)
		misses.SetVec(i, math.Log(all[i].Seconds)-c.LogTime(all[i].Probe)+floats.Dot(slopes, inSpreads))
		doubt += all[i].Doubt / all[i].usual(1) / float64(len(all))
	}
	var shared mat.SymDense
	shared.SymOuterK(1, c.slopes)
	guesses := guessesFor(doubt, slices.ContainsFunc(all, func(o Observation) bool { return o.Subject != all[0].Subject }))
	logWeights, pulls := make([]float64, len(guesses)), make([]mat.VecDense, len(guesses))
	for i, g := range guesses {
		factors := covariance(all, &shared, g)
		_ = factors.SolveVecTo(&pulls[i], misses) // the noise keeps it regular
		logWeights[i] = g.logPrior - (mat.Dot(misses, &pulls[i])+factors.LogDet())/2
	}
	knobs, total := mat.NewVecDense(len(c.knobs), nil), floats.LogSumExp(logWeights)
	c.quirks, c.scale = map[subject]float64{}, 0
	for i, g := range guesses {
		weight := math.Exp(logWeights[i] - total)
		var moved mat.VecDense
		moved.MulVec(c.slopes.T(), &pulls[i])
		knobs.AddScaledVec(knobs, weight*g.scale*g.scale, &moved)
		for j := range all {
			c.quirks[all[j].subject()] += weight * math.Pow(g.quirkOf(&all[j]), 2) * pulls[i].AtVec(j)
		}
		c.scale += weight * g.scale
	}
	_ = covariance(all, &shared, guess{scale: c.scale, quirks: 1}).InverseTo(&c.inverse)
	return floats.MulTo(inSpreads, knobs.RawVector().Data, c.spreads)
}

// guess is a scale for the knobs' spreads, and a factor on the quirks of real runs.
type guess struct{ scale, quirks, logPrior float64 }

// guessesFor expects a computer to lie further from its class the more its forecasts are in doubt.
// Now and then it is the model that is forecast badly, which says nothing of the computer. Only
// several models can tell that from a stray computer, such as one whose card has a power limit.
func guessesFor(doubt float64, severalModels bool) (all []guess) {
	const usualDoubt, usualScale, power, spread, oddModels, odd = 0.15, 0.15, 2, 0.4, 0.5, 5
	strays := 0.0
	if severalModels {
		strays = 0.3
	}
	scales := []float64{0.075, 0.15, 0.3, 0.6, 1.2, 2.4, 4.8}
	usual := make([]float64, len(scales))
	for i, scale := range scales {
		off := math.Log(scale/usualScale/math.Pow(doubt/usualDoubt, power)) / spread
		usual[i] = math.Pow(1+off*off/5, -3) // Student's t
	}
	for i, scale := range scales {
		logPrior := math.Log((1-strays)*usual[i]/floats.Sum(usual) + strays/float64(len(scales)))
		all = append(all, guess{scale, 1, logPrior + math.Log(1-oddModels)}, guess{scale, odd, logPrior + math.Log(oddModels)})
	}
	return all
}

func (g guess) quirkOf(o *Observation) float64 { return cmp.Or(o.Quirk, g.quirks*o.usual(usualQuirk)) }

func covariance(all []Observation, shared *mat.SymDense, g guess) *mat.Cholesky {
	sum := mat.NewSymDense(len(all), nil)
	sum.ScaleSym(g.scale*g.scale, shared)
	for i := range all {
		for j := i; j < len(all); j++ {
			if all[i].subject() == all[j].subject() {
				sum.SetSym(i, j, sum.At(i, j)+g.quirkOf(&all[i])*g.quirkOf(&all[j]))
			}
		}
		sum.SetSym(i, i, sum.At(i, i)+math.Pow(cmp.Or(all[i].Noise, all[i].usual(usualNoise)), 2))
	}
	var factors mat.Cholesky
	factors.Factorize(sum)
	return &factors
}

// Narrow gives the factor of a range once the runs are counted, and whether they bear on the probe,
// whose devices must be unadjusted.
func (c *Correction) Narrow(p *Probe, factor float64) (narrowed float64, bears bool) {
	if c == nil {
		return factor, false
	}
	slopes := mat.NewVecDense(len(c.knobs), c.slopesOf(p))
	var seen mat.VecDense
	seen.MulVec(c.slopes, slopes)
	square := c.scale * c.scale
	before := square * mat.Dot(slopes, slopes)
	explained := square * square * mat.Inner(&seen, &c.inverse, &seen)
	// The part of the range that is the model's own, which no other model's run explains.
	own := math.Pow(p.usual(usualQuirk), 2) + math.Pow(p.usual(usualNoise), 2)
	const toRange, hardly = 1.5, 1e-4 // toRange is over a normal's 1.28, since the errors have long tails
	if explained < hardly*own {
		return factor, false
	}
	prior := math.Pow(math.Log(factor)/toRange, 2)
	left := (1-explained/before)*max(prior-own, before) + min(own, prior)
	return math.Exp(toRange * math.Sqrt(left)), true
}

// Shrunk is what the correction says under another runtime, which shares the memory but not the kernels.
func (c *Correction) Shrunk() *Correction {
	if c == nil {
		return nil
	}
	const sameMemory, otherKernels = 0.7, 0.3
	shrunk := *c
	shrunk.knobs, shrunk.quirks = slices.Clone(c.knobs), nil
	for i := range shrunk.knobs {
		share := otherKernels
		if k := i % knobCount; k == pace || k == reading {
			share = sameMemory
		}
		shrunk.knobs[i] *= share
	}
	shrunk.inverse = mat.SymDense{}
	shrunk.inverse.ScaleSym(otherKernels, &c.inverse)
	return &shrunk
}

// Credible drops the runs that are far from the others' median, beyond what is known already. The forecast
// votes too, so that of two runs at odds the nearer wins; and a run three times
// off the forecast counts only once another confirms it.
func Credible(all []Observation, known *Correction) []Observation {
	const (
		apart = 0.55 // a factor of 1.7
		wild  = 1.1  // a factor of 3
	)
	miss := func(o Observation) float64 { return math.Log(o.Seconds) - known.LogTime(o.Probe) }
	votes := make([]float64, 0, len(all)+1)
	for _, o := range all {
		votes = append(votes, miss(o))
	}
	if len(votes)%2 == 0 {
		votes = append(votes, 0)
	}
	slices.Sort(votes)
	median := votes[len(votes)/2]
	kept := slices.DeleteFunc(slices.Clone(all), func(o Observation) bool { return !(math.Abs(miss(o)-median) <= apart) })
	if len(kept) == 1 && math.Abs(median) > wild {
		return nil
	}
	return kept
}
