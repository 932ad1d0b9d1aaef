package speed

import (
	"math"
	"strings"

	"tokcast/catalog"
)

// Class is all that decides a device's coefficients.
type Class struct {
	Generation *catalog.Generation
	Backend    catalog.Backend
	// Runtime is empty for llama.cpp.
	Runtime string
	// Kind is empty for a CPU that the catalog does not list.
	Kind catalog.Kind
}

// Scope is a group of devices that share factors on their coefficients, such as
// "backend cuda" or "generation ada". Its first word is its level.
type Scope string

// The scopes that hold the values themselves.
const (
	AnyGPU Scope = "gpu"
	AnyCPU Scope = "cpu"
)

// Level is the sort of group that the scope is, such as "backend".
func (s Scope) Level() string {
	level, _, _ := strings.Cut(string(s), " ")
	return level
}

// Build is the narrowest scope: a generation under one backend.
func (c Class) Build() Scope { return Scope("build " + c.Generation.Name + " " + string(c.Backend)) }

// Driver is a family under one backend.
func (c Class) Driver() Scope {
	return Scope("driver " + c.Generation.Family + " " + string(c.Backend))
}

// Scopes lists the groups to which the class belongs, the widest first.
func (c Class) Scopes() []Scope {
	g := c.Generation
	scopes := []Scope{AnyCPU, Scope("family " + g.Family), c.Build()}
	if c.Kind == catalog.Laptop {
		scopes = append(scopes, "kind laptop-cpu")
	}
	if c.Backend != catalog.CPUOnly {
		scopes = []Scope{
			AnyGPU, Scope("backend " + c.Backend), Scope("family " + g.Family),
			c.Driver(), Scope("generation " + g.Name), c.Build(), Scope("kind " + c.Kind),
		}
	}
	if c.Runtime != "" {
		scopes = append(scopes, Scope("runtime "+c.Runtime+" "+string(scopes[0])), Scope("port "+c.Runtime+" "+g.Family))
	}
	return scopes
}

// Table is the result of a fit.
type Table struct {
	// Factors multiply over a class's scopes. A missing one is 1.
	Factors map[Scope]map[Term]float64
	// Runs counts the measurements of each build, driver and Feature, and ExpertRuns those of expert models.
	Runs, ExpertRuns map[Scope]int
	// Spreads are the widths of the ranges.
	DecodeSpread, PrefillSpread Spread
}

// NewTable makes an empty table.
func NewTable() *Table {
	return &Table{Factors: map[Scope]map[Term]float64{}, Runs: map[Scope]int{}, ExpertRuns: map[Scope]int{}}
}

// nearestMeasured is the class itself or, if its generation was never measured,
// the nearest one that was.
func (t *Table) nearestMeasured(class Class) Class {
	nearest := class
	for range 3 {
		if t.Factors[Scope("generation "+nearest.Generation.Name)] != nil || t.Runs[nearest.Build()] > 0 {
			return nearest
		}
		nearest.Generation = catalog.GenerationNamed(nearest.Generation.Nearest)
	}
	return class
}

// Coefficients gives a class its values.
func (t *Table) Coefficients(class Class) (c Coefficients) {
	for term := range c {
		c[term] = 1
	}
	own, inherited := class.Scopes(), t.nearestMeasured(class).Scopes()
	for i, scope := range own {
		for term, factor := range t.Factors[scope] {
			c[term] *= factor
		}
		if level := scope.Level(); t.Factors[scope] == nil && (level == "generation" || level == "build") {
			// A quarter of what sets a generation apart carries over to the next.
			for term, factor := range t.Factors[inherited[i]] {
				c[term] *= math.Pow(factor, 0.25)
			}
		}
	}
	return c
}

// Set stores a factor.
func (t *Table) Set(scope Scope, term Term, factor float64) {
	if t.Factors[scope] == nil {
		t.Factors[scope] = map[Term]float64{}
	}
	t.Factors[scope][term] = factor
}
