package catalog

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"tokcast/internal/base/csvrows"
)

// CPU is a processor.
type CPU struct {
	Name string `json:"name"`
	// Cores counts the physical cores other than the efficiency cores.
	Cores           Figure[int] `json:"cores"`
	EfficiencyCores Figure[int] `json:"efficiency_cores,omitzero"`
	// Clock is what it holds with all cores busy.
	Clock Figure[MHz] `json:"clock_mhz"`
	// Vector names its vector instructions, as a Generation.
	Vector Figure[string] `json:"vector"`
	// Sockets counts the CPUs of a machine that has several, and is otherwise 0. The
	// cores are those of all of them, and so is the RAM's bus.
	Sockets int `json:"sockets,omitzero"`
}

// Guessed reports whether the figures are assumed of a CPU that the catalog lacks.
func (c CPU) Guessed() bool {
	return c.Cores.Origin == Assumed && c.Vector.Origin == Assumed && c.Name != Typical().CPU.Name && c.Name != TypicalLaptop().CPU.Name
}

// Processor is a CPU in the catalog.
type Processor struct {
	CPU
	Kind    Kind
	Threads Figure[int]
	// Power is its rated power, and MaxPower the most that it may draw for a while.
	Power, MaxPower Figure[Watts]
	// RAM is what it usually comes with, on all its channels. All of it is assumed.
	RAM RAM

	igpu      string
	oneSocket bool
}

// IGPU is its integrated GPU, or nil where it has none that the catalog lists.
func (p *Processor) IGPU() *Part {
	if p.igpu == "" {
		return nil
	}
	return partCalled(p.igpu)
}

// InSockets gives a machine's worth of this CPU: the cores, channels and RAM of them
// all. It gives nil for a CPU that works only alone.
func (p *Processor) InSockets(sockets int) *Processor {
	if p.oneSocket {
		return nil
	}
	all := *p
	all.Name, all.Sockets = fmt.Sprintf("%dx %s", sockets, p.Name), sockets
	all.Cores.Value *= sockets
	all.EfficiencyCores.Value *= sockets
	all.RAM.Bus.Value *= sockets
	all.RAM.Size.Value *= Bytes(sockets)
	return &all
}

//go:embed data/cpus.csv
var processorTable string

// The table is large, so a row is parsed only when it is needed.
var (
	processorLines = sync.OnceValue(func() []csvrows.Line { return csvrows.Lines(processorTable) })
	processorsRead sync.Map
)

func processorAt(line int) *Processor {
	p, found := processorsRead.Load(line)
	if !found {
		p, _ = processorsRead.LoadOrStore(line, readProcessor(processorLines()[line].Row()))
	}
	return p.(*Processor)
}

// Processors lists the catalog's CPUs.
func Processors() []*Processor {
	all := make([]*Processor, len(processorLines()))
	for i := range all {
		all[i] = processorAt(i)
	}
	return all
}

// oneSocketServer matches the server CPUs that have no link to a second one.
var oneSocketServer = lazyRegexp(`EPYC ([48]|\w+P)|Xeon E3?-`)

func readProcessor(r row) *Processor {
	name, kind := r.Text("name"), Kind(r.Text("kind"))
	p := &Processor{
		CPU: CPU{
			Name: name, Cores: From(LookedUp, int(r.Number("cores"))), EfficiencyCores: From(LookedUp, int(r.Number("efficiency_cores"))),
			Clock: sustainedClock(r.Number("base_mhz"), r.Number("boost_mhz")), Vector: lookedUp(r.Text("vector")),
		},
		Kind: kind, Threads: lookedUp(int(r.Number("threads"))), RAM: usualRAM(r, kind),
		Power: lookedUp(Watts(r.Number("watts"))), MaxPower: lookedUp(Watts(r.Number("max_watts"))),
		igpu: r.Text("igpu"), oneSocket: kind != Server || oneSocketServer().MatchString(name),
	}
	p.RAM.Size.Value = cmp.Or(GiB.Times(r.Number("gib")), p.RAM.Size.Value)
	return p
}

// usualRAM assumes a size from the sort of computer and the age of its memory.
func usualRAM(r row, kind Kind) RAM {
	ram := RAM{Type: From(Assumed, r.Text("ram")), Speed: From(Assumed, int(r.Number("mts"))), Bus: From(Assumed, int(r.Number("bits")))}
	size, old := Typical().RAM.Size.Value, strings.ContainsAny(ram.Type.Value, "23")
	switch channels := Bytes(ram.Bus.Value / 64); {
	case kind == Laptop && old:
		size = 8 * GiB
	case kind == Laptop:
		size = TypicalLaptop().RAM.Size.Value
	case channels > 2:
		size = channels * 16 * GiB
	case old:
		size = 16 * GiB
	case ram.Type.Value == "DDR4":
		size = 32 * GiB
	}
	ram.Size = From(Assumed, size)
	return ram
}

// sustainedClock lies midway between base and boost, since all cores under
// vector load reach neither.
func sustainedClock(base, boost float64) Figure[MHz] {
	switch {
	case boost == 0:
		return From(Assumed, MHz(cmp.Or(base, 3500)))
	case base == 0:
		return From(Assumed, MHz(0.75*boost))
	}
	return From(LookedUp, MHz(base+boost)/2)
}
