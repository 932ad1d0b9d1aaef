package fitting

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"tokcast/estimator/internal/speed"
)

// Fit finds the most probable coefficients. It retunes the samples' devices.
func Fit(samples []*Sample, priors Priors) *speed.Table {
	p := newProblem(samples, &priors)
	return p.table(p.solve(), &priors)
}

// solve starts wide and narrows, since the loss has local minima.
func (p *problem) solve() []float64 {
	return p.descend(make([]float64, len(p.unknowns)), 4, 8, 8, 4, 4, 2, 2, 1, 1, 1, 1, 1, 1)
}

// descend takes one step from x for each widening of the loss.
func (p *problem) descend(x []float64, damping float64, widenings ...float64) []float64 {
	for _, widening := range widenings {
		p.linearize(x)
		before := p.objective(x, widening)
		for range 4 {
			if next := p.step(x, widening, damping); p.objective(next, widening) < before {
				x, damping = next, damping/2
				break
			}
			damping = 4*damping + 0.5
		}
	}
	return x
}

// loss is a Student's t with three degrees of freedom, and its derivative: a
// wild measurement pulls little.
func (r *row) loss(logError, widening float64) (value, slope float64) {
	const freedom = 3
	scale := freedom * r.noise * r.noise * widening * widening
	weight := r.weight * (freedom + 1)
	return weight / 2 * math.Log1p(logError*logError/scale), weight * logError / (scale + logError*logError)
}

func (p *problem) objective(x []float64, widening float64) float64 {
	p.tune(x)
	sum := floats.Dot(x, x) / 2
	for _, r := range p.rows {
		value, _ := r.loss(r.logError()+x[r.setupBias]*p.unknowns[r.setupBias].spread, widening)
		sum += value
	}
	return sum
}

// step minimizes the linearized problem near from, as in Levenberg-Marquardt.
func (p *problem) step(from []float64, widening, damping float64) []float64 {
	gradient := make([]float64, len(from))
	result, _ := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 {
			sum := p.linearLoss(x, gradient, widening)
			for i := range x {
				moved := x[i] - from[i]
				sum += (x[i]*x[i] + damping*moved*moved) / 2
				gradient[i] += x[i] + damping*moved
			}
			return sum
		},
		// Gonum asks for a gradient only at the point that it has just valued.
		Grad: func(grad, _ []float64) { copy(grad, gradient) },
	}, from, &optimize.Settings{MajorIterations: 150, GradientThreshold: 1e-2}, &optimize.LBFGS{Store: 8})
	// A line search that stalls still leaves the best point found, which Fit checks.
	return result.X
}

func (p *problem) linearLoss(x, gradient []float64, widening float64) (sum float64) {
	p.sumLogs(x)
	clear(gradient)
	for _, c := range p.classes {
		c.logGradient = speed.Coefficients{}
	}
	for _, r := range p.rows {
		spread := p.unknowns[r.setupBias].spread
		logError := r.base + x[r.setupBias]*spread
		for _, s := range r.slopes {
			logError += s.value * s.class.logs[s.term]
		}
		value, slope := r.loss(logError, widening)
		sum += value
		gradient[r.setupBias] += slope * spread
		for _, s := range r.slopes {
			s.class.logGradient[s.term] += slope * s.value
		}
	}
	for _, c := range p.classes {
		for _, i := range c.unknowns {
			gradient[i] += c.logGradient[p.unknowns[i].term] * p.unknowns[i].spread
		}
	}
	return sum
}
