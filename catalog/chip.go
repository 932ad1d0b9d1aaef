package catalog

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"tokcast/internal/base/names"
)

func readChip(r row) *Part {
	part := readPart(r)
	part.Kind = Integrated
	part.RAM = RAM{Type: lookedUp(r.Text("ram")), Speed: lookedUp(int(r.Number("mts"))), Bus: lookedUp(int(r.Number("bits")))}
	if strings.Contains(r.Text("assumed"), "ram") {
		part.RAM.Type.Origin, part.RAM.Speed.Origin, part.RAM.Bus.Origin = Assumed, Assumed, Assumed
	}
	part.RAMSizes = readSizes(r.Text("gib"))
	if r.Text("vector") != "" {
		part.CPU = &CPU{
			Name: part.Name, Cores: lookedUp(int(r.Number("cores"))).Or(From(Assumed, 8)),
			EfficiencyCores: From(LookedUp, int(r.Number("efficiency_cores"))),
			Clock:           From[MHz](Assumed, 3500), Vector: lookedUp(r.Text("vector")),
		}
	}
	return part
}

func readSizes(cell string) (sizes []Bytes) {
	for size := range strings.FieldsSeq(cell) {
		sizes = append(sizes, Bytes(must(strconv.Atoi(size)))*GiB)
	}
	return sizes
}

// WithParts returns the machine with these GPUs in place of its own. A unified
// chip brings its CPU and its RAM: Apple's in its base size, and another's in the
// largest, which is the one that people buy for models.
func (m Machine) WithParts(parts ...*Part) Machine {
	m = m.Clone()
	m.GPUs = nil
	for _, part := range parts {
		m.GPUs = append(m.GPUs, part.GPU)
		if !part.Unified() {
			continue
		}
		size := From(Assumed, m.RAM.Size.Value)
		if len(part.RAMSizes) > 0 {
			size.Value = slices.Max(part.RAMSizes)
		}
		if part.Maker() == "Apple" {
			size.Value = part.RAMSizes[0]
		}
		m.RAM, m.RAM.Size = part.RAM, size
		if part.CPU != nil {
			m.CPU = *part.CPU
		}
	}
	return m
}

// System is a whole computer as it is sold.
type System struct {
	Name string
	Chip *Part
	RAM  Bytes
	// Price is its list price in the month or year Priced, and 0 where that is unknown.
	Price  Dollars
	Priced string
}

// Machine describes the system for a forecast.
func (s *System) Machine() Machine {
	m := Typical().WithParts(s.Chip)
	m.Name, m.RAM.Size = s.Name, From(LookedUp, s.RAM)
	return m
}

// Systems lists the catalog's whole computers.
func Systems() []*System { return allSystems() }

var allSystems = sync.OnceValue(func() []*System {
	return readTable("systems.csv", func(r row) *System {
		return &System{r.Text("name"), partCalled(r.Text("chip")), GiB.Times(r.Number("gib")), Dollars(r.Number("usd")), r.Text("priced")}
	})
})

// FindSystem finds a whole computer by name. Where none or several match, the
// error lists the candidates.
func FindSystem(name string) (*System, error) {
	admits := madeBy(name)
	if system, err := systemIndex().Find(name); err != nil || admits(system.Chip.Maker()) {
		return system, err
	}
	return nil, &names.Error{Kind: "machine", Name: name, Candidates: systemIndex().Nearest(name)}
}

var systemIndex = sync.OnceValue(func() *names.Index[*System] {
	index := names.New[*System]("machine", hardwareRules())
	for _, system := range Systems() {
		index.Add(system, system.Name)
	}
	return index
})
