package report

import (
	"slices"

	"tokcast/catalog"
)

// MachineJSON is a machine as programs read it. Sizes are bytes, and an unknown
// figure is null.
type MachineJSON struct {
	Name     string    `json:"name"`
	Summary  string    `json:"summary"`
	CPU      CPUJSON   `json:"cpu"`
	RAM      RAMJSON   `json:"ram"`
	GPUs     []GPUJSON `json:"gpus"`
	Warnings []string  `json:"warnings"`
}

// Origins says where each known figure comes from, under the figure's key.
type Origins map[string]catalog.Origin

// CPUJSON is a processor.
type CPUJSON struct {
	Name            string       `json:"name"`
	Cores           *int         `json:"cores"`
	EfficiencyCores *int         `json:"efficiency_cores"`
	Clock           *catalog.MHz `json:"clock_mhz"`
	Vector          *string      `json:"vector"`
	Origins         Origins      `json:"origins"`
	Sockets         int          `json:"sockets"`
}

// RAMJSON is a main memory.
type RAMJSON struct {
	Size      *catalog.Bytes     `json:"size"`
	Usable    *catalog.Bytes     `json:"usable"`
	Type      *string            `json:"type"`
	Speed     *int               `json:"speed_mts"`
	Bus       *int               `json:"bus_bits"`
	Bandwidth *catalog.Bandwidth `json:"bandwidth_gbs"`
	Reached   *catalog.Bandwidth `json:"reached_gbs"`
	Origins   Origins            `json:"origins"`
}

// GPUJSON is a GPU. A unified one's memory and bandwidth are those that it shares.
type GPUJSON struct {
	Name       string             `json:"name"`
	Unified    bool               `json:"unified"`
	Used       bool               `json:"used"`
	Memory     *catalog.Bytes     `json:"memory"`
	Usable     *catalog.Bytes     `json:"usable"`
	Bandwidth  *catalog.Bandwidth `json:"bandwidth_gbs"`
	Compute    *catalog.TFLOPS    `json:"fp32_tflops"`
	Link       *catalog.Bandwidth `json:"link_gbs"`
	Generation *string            `json:"generation"`
	Backends   []catalog.Backend  `json:"backends"`
	Origins    Origins            `json:"origins"`
}

// noted gives a figure's value, and notes its origin.
func noted[T comparable](origins Origins, key string, figure catalog.Figure[T]) *T {
	if !figure.Known() {
		return nil
	}
	origins[key] = figure.Origin
	return &figure.Value
}

// NewMachineJSON prepares a machine for encoding.
func NewMachineJSON(m *catalog.Machine) MachineJSON {
	o := Origins{}
	j := MachineJSON{Name: m.Name, Summary: Hardware(m), CPU: NewCPUJSON(m.CPU), GPUs: []GPUJSON{}, Warnings: list(m.Warnings)}
	j.RAM = RAMJSON{
		noted(o, "size", m.RAM.Size), noted(o, "usable", m.RAM.Budget()), noted(o, "type", m.RAM.Type), noted(o, "speed_mts", m.RAM.Speed),
		noted(o, "bus_bits", m.RAM.Bus), noted(o, "bandwidth_gbs", m.RAM.Peak()), noted(o, "reached_gbs", m.RAM.Reached), o,
	}
	used, first := m.Accelerators(), true
	for _, gpu := range m.GPUs {
		j.GPUs = append(j.GPUs, newGPUJSON(m, gpu, slices.Contains(used, gpu), first))
		first = first && !slices.Contains(used, gpu)
	}
	return j
}

// NewCPUJSON prepares a processor for encoding.
func NewCPUJSON(c catalog.CPU) CPUJSON {
	o := Origins{}
	return CPUJSON{
		c.Name, noted(o, "cores", c.Cores), noted(o, "efficiency_cores", c.EfficiencyCores),
		noted(o, "clock_mhz", c.Clock), noted(o, "vector", c.Vector), o, max(c.Sockets, 1),
	}
}

func newGPUJSON(m *catalog.Machine, gpu catalog.GPU, used, first bool) GPUJSON {
	memory, bandwidth, o := gpu.Memory, gpu.Bandwidth, Origins{}
	if gpu.Unified() {
		memory, bandwidth = catalog.From(m.RAM.Size.Origin, m.RAM.Size.Value+memory.Value), bandwidth.Or(m.RAM.Peak())
	}
	return GPUJSON{
		gpu.Name, gpu.Unified(), used, noted(o, "memory", memory), noted(o, "usable", m.GPUBudget(gpu, first)),
		noted(o, "bandwidth_gbs", bandwidth), noted(o, "fp32_tflops", gpu.Compute), noted(o, "link_gbs", gpu.Link),
		noted(o, "generation", gpu.Generation), list(gpu.Backends()), o,
	}
}
