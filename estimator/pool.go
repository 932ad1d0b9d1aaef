package estimator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// pool is a set of GPUs that run a model together.
type pool struct {
	cards       []card
	backend     catalog.Backend
	stages      []speed.Stage
	corrections speed.Corrections
	// budget and overhead are sums over the cards.
	budget, overhead catalog.Bytes
	// unified says that the GPU shares the RAM, but for its carve-out.
	unified  bool
	carveOut catalog.Bytes
}

type card struct {
	catalog.GPU
	index    int // among the machine's accelerators
	budget   catalog.Figure[catalog.Bytes]
	overhead catalog.Bytes
}

func (e *Estimator) formPools() error {
	var cards []card
	for i, gpu := range e.machine.Accelerators() {
		cards = append(cards, card{gpu, i, e.machine.GPUBudget(gpu, i == 0), driverOverhead(gpu)})
	}
	if len(cards) == 1 && cards[0].Vendor() == "Apple" && cmp.Or(e.options.Backend, catalog.Metal) == catalog.Metal {
		e.mlx = []*pool{e.newPool(cards, catalog.Metal, MLX)}
	}
	switch backend := e.options.Backend; {
	case e.options.Runtime == MLX && e.mlx == nil:
		return errors.New("MLX runs only on the GPU of Apple silicon; use llama.cpp or ollama")
	case backend == catalog.CPUOnly, backend == "" && len(cards) == 0:
		return nil
	case backend != "":
		if cards = cardsFor(backend, cards); len(cards) == 0 {
			return fmt.Errorf("no GPU of this machine runs under the backend %.40q; leave it out for the best one", backend)
		}
	}
	best := slices.MaxFunc(cards, func(a, b card) int {
		return cmp.Or(cmp.Compare(a.Bandwidth.Value, b.Bandwidth.Value), cmp.Compare(a.Memory.Value, b.Memory.Value))
	})
	e.pools = []*pool{e.newPool([]card{best}, cmp.Or(e.options.Backend, best.Backends()[0]), e.options.Runtime)}
	shared := cmp.Or(e.options.Backend, widestBackend(best.Backends(), cards))
	if together := cardsFor(shared, cards); len(together) > 1 {
		e.pools = append(e.pools, e.newPool(together, shared, e.options.Runtime))
	}
	return nil
}

func cardsFor(backend catalog.Backend, cards []card) []card {
	return slices.DeleteFunc(slices.Clone(cards), func(c card) bool { return !slices.Contains(c.Backends(), backend) })
}

// widestBackend is the first of those that drive the most cards.
func widestBackend(backends []catalog.Backend, cards []card) catalog.Backend {
	return slices.MaxFunc(backends, func(a, b catalog.Backend) int { return len(cardsFor(a, cards)) - len(cardsFor(b, cards)) })
}

func (e *Estimator) newPool(cards []card, backend catalog.Backend, runtime Runtime) *pool {
	p := &pool{cards: cards, backend: backend, unified: cards[0].Unified(), corrections: e.options.Calibration.corrections(runtime, backend)}
	if p.unified {
		p.carveOut = cards[0].Memory.Value
	}
	for _, c := range cards {
		p.budget += c.budget.Value
		p.overhead += c.overhead
	}
	for i, c := range cards {
		share := (float64(c.budget.Value) + 1) / (float64(p.budget) + float64(len(cards)))
		if i > 0 && c.GPU == cards[i-1].GPU {
			p.stages[len(p.stages)-1].Share += share
			continue
		}
		device := speed.NewGPU(c.GPU, e.machine.RAM, backend, runtime.scope())
		p.stages = append(p.stages, speed.Stage{Device: device, Share: share})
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
