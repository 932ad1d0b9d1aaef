package widgets

import (
	"fmt"

	"tokcast/app/internal/look"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// MemoryBars shows what a model takes of each memory.
func MemoryBars(x *estimator.Estimate) (bars []Bar) {
	if x.Fit == estimator.NoFit && x.Timing == nil && len(x.Memory.Cards) > 0 {
		return []Bar{unplacedBar(x)}
	}
	term := "VRAM"
	if x.Memory.Unified {
		term = "Unified memory"
	}
	for _, card := range x.Memory.Cards {
		bars = append(bars, memoryBar(term+" · "+text.Printable(card.Name), term, card.Use))
	}
	if x.Memory.Unified && len(bars) > 0 {
		return append(bars, memoryBar("The rest, for the CPU", "Unified memory", x.Memory.Host))
	}
	return append(bars, memoryBar("RAM", "RAM", x.Memory.Host))
}

// unplacedBar sets all of a model against all the memory, where no split holds it.
func unplacedBar(x *estimator.Estimate) Bar {
	gpu, host := x.Memory.GPU, x.Memory.Host
	all := estimator.Use{
		Weights: gpu.Weights + host.Weights, KV: gpu.KV + host.KV, State: gpu.State + host.State,
		Compute: gpu.Compute + host.Compute, Overhead: gpu.Overhead + host.Overhead, Budget: report.Room(x),
	}
	if x.Memory.Unified {
		return memoryBar("Unified memory", "Unified memory", all)
	}
	return memoryBar("VRAM and RAM together", "Memory", all)
}

func memoryBar(name, term string, use estimator.Use) Bar {
	part := func(term string, size catalog.Bytes, color look.Color) Part {
		return Part{Name: term, Figure: report.GiB(size), Meaning: report.Memory(size) + ". " + report.Explain(term), Amount: float64(size), Color: color}
	}
	return Bar{
		Name: name, Meaning: report.Explain(term) + " The bar is what it can give to a model.",
		Figure: fmt.Sprintf("%s of %s", report.GiB(use.Total()), report.Memory(use.Budget)), Room: float64(max(use.Budget, 1)),
		Parts: []Part{
			part("Weights", use.Weights, look.Accent),
			part("KV cache", use.KV, look.Amber),
			part("State", use.State, look.Rust),
			part("Compute buffer", use.Compute, look.Sky),
			part("Overhead", use.Overhead, look.Stone),
		},
	}
}
