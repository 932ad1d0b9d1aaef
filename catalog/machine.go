package catalog

import (
	"fmt"
	"slices"
	"strings"
)

// Origin says where a figure comes from.
type Origin string

// A figure with no origin is unknown, which is not the same as zero.
const (
	Unknown  Origin = ""
	Detected Origin = "detected"
	LookedUp Origin = "looked up"
	Measured Origin = "measured"
	Assumed  Origin = "assumed"
	Typed    Origin = "typed"
)

// Figure is a value together with its origin.
type Figure[T comparable] struct {
	Value  T      `json:"value"`
	Origin Origin `json:"origin"`
}

// From makes a figure.
func From[T comparable](origin Origin, value T) Figure[T] { return Figure[T]{value, origin} }

// Known reports whether the figure has a value at all.
func (f Figure[T]) Known() bool { return f.Origin != Unknown }

// Or returns the figure, or the other one where it is unknown.
func (f Figure[T]) Or(other Figure[T]) Figure[T] {
	if f.Known() {
		return f
	}
	return other
}

// lookedUp reads a table's cell, where zero stands for an empty one.
func lookedUp[T comparable](value T) Figure[T] {
	var zero T
	if value == zero {
		return Figure[T]{}
	}
	return From(LookedUp, value)
}

// Machine is a CPU, its RAM and any number of GPUs.
type Machine struct {
	Name string `json:"name"`
	CPU  CPU    `json:"cpu"`
	RAM  RAM    `json:"ram"`
	GPUs []GPU  `json:"gpus,omitempty"`
	// DiskSpeed is how fast model files are read.
	DiskSpeed Figure[Bandwidth] `json:"disk_gbs,omitzero"`
	// Warnings say what could not be read or had to be assumed, and what to do.
	Warnings []string `json:"-"`
}

// RAM is a machine's main memory.
type RAM struct {
	// Size is what the system can use: without memory set aside for an
	// integrated GPU, and within a container's limit.
	Size Figure[Bytes] `json:"size"`
	// Usable is what a model can have of it. Where it is unknown, Budget assumes it.
	Usable Figure[Bytes]  `json:"usable,omitzero"`
	Type   Figure[string] `json:"type,omitzero"` // as in DDR5
	// Speed is in megatransfers a second, and Bus in bits.
	Speed Figure[int] `json:"speed_mts,omitzero"`
	Bus   Figure[int] `json:"bus_bits,omitzero"`
	// Reached is the read bandwidth that the CPU was measured to get.
	Reached Figure[Bandwidth] `json:"reached_gbs,omitzero"`
}

// Peak is the bandwidth of the bus. It is assumed where either factor is.
func (r RAM) Peak() Figure[Bandwidth] {
	origin := r.Speed.Origin
	if r.Bus.Origin == Assumed {
		origin = Assumed
	}
	return From(origin, BusBandwidth(r.Speed.Value, r.Bus.Value))
}

// Budget is the RAM left for a model beside the system and other programs. Unless
// Usable says otherwise, we assume that they keep a fifth, from 1 to 4 GiB.
func (r RAM) Budget() Figure[Bytes] {
	return r.Usable.Or(From(Assumed, max(r.Size.Value-min(max(r.Size.Value/5, GiB), 4*GiB), 0)))
}

// Label gives type and speed as people write them: DDR5-6000.
func (r RAM) Label() string { return fmt.Sprintf("%s-%d", r.Type.Value, r.Speed.Value) }

// Clone returns a copy that shares nothing with the machine.
func (m Machine) Clone() Machine {
	m.GPUs, m.Warnings = slices.Clone(m.GPUs), slices.Clone(m.Warnings)
	return m
}

// Accelerators lists the GPUs that a runtime would use. An integrated GPU is
// never pooled with a card.
func (m *Machine) Accelerators() []GPU {
	usable := slices.DeleteFunc(slices.Clone(m.GPUs), func(g GPU) bool { return len(g.Backends()) == 0 })
	if slices.ContainsFunc(usable, func(g GPU) bool { return !g.Unified() }) {
		return slices.DeleteFunc(usable, GPU.Unified)
	}
	return usable[:min(len(usable), 1)]
}

// GPUBudget is the memory that one of the machine's GPUs can give to a runtime.
// First says that it is the first accelerator, which usually draws the desktop.
func (m *Machine) GPUBudget(gpu GPU, first bool) Figure[Bytes] {
	if gpu.Usable.Known() {
		return gpu.Usable
	}
	if gpu.Unified() {
		return From(Assumed, max(gpu.Memory.Value, unifiedBudget(gpu, m.RAM.Size.Value)))
	}
	// Drivers reserve about 2.5% (434 of 16,376 MiB on an RTX 4080 Super, 205 of
	// 8,192 on an RTX 2080 Super), and a desktop takes some hundreds of MiB.
	budget := gpu.Memory.Value.Times(0.975)
	if first && (gpu.Kind == Desktop || gpu.Kind == Workstation) {
		budget -= 400 * MiB
	}
	return From(Assumed, max(budget, 0))
}

func unifiedBudget(gpu GPU, ram Bytes) Bytes {
	switch {
	case gpu.Vendor() == "Apple":
		return ram.Times(metalShare(ram))
	case gpu.Vendor() == "NVIDIA" || strings.Contains(gpu.Name, "AI Max"):
		return max(ram-8*GiB, ram.Times(0.75))
	}
	return ram / 2
}

// metalShare is the part of the RAM that macOS 26 lets the GPU use, from public
// llama.cpp logs. None was found for 8 GiB, which keeps the older two thirds.
func metalShare(ram Bytes) float64 {
	switch {
	case ram < 16*GiB:
		return 2.0 / 3
	case ram < 32*GiB:
		return 0.74
	case ram < 64*GiB:
		return 0.78
	case ram < 128*GiB:
		return 0.81
	}
	return 0.84
}

// Typical is a fixed desktop: eight cores, 64 GiB of DDR5 and no GPU.
func Typical() Machine {
	return Machine{
		Name: "Typical desktop",
		CPU: CPU{
			Name: "8-core desktop CPU", Cores: From(Assumed, 8), EfficiencyCores: From(Assumed, 0),
			Clock: From[MHz](Assumed, 4500), Vector: From(Assumed, "avx2"),
		},
		RAM: RAM{Size: From(Assumed, 64*GiB), Type: From(Assumed, "DDR5"), Speed: From(Assumed, 5600), Bus: From(Assumed, 128)},
	}
}

// TypicalLaptop is the typical desktop within a laptop's power and memory.
func TypicalLaptop() Machine {
	m := Typical()
	m.Name, m.CPU.Name, m.CPU.Clock.Value = "Typical laptop", "8-core laptop CPU", 3500
	m.RAM.Size.Value, m.RAM.Speed.Value = 16*GiB, 4800
	return m
}

// CPUWarnings says what is assumed of a CPU that the catalog lacks, or of several
// CPUs. It goes by the figures alone, so it holds for a machine that was saved.
func (m *Machine) CPUWarnings() (warnings []string) {
	if cpu := m.CPU; cpu.Guessed() {
		warnings = append(warnings, fmt.Sprintf("The CPU %.60q is not in the catalog. It is assumed to have %d cores with %s, and %s, so its speeds have a wide range.",
			cpu.Name, cpu.Cores.Value+cpu.EfficiencyCores.Value, strings.ToUpper(cpu.Vector.Value), m.RAM.Label()))
	}
	if m.CPU.Sockets > 1 {
		warnings = append(warnings, "A further socket adds RAM and reads prompts faster, but is assumed to write no faster: a model's pages end up with one CPU, "+
			"and the others reach them over a slow link. llama.cpp's --numa distribute may gain more. No such machine has been measured, so the range is wide.")
	}
	return warnings
}
