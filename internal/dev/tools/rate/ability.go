package main

import (
	"math"
	"time"

	"tokcast/catalog"
)

// How far each effect is expected to lie from zero, in units of ability.
const (
	trendSpread  = 2    // of size, date and reasoning: all but free
	familySpread = 0.25 // a maker's models together
	seriesSpread = 0.25 // those that it released in one month
	modelSpread  = 0.25
	codingSpread = 0.2 // a model's coding against its general ability
	switchSpread = 0.2 // what it loses without thinking, against what most lose
	vendorSpread = 0.2 // how much one model's own scores flatter it
)

// subject is what a score or a rating is about.
type subject struct {
	model  *catalog.Model
	plain  float64 // as in result
	coding bool
}

// ability writes a subject's ability as a sum of unknowns. A model with no
// results has only those that it shares with others, and they are its prior.
func (f *fit) ability(s subject) sum {
	m := s.model
	terms := sum{f.term("model "+m.ID, modelSpread, 1)}
	if base := modelWithID(f.models, m.BaseModel); base != nil {
		terms = append(terms, f.ability(subject{base, s.plain, s.coding})...)
	} else {
		terms = append(terms, f.trends(m)...)
		if s.plain > 0 {
			terms = append(terms, f.term("reasoning", trendSpread, -s.plain))
		}
	}
	if s.plain > 0 {
		terms = append(terms, f.term("switch "+m.ID, switchSpread, -s.plain))
	}
	if s.coding {
		terms = append(terms, f.term("coding "+m.ID, codingSpread, 1), f.term("coding "+m.Family, codingSpread/2, 1))
	}
	switch {
	case m.Specialty == "code" && s.coding:
		terms = append(terms, f.term("specialist at its task", trendSpread, 1))
	case m.Specialty != "":
		terms = append(terms, f.term("specialist elsewhere", trendSpread, 1))
	}
	return terms
}

func (f *fit) trends(m *catalog.Model) sum {
	const typicalParams = 30e9
	total, active := m.Params()
	size := math.Log10(float64(total) / typicalParams)
	terms := sum{
		f.term("level", trendSpread, 1),
		f.term("size", trendSpread, size),
		f.term("size squared", trendSpread, size*size),
		f.term("active share", trendSpread, math.Log10(float64(active)/float64(total))),
		f.term("date", trendSpread, yearsSince2025(m.Released)),
		f.term("family "+m.Family, familySpread, 1),
		f.term("series "+m.Family+" "+m.Released, seriesSpread, 1),
	}
	if m.Reasoning {
		terms = append(terms, f.term("reasoning", trendSpread, 1))
	}
	return terms
}

// yearsSince2025 takes an undated model for as old as the catalog's oldest.
func yearsSince2025(month string) float64 {
	date, err := time.Parse("2006-01", month)
	if err != nil {
		return -1.5
	}
	return float64(date.Year()-2025) + float64(date.Month()-1)/12
}

// apparentAbility adds to the ability what a vendor's choice of settings adds.
func (f *fit) apparentAbility(r result) sum {
	b, _ := benchmarkNamed(r.benchmark)
	terms := f.ability(subject{r.model, r.plain, b.coding})
	if r.vendor {
		terms = append(terms, f.term("vendor", vendorSpread, 1), f.term("vendor "+r.model.ID, vendorSpread, 1))
	}
	return terms
}
