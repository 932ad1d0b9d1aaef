// Package compare sets machines side by side under one workload, like with like,
// and says what the forecasts can and cannot tell apart. docs/compare.md has the rules.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

// Limits on a comparison.
const (
	FewestMachines = 2
	MostMachines   = 6
	MostModels     = 12
)

// Entrant is a machine to compare. Its settings are those that describe hardware.
type Entrant struct {
	settings.Settings
	// Color indexes report.MachineColors.
	Color int
}

// Subject is a model to compare on. Quant may be empty.
type Subject struct {
	Model *catalog.Model
	Quant string
}

// Request says what to compare.
type Request struct {
	Entrants []Entrant
	Subjects []Subject
	// Shared holds the settings of the work and the runtime.
	Shared settings.Settings
	// OwnQuants gives each machine its recommended quantization.
	OwnQuants bool
	// Candidates are ranked for each machine's best model.
	Candidates []*catalog.Model
	Prices     prices.List
}

// Machine is an entrant, as it was understood.
type Machine struct {
	// Name is unique in the comparison.
	Name     string
	Color    int
	Hardware catalog.Machine
	Cost     Cost
	// Best is its top pick for the workload, or nil where nothing runs.
	Best *estimator.Summary

	settings settings.Settings
}

// Comparison is every model on every machine.
type Comparison struct {
	Machines []*Machine
	Rounds   []*Round
	Workload estimator.Workload
	// Options are the first machine's. Its backend and split are its own.
	Options estimator.Options
}

// New makes the forecasts.
func New(home settings.Home, r Request) (*Comparison, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	c := &Comparison{}
	// Ranking is nearly all of the work.
	var ranking sync.WaitGroup
	defer ranking.Wait()
	for i, entrant := range r.Entrants {
		m, e, err := r.enter(home, entrant)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			c.Workload, c.Options = e.Workload(), e.Options()
		}
		c.Machines = append(c.Machines, m)
		ranking.Go(func() { m.Best = e.Rank(r.Candidates).Best })
	}
	makeNamesUnique(c.Machines)
	if runtime := r.Shared.RuntimeFacts(); !c.anyRuns(runtime) {
		return nil, fmt.Errorf("%s needs %s, and no machine here has it; add one, or use %s", runtime.Title, runtime.Needs, catalog.DefaultRuntime())
	}
	for _, subject := range r.Subjects {
		round, err := c.newRound(home, subject, r.OwnQuants)
		if err != nil {
			return nil, err
		}
		c.Rounds = append(c.Rounds, round)
	}
	return c, nil
}

func (r *Request) check() error {
	switch {
	case len(r.Entrants) < FewestMachines || len(r.Entrants) > MostMachines:
		return fmt.Errorf("a comparison takes from %d to %d machines, not %d", FewestMachines, MostMachines, len(r.Entrants))
	case len(r.Subjects) == 0 || len(r.Subjects) > MostModels:
		return fmt.Errorf("a comparison takes from 1 to %d models, not %d", MostModels, len(r.Subjects))
	}
	return nil
}

func (r *Request) enter(home settings.Home, entrant Entrant) (*Machine, *estimator.Estimator, error) {
	hardware, err := entrant.Hardware(home)
	if err != nil {
		return nil, nil, err
	}
	m := &Machine{Name: nameOf(entrant.Settings, &hardware), Color: entrant.Color, Hardware: hardware, settings: r.Shared}
	own := entrant.Fields()
	for i, field := range m.settings.Fields() {
		if field.Group == settings.OfMachine {
			*field.Value = *own[i].Value
		}
	}
	if !m.settings.RuntimeFacts().RunsOn(&m.Hardware) {
		m.settings.Runtime = ""
	}
	anyFile := m.settings
	anyFile.FileSize = ""
	e, err := anyFile.Estimator(home)
	if err != nil {
		return nil, nil, m.nameInError(err)
	}
	m.Cost = Cost{r.Prices.Price(hardware), r.Prices.Power(hardware)}
	return m, e, nil
}

// nameInError names the machine in an error, unless a setting is wrong for any machine.
func (m *Machine) nameInError(err error) error {
	if _, typed := errors.AsType[*settings.Error](err); typed {
		return err
	}
	return fmt.Errorf("on %s: %w", m.Name, err)
}

func nameOf(s settings.Settings, hardware *catalog.Machine) string {
	name := text.Printable(hardware.Name)
	system, err := catalog.FindSystem(hardware.Name)
	switch ram := hardware.RAM.Size.Value; {
	case err == nil && system.Name == hardware.Name && system.RAM != ram:
		return name + ", but with " + report.Capacity(ram)
	case !settings.IsThis(s.Machine):
		return name
	case s.GPU != "":
		return "This computer with " + cmp.Or(name, s.GPU)
	}
	return "This computer"
}

// makeNamesUnique tells namesakes apart by their RAM, or else by a number.
func makeNamesUnique(machines []*Machine) {
	for _, suffix := range []func(i int) string{
		func(i int) string { return report.Capacity(machines[i].Hardware.RAM.Size.Value) + " RAM" },
		func(i int) string { return fmt.Sprint("no. ", i+1) },
	} {
		count := map[string]int{}
		for _, m := range machines {
			count[m.Name]++
		}
		for i, m := range machines {
			if count[m.Name] > 1 {
				m.Name += " (" + suffix(i) + ")"
			}
		}
	}
}

// Setting is a condition of the comparison, for whatever shows its figures.
type Setting struct{ Name, Value string }

// Conditions lists the work and the runtime's options that a set of forecasts shares.
func Conditions(w estimator.Workload, o estimator.Options) []Setting {
	return []Setting{
		{"Workload", fmt.Sprintf("%s, %s context: %s", report.WorkloadTitle(w.Name), report.Context(w.Context), report.Turn(w))},
		{"Options", strings.Join(settings.Setup(o), ", ")},
	}
}

// BestModel describes a machine's top pick in a few words.
func (m *Machine) BestModel() string {
	if m.Best == nil {
		return "Nothing runs"
	}
	text := fmt.Sprintf("%s: quality %s, %s tok/s", report.Title(m.Best), report.Quality(m.Best), report.Speed(m.Best.Decode))
	if !m.Best.FastEnough() {
		text += ", not fast enough"
	}
	return text
}

// Parts sums up the hardware that the name does not tell.
func (m *Machine) Parts() string {
	return strings.TrimPrefix(report.Hardware(&m.Hardware), m.Name+", ")
}

func (c *Comparison) anyRuns(runtime *catalog.RuntimeFacts) bool {
	return slices.ContainsFunc(c.Machines, func(m *Machine) bool { return runtime.RunsOn(&m.Hardware) })
}
