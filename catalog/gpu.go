package catalog

import (
	"slices"
	"strings"
	"sync"
)

// Kind is the sort of computer that a part is made for.
type Kind string

// An Integrated GPU shares the CPU's memory.
const (
	Desktop     Kind = "desktop"
	Laptop      Kind = "laptop"
	Workstation Kind = "workstation"
	Server      Kind = "server"
	Integrated  Kind = "integrated"
)

// GPU is a graphics card, or the GPU of a chip with unified memory.
type GPU struct {
	Name       string         `json:"name"`
	Kind       Kind           `json:"kind"`
	Generation Figure[string] `json:"generation"`
	// Memory is the card's own, or what firmware sets aside for an integrated GPU.
	Memory Figure[Bytes] `json:"memory,omitzero"`
	// Usable is what a runtime can have of it. Where it is unknown,
	// Machine.GPUBudget assumes a figure.
	Usable Figure[Bytes] `json:"usable,omitzero"`
	// Bandwidth is unknown for an integrated GPU that simply has the RAM's.
	Bandwidth Figure[Bandwidth] `json:"bandwidth_gbs,omitzero"`
	Compute   Figure[TFLOPS]    `json:"fp32_tflops"`
	Clock     Figure[MHz]       `json:"clock_mhz,omitzero"`
	// Link is the PCIe bandwidth in one direction.
	Link  Figure[Bandwidth] `json:"link_gbs,omitzero"`
	Power Figure[Watts]     `json:"power_w,omitzero"`
}

// Unified reports whether the GPU shares the CPU's memory.
func (g GPU) Unified() bool { return g.Kind == Integrated }

// Vendor is the GPU's maker.
func (g GPU) Vendor() string { return GenerationNamed(g.Generation.Value).Vendor }

// Backends lists the ways to drive the GPU, the best first.
func (g GPU) Backends() []Backend { return GenerationNamed(g.Generation.Value).Backends }

// Part is a card or a unified chip in the catalog.
type Part struct {
	GPU
	Released string
	PCIIDs   []string // vendor:device, in hexadecimal
	// Price is the launch price of a card.
	Price Figure[Dollars]
	// Aftermarket marks a card rebuilt with more memory than its maker gave it.
	Aftermarket bool
	// PerBoard counts the GPUs like this one on a board that holds several, and is otherwise 0.
	PerBoard int

	// A unified chip brings its RAM, in one of RAMSizes if any are listed, and
	// its CPU, unless it is only an integrated GPU that many CPUs carry.
	CPU      *CPU
	RAM      RAM
	RAMSizes []Bytes
	alias    string
}

// Maker is known even of a part whose generation has no vendor.
func (p *Part) Maker() string { return makerOf(p.Name) }

// partCalled is the part that another table names.
func partCalled(name string) *Part {
	return Parts()[slices.IndexFunc(Parts(), func(p *Part) bool { return p.Name == name })]
}

// Parts lists the catalog's cards, then its unified chips.
func Parts() []*Part { return allParts() }

var allParts = sync.OnceValue(func() []*Part {
	return append(readTable("gpus.csv", readCard), readTable("chips.csv", readChip)...)
})

func readPart(r row) *Part {
	part := &Part{
		GPU: GPU{
			Name: r.Text("name"), Generation: lookedUp(r.Text("generation")),
			Bandwidth: lookedUp(Bandwidth(r.Number("gbs"))), Compute: lookedUp(TFLOPS(r.Number("tflops"))),
			Clock: lookedUp(MHz(r.Number("mhz"))), Power: lookedUp(Watts(r.Number("watts"))),
		},
		Released: r.Text("released"), PCIIDs: strings.Fields(r.Text("pci")), alias: r.Text("alias"),
	}
	if strings.Contains(r.Text("assumed"), "clock") {
		part.Compute.Origin = Assumed
		if part.Clock.Known() {
			part.Clock.Origin = Assumed
		}
	}
	if strings.Contains(r.Text("assumed"), "bandwidth") {
		part.Bandwidth.Origin = Assumed
	}
	return part
}

func readCard(r row) *Part {
	part := readPart(r)
	part.Kind = Kind(r.Text("kind"))
	part.Memory = lookedUp(GiB.Times(r.Number("gib")))
	part.Link = lookedUp(LinkBandwidth(int(r.Number("pcie")), int(r.Number("lanes")))).Or(From(Assumed, LinkBandwidth(4, 16)))
	part.Price = lookedUp(Dollars(r.Number("usd")))
	part.Aftermarket, part.PerBoard = r.Text("aftermarket") != "", int(r.Number("per_board"))
	return part
}

// LinkBandwidth is what a PCIe link carries in one direction.
func LinkBandwidth(generation, lanes int) Bandwidth {
	perLane := []Bandwidth{0, 0.25, 0.5, 0.985, 1.969, 3.938, 7.563}
	return perLane[min(max(generation, 0), len(perLane)-1)] * Bandwidth(lanes)
}

// UsualLink assumes PCIe 4.0 x16 of a card whose link is unknown. An integrated GPU has none.
func (g GPU) UsualLink() Figure[Bandwidth] {
	if g.Unified() {
		return g.Link
	}
	return g.Link.Or(From(Assumed, LinkBandwidth(4, 16)))
}
