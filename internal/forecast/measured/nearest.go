package measured

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// Neighbour is a measurement, ready to be shown beside a forecast.
type Neighbour struct {
	*Measurement
	// Figure is the speed with its unit, and Setup all that it was measured on.
	Figure, Setup string
	// By credits it, with its date.
	By string
}

// traits are what makes two runs alike.
type traits struct {
	device, generation, family, quant string
	model                             *catalog.Model
	runtime                           catalog.Runtime
	backend                           catalog.Backend
	bandwidth, active, depth, batch   float64
	offloaded                         bool
}

func traitsOf(m *catalog.Machine, gpus []catalog.GPU, model *catalog.Model) traits {
	_, active := model.Params()
	t := traits{device: m.CPU.Name, generation: m.CPU.Vector.Value, bandwidth: float64(m.RAM.Peak().Value), model: model, active: float64(active)}
	if len(gpus) > 0 {
		t.device, t.generation = fmt.Sprint(len(gpus), gpus[0].Name), gpus[0].Generation.Value
		t.bandwidth = float64(gpus[0].Bandwidth.Or(m.RAM.Peak()).Value)
	}
	t.family = catalog.GenerationNamed(t.generation).Family
	return t
}

// distance counts a doubling of size as 1, and weighs the rest by judgement.
func (t *traits) distance(other *traits) float64 {
	apart := func(a, b float64) float64 { return math.Abs(math.Log2(a / b)) }
	unlike := func(differ bool, weight float64) float64 {
		if differ {
			return weight
		}
		return 0
	}
	return unlike(t.device != other.device, 1) + unlike(t.generation != other.generation, 0.5) + unlike(t.family != other.family, 2) +
		2*apart(t.bandwidth, other.bandwidth) + unlike(t.backend != other.backend, 0.7) + unlike(t.runtime != other.runtime, 0.5) +
		unlike(t.model != other.model, 0.5) + unlike(t.model.HasExperts() != other.model.HasExperts(), 1.5) + apart(t.active, other.active) +
		unlike(t.quant != other.quant, 0.3) + unlike(bitsOf(t.quant) != bitsOf(other.quant), 0.5) + unlike(t.offloaded != other.offloaded, 3) +
		0.4*apart(t.depth+4096, other.depth+4096) + 2*apart(t.batch, other.batch)
}

// bitsOf is the first digit in a quantization's name.
func bitsOf(quant string) string {
	i := max(strings.IndexAny(quant, "0123456789"), 0)
	return quant[i:min(i+1, len(quant))]
}

type candidate struct {
	*Measurement
	traits
}

var candidates = sync.OnceValue(func() (all []candidate) {
	models := map[string]*catalog.Model{}
	for _, model := range catalog.Models() {
		models[model.ID] = model
	}
	type key struct {
		hardware settings.Settings
		model    string
	}
	known := map[key]traits{}
	for _, m := range All() {
		s := m.Settings
		k := key{settings.Settings{Machine: s.Machine, GPU: s.GPU, CPU: s.CPU, RAMType: s.RAMType, RAMBus: s.RAMBus}, m.Model}
		if m.Era == Incomplete || m.Era == Llamafile || models[m.Model] == nil {
			continue
		}
		t, ok := known[k]
		if !ok {
			machine, err := k.hardware.Hardware(settings.Home{})
			if err != nil {
				continue
			}
			t = traitsOf(&machine, machine.GPUs, models[m.Model])
			known[k] = t
		}
		t.quant, t.runtime, t.backend = s.Quant, catalog.Runtime(s.Runtime), catalog.Backend(s.Backend)
		t.depth, t.batch, t.offloaded = float64(m.Depth), float64(m.Parallel), m.onGPU() && (s.CPUMoE != "" || s.GPULayers != "all")
		all = append(all, candidate{m, t})
	}
	return all
})

// Nearest finds the measurements most like an estimate: two of generation, then
// one of prefill, each from a different set-up.
func Nearest(x *estimator.Estimate) []Neighbour {
	var gpus []catalog.GPU
	for _, card := range x.Memory.Cards {
		gpus = append(gpus, *card.GPU)
	}
	wanted := traitsOf(&x.Machine, gpus, x.Model)
	wanted.quant, wanted.runtime, wanted.backend = x.Quant.Name, x.Options.Runtime, x.Options.Backend
	wanted.depth, wanted.batch, wanted.offloaded = float64(x.Workload.Cached+x.Workload.Prompt), float64(x.Options.Parallel), x.Fit == estimator.Offload
	return append(nearest(&wanted, false, 2), nearest(&wanted, true, 1)...)
}

func nearest(wanted *traits, prefill bool, count int) (found []Neighbour) {
	type scored struct {
		*candidate
		distance float64
	}
	all := candidates()
	var near []scored
	for i := range all {
		if c := &all[i]; c.Prefill == prefill {
			distance := wanted.distance(&c.traits)
			if c.Era == Older {
				distance += 0.7
			}
			near = append(near, scored{c, distance})
		}
	}
	for len(found) < count && len(near) > 0 {
		best := slices.MinFunc(near, func(a, b scored) int { return cmp.Compare(a.distance, b.distance) })
		found = append(found, best.neighbour())
		near = slices.DeleteFunc(near, func(s scored) bool { return s.device == best.device && s.model == best.model && s.quant == best.quant })
	}
	return found
}

func (c *candidate) neighbour() Neighbour {
	n := Neighbour{Measurement: c.Measurement, Figure: report.Speed(c.Speed) + " tok/s", By: cmp.Or(c.Credit, "unknown")}
	context := "an empty context"
	if c.Depth > 0 {
		context = report.Context(c.Depth) + " in the context"
	}
	if c.Prefill {
		n.Figure += " of prefill"
	}
	device := c.Device()
	if c.offloaded {
		device += " and RAM"
	}
	if c.Parallel > 1 {
		context += fmt.Sprintf(", each of %d conversations", c.Parallel)
	}
	n.Setup = fmt.Sprintf("%s %s, %s, on %s, with %s", c.model.Name, c.quant, context, device,
		report.Runtime(estimator.Options{Runtime: c.runtime, Backend: c.backend}))
	if c.Date != "" {
		n.By += ", " + c.Date
	}
	return n
}
