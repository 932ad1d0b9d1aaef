package update

import (
	"math"
	"sync"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"tokcast/catalog"
)

// guesser infers a rating from a model's size, date and reasoning, by a regression on the rated models.
type guesser struct {
	general, coding mat.VecDense
	// deviation is that of the rated models about it.
	deviation float64
}

// traitsOf counts a later model as one of the catalog's month, since progress cannot be taken on trust.
func traitsOf(m *catalog.Model) []float64 {
	const hoursAYear = 8766
	total, active := m.Params()
	years, reasons := 0.0, 0.0
	if released, err := time.Parse("2006-01", m.Released); err == nil {
		years = min(released.Sub(catalog.Start()).Hours()/hoursAYear, 0)
	}
	if m.Reasoning {
		reasons = 1
	}
	size := math.Log2(float64(total) / 1e10)
	return []float64{1, size, size * size, math.Log2(float64(active) / float64(total)), years, reasons}
}

var guess = sync.OnceValue(func() *guesser { return newGuesser(catalog.BuiltIn().Models) })

func newGuesser(models []*catalog.Model) *guesser {
	var traits, general, coding []float64
	for _, m := range models {
		if m.Quality.Known && !m.Quality.Inferred {
			traits, general, coding = append(traits, traitsOf(m)...), append(general, m.Quality.General), append(coding, m.Quality.Coding)
		}
	}
	g, n := &guesser{}, len(general)
	known := mat.NewDense(n, len(traits)/n, traits)
	// The catalog's traits vary, so both have a solution.
	_, _ = g.general.SolveVec(known, mat.NewVecDense(n, general)), g.coding.SolveVec(known, mat.NewVecDense(n, coding))
	var fitted mat.VecDense
	fitted.MulVec(known, &g.general)
	g.deviation = floats.Distance(fitted.RawVector().Data, general, 2) / math.Sqrt(float64(n))
	return g
}

// rate takes off one standard deviation, as the catalog's own ratings do.
func (g *guesser) rate(m *catalog.Model) catalog.Quality {
	traits := traitsOf(m)
	cautious := func(weights *mat.VecDense) float64 {
		return min(max(floats.Dot(weights.RawVector().Data, traits)-g.deviation, 1), 100-g.deviation)
	}
	return catalog.Quality{Known: true, Inferred: true, Rating: catalog.Rating{General: cautious(&g.general), Coding: cautious(&g.coding)}}
}
