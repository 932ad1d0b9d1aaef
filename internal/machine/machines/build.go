package machines

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// Spec is a GPU that the catalog lacks, by its bare specifications as typed.
type Spec struct {
	// Name and Count may be empty.
	Name, Count string
	// TFLOPS is FP32, and Generation the nearest of Generations.
	Memory, Bandwidth, TFLOPS, Generation string
	// Unified makes it a chip whose memory is the machine's RAM.
	Unified bool
}

// Generations lists what a Spec may name.
func Generations() []string {
	return slices.DeleteFunc(generations(false), func(name string) bool { return len(catalog.GenerationNamed(name).Backends) == 0 })
}

// Build makes a machine for Save to keep: the base and catalog parts of the
// settings, with the spec's GPU in place of its own unless the spec is zero.
func (l *Library) Build(parts settings.Settings, spec Spec) (catalog.Machine, error) {
	m, err := parts.Hardware(l.Home())
	if err != nil || spec == (Spec{}) {
		return m, err
	}
	if strings.TrimSpace(parts.GPU) != "" {
		return m, errors.New("give a GPU of the catalog or bare specifications, not both")
	}
	gpu, count, err := spec.gpu()
	if err != nil {
		return m, err
	}
	if spec.Unified {
		if count > 1 || strings.TrimSpace(parts.RAM+parts.RAMType+parts.RAMBus) != "" {
			return m, errors.New("a unified chip stands alone, and its memory is the RAM; leave out the count and the RAM")
		}
		m.RAM, gpu.Memory = unifiedRAM(gpu), catalog.Figure[catalog.Bytes]{}
		if strings.TrimSpace(parts.CPU) == "" {
			m.CPU = likelyCPU(gpu)
		}
	}
	m.GPUs = slices.Repeat([]catalog.GPU{gpu}, count)
	return m, check(&m)
}

func (s Spec) gpu() (gpu catalog.GPU, count int, err error) {
	gpu = catalog.GPU{Name: cmp.Or(strings.TrimSpace(s.Name), "Custom GPU"), Kind: catalog.Desktop}
	cards, err := settings.Count.Read("count", cmp.Or(strings.TrimSpace(s.Count), "1"), 1, mostGPUs)
	err = cmp.Or(err,
		numberAt(&gpu.Memory, settings.CardGiB, leastMemory, mostMemory).set("memory", s.Memory, catalog.Typed),
		numberAt(&gpu.Bandwidth, settings.GBs, 10, mostBandwidth).set("bandwidth", s.Bandwidth, catalog.Typed),
		numberAt(&gpu.Compute, settings.TFLOPS, 0.01, 10_000).set("tflops", s.TFLOPS, catalog.Typed),
		word{&gpu.Generation, Generations()}.set("generation", s.Generation, catalog.Typed))
	if s.Unified {
		gpu.Kind = catalog.Integrated
	} else if err == nil && gpu.Vendor() == "Apple" {
		err = &settings.Error{Setting: "generation", Value: s.Generation, Problem: "has unified memory; say that the chip is unified"}
	}
	return gpu, int(cards), err
}

// unifiedRAM assumes LPDDR5X on a bus that gives the chip's bandwidth.
func unifiedRAM(chip catalog.GPU) catalog.RAM {
	const usualSpeed, step = 8533, 32
	bus := step * int(math.Ceil(float64(chip.Bandwidth.Value/catalog.BusBandwidth(usualSpeed, step))))
	speed := int(math.Round(float64(chip.Bandwidth.Value / catalog.BusBandwidth(1, bus))))
	return catalog.RAM{
		Size: chip.Memory, Type: catalog.From(catalog.Assumed, "LPDDR5X"),
		Speed: catalog.From(catalog.Assumed, speed), Bus: catalog.From(catalog.Assumed, bus),
	}
}

// likelyCPU assumes the CPU of the maker's chip that is nearest in bandwidth.
func likelyCPU(chip catalog.GPU) catalog.CPU {
	cpu, nearest := catalog.Typical().CPU, math.Inf(1)
	for _, p := range catalog.Parts() {
		distance := math.Abs(float64(p.Bandwidth.Or(p.RAM.Peak()).Value - chip.Bandwidth.Value))
		if p.CPU != nil && p.Vendor() == chip.Vendor() && distance <= nearest {
			cpu, nearest = *p.CPU, distance
		}
	}
	return cpu.Assumed(chip.Name)
}
