package fitting

import (
	"math"
	"strconv"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
	"tokcast/internal/forecast/measured"
)

// problem is a hierarchical model. The log of each coefficient is its prior plus
// one unknown for each scope of the device. Unknowns are in units of their
// spread, so that the prior on all of them is a unit normal.
type problem struct {
	unknowns []unknown
	classes  []*class
	rows     []*row
}

// unknown is a factor on a term or, with no scope, a set-up's bias.
type unknown struct {
	scope  speed.Scope
	term   speed.Term
	spread float64
}

// class is the devices that share all their scopes.
type class struct {
	prior *speed.Coefficients
	// unknowns lists those that bear on it.
	unknowns []int
	// logs holds the sum of those for each term, and logGradient the gradient by that sum.
	logs, logGradient speed.Coefficients
	tuned             speed.Coefficients
}

type row struct {
	*Sample
	classes       []*class // one for each device
	setupBias     int
	noise, weight float64
	// The row's log error is near base + Σ slope × the term's log.
	base   float64
	slopes []slope
}

type slope struct {
	class *class
	term  speed.Term
	value float64
}

// incompleteSetupBias lets a set-up of unknown hardware be any speed, so that only
// its ratios count.
const incompleteSetupBias = 0.5

func newProblem(samples []*Sample, priors *Priors) *problem {
	b := builder{problem: &problem{}, priors: priors, classes: map[classKey]*class{}, indexes: map[unknown]int{}}
	crowds, quirks := map[string]float64{}, map[string]int{}
	for _, s := range samples {
		crowds[s.setup()]++
	}
	for _, s := range samples {
		noise, setupBias := priors.Noise, priors.SetupBias
		if s.Prefill {
			noise, setupBias = noise*priors.PrefillNoise, setupBias*priors.PrefillNoise
		}
		if s.Era == measured.Incomplete {
			noise, setupBias = 2*noise, incompleteSetupBias
		}
		if s.devices[len(s.devices)-1].GuessedRAM || s.devices[0].Kind == catalog.Laptop {
			setupBias *= priors.UnknownBias
		}
		if s.Era == measured.Llamafile {
			noise *= 2
		}
		if _, ok := quirks[s.setup()]; !ok {
			quirks[s.setup()] = len(b.unknowns)
			b.unknowns = append(b.unknowns, unknown{spread: setupBias})
		}
		r := &row{Sample: s, setupBias: quirks[s.setup()], noise: noise, weight: 1 / (1 + crowds[s.setup()]/priors.HalfWeightSamples)}
		for _, d := range s.devices {
			r.classes = append(r.classes, b.classOf(classKey{d.Class, s.Era}))
		}
		b.rows = append(b.rows, r)
	}
	return b.problem
}

type classKey struct {
	speed.Class
	era measured.Era
}

type builder struct {
	*problem
	priors  *Priors
	classes map[classKey]*class
	indexes map[unknown]int
}

func (b *builder) classOf(key classKey) *class {
	if known := b.classes[key]; known != nil {
		return known
	}
	scopes := key.Scopes()
	if key.era == measured.Older || key.era == measured.Llamafile {
		scopes = append(scopes, speed.Scope("era "+string(key.era)+" "+string(key.Backend)))
	}
	c := &class{prior: b.priors.Values[scopes[0]]}
	for _, scope := range scopes {
		for term := range speed.TermCount {
			u := unknown{scope, term, b.priors.spread(scopes[0], scope, term)}
			if u.spread == 0 {
				continue
			}
			if _, ok := b.indexes[u]; !ok {
				b.indexes[u], b.unknowns = len(b.unknowns), append(b.unknowns, u)
			}
			c.unknowns = append(c.unknowns, b.indexes[u])
		}
	}
	b.classes[key], b.problem.classes = c, append(b.problem.classes, c)
	return c
}

func (p *problem) sumLogs(x []float64) {
	for _, c := range p.classes {
		c.logs = speed.Coefficients{}
		for _, i := range c.unknowns {
			c.logs[p.unknowns[i].term] += x[i] * p.unknowns[i].spread
		}
	}
}

// tune gives every device the coefficients that x stands for.
func (p *problem) tune(x []float64) {
	p.sumLogs(x)
	for _, c := range p.classes {
		for term := range c.tuned {
			c.tuned[term] = c.prior[term] * math.Exp(c.logs[term])
		}
	}
	for _, r := range p.rows {
		for i, d := range r.devices {
			d.Tune(r.classes[i].tuned)
		}
	}
}

// linearize takes each row's slopes at x, by finite differences.
func (p *problem) linearize(x []float64) {
	const nudge = 1e-4
	p.tune(x)
	for _, r := range p.rows {
		here := r.logError()
		r.base, r.slopes = here, r.slopes[:0]
		for i, d := range r.devices {
			c := r.classes[i]
			for term := range speed.TermCount {
				if c.tuned[term] == 0 {
					continue
				}
				d.Coefficients[term] *= math.Exp(nudge)
				d.Tune(d.Coefficients)
				if value := (r.logError() - here) / nudge; value != 0 {
					r.slopes, r.base = append(r.slopes, slope{c, term, value}), r.base-value*c.logs[term]
				}
				d.Coefficients[term] = c.tuned[term]
			}
			d.Tune(c.tuned)
		}
	}
}

// table keeps the factors that belong to today's builds, to four digits.
func (p *problem) table(x []float64, priors *Priors) *speed.Table {
	const negligible = 0.002
	t := speed.NewTable()
	p.countRuns(t)
	for i, u := range p.unknowns {
		log := x[i] * u.spread
		if root := priors.Values[u.scope]; root != nil {
			t.Set(u.scope, u.term, fourDigits(root[u.term]*math.Exp(log)))
		} else if level := u.scope.Level(); level != "" && level != "era" && math.Abs(log) > negligible {
			t.Set(u.scope, u.term, fourDigits(math.Exp(log)))
		}
	}
	return t
}

func fourDigits(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 4, 64), 64)
	return rounded
}

func (p *problem) countRuns(t *speed.Table) {
	for _, r := range p.rows {
		if r.Era == measured.Incomplete || r.Era == measured.Llamafile {
			continue
		}
		for _, d := range r.devices {
			t.Runs[d.Build()]++
			t.Runs[d.Driver()]++
			t.ExpertRuns[d.Build()] += min(int(r.probe.Run.Graph.ExpertLayers), 1)
		}
		for _, feature := range append(r.probe.Run.Features(r.Parallel), r.probe.Size()) {
			t.Runs[feature]++
		}
	}
}
