package machines

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// kind is a sort of part, and the start of its figures' keys.
type kind string

const (
	ofCPU  kind = "cpu"
	ofRAM  kind = "ram"
	ofGPU  kind = "gpu"
	ofDisk kind = "disk"
)

// field is a figure that can be corrected, within one machine.
type field struct {
	kind kind
	// gpu counts from 0 among the machine's GPUs.
	gpu                  int
	name, label, meaning string
	value
	// changed drops the figures that rested on the old value.
	changed func()
}

func (f field) key() string {
	if f.kind == ofGPU {
		return fmt.Sprintf("gpu%d.%s", f.gpu+1, f.name)
	}
	return f.general()
}

// general is the key without a GPU's number.
func (f field) general() string { return string(f.kind) + "." + f.name }

func (f field) correct(text string, origin catalog.Origin) error {
	before := f.exact()
	if err := f.set(f.key(), text, origin); err != nil {
		return err
	}
	if f.changed != nil && f.exact() != before {
		f.changed()
	}
	return nil
}

// Limits, well beyond anything real.
const (
	mostCores     = 4096
	leastMemory   = float64(catalog.GiB / 4)
	mostMemory    = float64(64 << 10 * catalog.GiB)
	mostBandwidth = 100_000
)

// fields point into the machine. A field comes before those that its change drops.
func fields(m *catalog.Machine) []field {
	cpu, ram := &m.CPU, &m.RAM
	newBus := func() {
		ram.Reached = catalog.Figure[catalog.Bandwidth]{}
		settings.ForgetSharedBandwidths(m)
	}
	all := []field{
		{ofCPU, 0, "cores", "Cores", "", numberAt(&cpu.Cores, settings.Count, 0, mostCores), nil},
		{ofCPU, 0, "efficiency-cores", "Efficiency cores", "", numberAt(&cpu.EfficiencyCores, settings.Count, 0, mostCores), nil},
		{ofCPU, 0, "clock", "Clock", "with all cores busy", numberAt(&cpu.Clock, settings.GHz, 100, 20_000), nil},
		{ofCPU, 0, "vector", "Instructions", "", word{&cpu.Vector, generations(true)}, nil},
		{ofRAM, 0, "size", "Size", "", numberAt(&ram.Size, settings.GiB, leastMemory, mostMemory), func() { settings.ForgetRAMBudgets(m) }},
		{ofRAM, 0, "usable", "For a model", "beside the system and other programs", numberAt(&ram.Usable, settings.GiB, leastMemory/4, mostMemory), func() { limitSharedGPUs(m) }},
		{ofRAM, 0, "type", "Type", "", ramType{ram}, nil},
		{ofRAM, 0, "speed", "Speed", "", numberAt(&ram.Speed, settings.MTs, 400, 30_000), newBus},
		{ofRAM, 0, "bus", "Bus", "two channels are 128 bits", numberAt(&ram.Bus, settings.Bits, 16, 1<<17), newBus},
		{ofRAM, 0, "bandwidth", "Bandwidth reached", "what the CPU really reads", numberAt(&ram.Reached, settings.GBs, 0.1, mostBandwidth), nil},
	}
	for i := range m.GPUs {
		all = append(all, gpuFields(i, &m.GPUs[i])...)
	}
	return append(all, field{ofDisk, 0, "speed", "Read speed", "sets how fast a model loads", numberAt(&m.DiskSpeed, settings.GBs, 0.001, 1000), nil})
}

// limitSharedGPUs gives no GPU more of the RAM than a model may have.
func limitSharedGPUs(m *catalog.Machine) {
	for i := range m.GPUs {
		gpu := &m.GPUs[i]
		if !gpu.Unified() {
			continue
		}
		if gpu.Usable.Origin == catalog.Assumed {
			gpu.Usable = catalog.Figure[catalog.Bytes]{}
		}
		if most := gpu.Memory.Value + m.RAM.Usable.Value; m.GPUBudget(*gpu, true).Value > most {
			gpu.Usable = catalog.From(catalog.Assumed, most)
		}
	}
}

func gpuFields(i int, gpu *catalog.GPU) []field {
	memory := field{ofGPU, i, "memory", "Memory", "", numberAt(&gpu.Memory, settings.CardGiB, leastMemory/16, mostMemory), func() { gpu.Usable = catalog.Figure[catalog.Bytes]{} }}
	usable := field{ofGPU, i, "usable", "For a model", "", numberAt(&gpu.Usable, settings.CardGiB, 0, mostMemory), nil}
	if gpu.Unified() {
		usable.meaning = "the RAM's figure limits it too"
		memory.label, memory.meaning, memory.value = "Own memory", "set aside for it; it shares the RAM too", numberAt(&gpu.Memory, settings.CardGiB, 0, mostMemory)
	}
	all := []field{
		memory,
		usable,
		{ofGPU, i, "bandwidth", "Bandwidth", "sets how fast a model writes", numberAt(&gpu.Bandwidth, settings.GBs, 1, mostBandwidth), nil},
		{ofGPU, i, "compute", "Compute", "FP32; sets how fast it reads", numberAt(&gpu.Compute, settings.TFLOPS, 0.01, 10_000), nil},
		{ofGPU, i, "generation", "Generation", "", word{&gpu.Generation, generations(false)}, nil},
		{ofGPU, i, "power", "Power limit", "", numberAt(&gpu.Power, settings.Watts, 1, 10_000), nil},
	}
	if gpu.Unified() {
		return all
	}
	return append(all, field{ofGPU, i, "link", "PCIe link", "in one direction", numberAt(&gpu.Link, settings.GBs, 0.1, 10_000), nil})
}

// generations names those of CPUs, or those of GPUs.
func generations(ofCPUs bool) (names []string) {
	for _, g := range catalog.Generations() {
		if slices.Contains(g.Backends, catalog.CPUOnly) == ofCPUs {
			names = append(names, g.Name)
		}
	}
	return names
}

// findField takes a key whatever its case and separators, and "gpu" for the only GPU.
func findField(m *catalog.Machine, key string) (field, error) {
	bare := strings.NewReplacer(".", "", "-", "", "_", "", " ", "").Replace
	given := bare(strings.ToLower(key))
	var keys []string
	for _, f := range fields(m) {
		if given == bare(f.key()) || (len(m.GPUs) == 1 && given == bare(f.general())) {
			return f, nil
		}
		if f.gpu == 0 || f.name == "memory" {
			keys = append(keys, f.key())
		}
	}
	return field{}, fmt.Errorf("this machine has no figure %.60q to correct; it has: %s", key, strings.Join(keys, ", "))
}

// Entry is the text typed for one figure.
type Entry struct{ Key, Text string }

// split turns "DDR5-6000" into a type and a speed.
func (e Entry) split(f field) []Entry {
	if _, is := f.value.(ramType); is {
		if kind, speed, err := settings.RAMType(e.Key, e.Text); err == nil && speed.Origin == catalog.Typed {
			return []Entry{{"ram.type", kind.Value}, {"ram.speed", strconv.Itoa(speed.Value)}}
		}
	}
	return []Entry{e}
}
