package fitting

import (
	_ "embed" // the priors
	"strings"

	"tokcast/estimator/internal/speed"
	"tokcast/internal/base/csvrows"
)

// Priors is what is believed before any measurement. Spreads are standard
// deviations of logarithms; cross-validation chose them.
type Priors struct {
	// Values holds each term's value for the scopes AnyGPU and AnyCPU.
	Values  map[speed.Scope]*speed.Coefficients
	Freedom speed.Coefficients
	// Idle is the value at which a term drops out of the formulas.
	Idle speed.Coefficients
	// Levels is the spread of a factor, by the first word of its scope.
	Levels map[string]float64
	// Noise is the scale of a measurement's own error, and SetupBias the spread of
	// what one set-up's measurements share; both are for generation.
	Noise, SetupBias float64
	// UnknownBias is the factor on SetupBias where the RAM or a power limit is unknown.
	UnknownBias float64
	// PrefillNoise is the factor on both for prefill.
	PrefillNoise float64
	// HalfWeightSamples is the number of one set-up's samples at which each counts half.
	HalfWeightSamples float64
}

//go:embed priors.csv
var priorsText string

// DefaultPriors are those of the committed coefficients.
func DefaultPriors() Priors {
	p := Priors{
		Values: map[speed.Scope]*speed.Coefficients{speed.AnyGPU: {}, speed.AnyCPU: {}},
		Levels: map[string]float64{
			"gpu": 0.35, "cpu": 0.5, "backend": 0.3, "family": 0.22, "driver": 0.25, "generation": 0.2, "build": 0.2,
			"runtime": 0.3, "port": 0.3, "kind": 0.3, "era": 0.5,
		},
		Noise: 0.06, SetupBias: 0.025, UnknownBias: 1.5, PrefillNoise: 1.6, HalfWeightSamples: 20,
	}
	for _, r := range csvrows.Read(strings.NewReader(priorsText)) {
		if term, ok := speed.TermNamed(r.Text("term")); ok { // a test checks that every term was read
			p.Values[speed.AnyGPU][term], p.Values[speed.AnyCPU][term] = r.Number("gpu"), r.Number("cpu")
			p.Freedom[term], p.Idle[term] = r.Number("freedom"), r.Number("idle")
		}
	}
	return p
}

// spread is how far a scope may move a term. Root is the scope's kind of device.
func (p *Priors) spread(root, scope speed.Scope, term speed.Term) float64 {
	level := scope.Level()
	switch {
	case p.Values[root][term] == 0:
		return 0
	case scope == root:
		return p.Levels[level]
	}
	return p.Levels[level] * p.Freedom[term]
}
