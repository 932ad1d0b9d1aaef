package estimator

import (
	"cmp"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// pool is a set of GPUs that run a model together.
type pool struct {
	cards   []card
	backend catalog.Backend
	// stages are calibrated, and plainStages are not.
	stages, plainStages []speed.Stage
	// budget and overhead are sums over the cards.
	budget, overhead catalog.Bytes
	tensor           bool
	// unified says that the GPU shares the RAM, but for its carve-out.
	unified  bool
	carveOut catalog.Bytes
}

type card struct {
	*catalog.GPU
	index    int // among the machine's accelerators
	budget   catalog.Figure[catalog.Bytes]
	overhead catalog.Bytes
	backends []catalog.Backend
}

// Backends lists those of the GPU's that the runtime has for it, the best first.
func (c card) Backends() []catalog.Backend { return c.backends }

// formEngines adds, to a runtime for any hardware, those that are made for this machine's.
func (e *Estimator) formEngines() error {
	chosen := e.options.Runtime.Facts()
	if !e.suits(chosen) {
		return fmt.Errorf("%s runs only on the GPU of %s; use %s, or another runtime", chosen.Title, chosen.Needs, catalog.DefaultRuntime())
	}
	runtimes := []*catalog.RuntimeFacts{chosen}
	for _, format := range catalog.Formats() {
		if other := format.Runtime(); format != chosen.Format && other.Backend != "" && e.suits(other) {
			if chosen.Hosts == format {
				other = chosen.Hosting()
			}
			runtimes = append(runtimes, other)
		}
	}
	for _, runtime := range runtimes {
		pools, err := e.formPools(runtime)
		if err != nil {
			return err
		}
		e.engines = append(e.engines, &engine{runtime, pools, byTensor(runtime, pools), e.options.Calibration.correction(runtime)})
	}
	return nil
}

func (e *Estimator) suits(runtime *catalog.RuntimeFacts) bool {
	return runtime.Backend == "" || (runtime.RunsOn(&e.machine) && cmp.Or(e.options.Backend, runtime.Backend) == runtime.Backend)
}

func (e *Estimator) newPool(cards []card, backend catalog.Backend, runtime *catalog.RuntimeFacts) *pool {
	p := &pool{cards: cards, backend: backend, unified: cards[0].Unified()}
	if p.unified {
		p.carveOut = cards[0].Memory.Value
	}
	for _, c := range cards {
		p.budget += c.budget.Value
		p.overhead += c.overhead
	}
	for i, c := range cards {
		share := (float64(c.budget.Value) + 1) / (float64(p.budget) + float64(len(cards)))
		if i > 0 && *c.GPU == *cards[i-1].GPU {
			p.stages[len(p.stages)-1].Share += share
			continue
		}
		device := speed.NewGPU(*c.GPU, e.machine.RAM, backend, runtime.Coefficients)
		p.stages = append(p.stages, speed.Stage{Device: device, Share: share})
	}
	p.plainStages = slices.Clone(p.stages)
	for i := range p.stages {
		p.stages[i].Device = e.options.Calibration.correction(runtime).Adjust(p.stages[i].Device)
	}
	return p
}

// driverOverhead is what a process holds beyond llama.cpp's buffers. It grows
// with the card: logs show 140 MiB on an RTX 3060, 190 on an RTX A4000, and
// about 300 on an RTX 3090 or an RX 9070 XT.
func driverOverhead(gpu catalog.GPU) catalog.Bytes {
	if gpu.Vendor() == "Apple" {
		return 0
	}
	return catalog.MiB.Times(min(100+5*float64(gpu.Compute.Value), 350))
}
