package hwdetect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
	"tokcast/internal/base/host"
)

// size is an amount of memory with its origin.
type size = catalog.Figure[catalog.Bytes]

// computer is a capture on its way to becoming a machine and its state.
type computer struct {
	*probe.Capture
	machine catalog.Machine
	state   State
	gpus    []foundGPU
	// processor and chip are the catalog's entries for the CPU and for its
	// integrated GPU, where it has them.
	processor *catalog.Processor
	chip      *catalog.Part
	// igpuWarning matters only where there is no card.
	igpuWarning string
}

type foundGPU struct {
	catalog.GPU
	free size
}

func interpret(capture *probe.Capture) *computer {
	c := &computer{Capture: capture, machine: catalog.Machine{Name: host.Name}}
	c.processor = catalog.ProcessorNamed(c.brand())
	c.findRAMSize()
	c.findGPUs()
	c.findCPU()
	c.findRAMSpeed()
	c.state.FreeDisk, c.state.OnBattery = reported(c.DiskFree), reported(c.OnBattery)
	if c.state.OnBattery.Value {
		c.warn(host.BatteryWarning)
	}
	return c
}

func (c *computer) findGPUs() {
	c.findNVIDIA()
	switch c.OS {
	case "darwin":
		c.findApple()
	case "windows":
		c.findWindowsGPUs()
	default:
		c.findLinuxGPUs()
	}
	// Cards come first, the largest leading.
	rank := func(g foundGPU) catalog.Bytes {
		if g.Unified() {
			return -1
		}
		return g.Memory.Value / catalog.GiB
	}
	slices.SortStableFunc(c.gpus, func(a, b foundGPU) int { return cmp.Compare(rank(b), rank(a)) })
	for _, gpu := range c.gpus {
		c.machine.GPUs, c.state.FreeGPU = append(c.machine.GPUs, gpu.GPU), append(c.state.FreeGPU, gpu.free)
	}
	if c.igpuWarning != "" && c.gpus[0].Unified() {
		c.warn("%s", c.igpuWarning)
	}
	c.warnOfMixedCards()
}

func (c *computer) warnOfMixedCards() {
	cards := c.machine.Accelerators()
	other := slices.IndexFunc(cards, func(g catalog.GPU) bool { return g.Vendor() != cards[0].Vendor() })
	if other < 0 {
		return
	}
	remedy := "Run llama.cpp's Vulkan build to use them together."
	if slices.ContainsFunc(cards, func(g catalog.GPU) bool { return !slices.Contains(g.Backends(), catalog.Vulkan) }) {
		remedy = "No one backend drives them all, so run a model on one maker's cards."
	}
	c.warn("The %s and the %s have different makers. %s", cards[0].Name, cards[other].Name, remedy)
}

func (c *computer) warn(format string, arguments ...any) {
	if warning := fmt.Sprintf(format, arguments...); !slices.Contains(c.machine.Warnings, warning) {
		c.machine.Warnings = append(c.machine.Warnings, warning)
	}
}

// detected reads a field in which zero stands for no answer.
func detected[T ~int | ~int64 | ~float64](value T) catalog.Figure[T] {
	if value <= 0 {
		return catalog.Figure[T]{}
	}
	return catalog.From(catalog.Detected, value)
}

// reported reads a field in which zero is an answer.
func reported[T comparable](value *T) catalog.Figure[T] {
	if value == nil {
		return catalog.Figure[T]{}
	}
	return catalog.From(catalog.Detected, *value)
}

// assumed relabels a figure that was taken from another part.
func assumed[T comparable](f catalog.Figure[T]) catalog.Figure[T] {
	if f.Known() {
		f.Origin = catalog.Assumed
	}
	return f
}

// free is a pool's free memory, within what is possible.
func free(pool probe.Memory) size {
	f := reported(pool.Free)
	f.Value = max(min(f.Value, pool.Total), 0)
	return f
}

var trademarks = strings.NewReplacer("(R)", "", "(TM)", "", "(tm)", "", "®", "", "™", "")

// tidy strips trademarks, padding and control characters from a name.
func tidy(name string) string {
	return strings.Join(strings.FieldsFunc(trademarks.Replace(name), func(r rune) bool { return r <= ' ' }), " ")
}
