package speed

import (
	"slices"
	"sync"

	"tokcast/catalog"
)

// relativeComputePerWatt is a card's compute for each watt, divided by what is usual
// in its generation. It is 1 where the power is unknown or is shared with a CPU.
func relativeComputePerWatt(gpu catalog.GPU) float64 {
	usual := usualComputePerWatt()[gpu.Generation.Value]
	if usual == 0 || gpu.Unified() || gpu.Power.Value <= 0 {
		return 1
	}
	// No real card lies outside these bounds; a typed one may.
	return min(max(computePerWatt(gpu)/usual, 0.4), 4)
}

func computePerWatt(gpu catalog.GPU) float64 {
	return float64(gpu.Compute.Value) / float64(gpu.Power.Value)
}

// usualComputePerWatt is the median of each generation's cards.
var usualComputePerWatt = sync.OnceValue(func() map[string]float64 {
	all := map[string][]float64{}
	for _, part := range catalog.Parts() {
		if !part.Unified() && part.Kind != catalog.Laptop && part.Power.Known() {
			all[part.Generation.Value] = append(all[part.Generation.Value], computePerWatt(part.GPU))
		}
	}
	medians := map[string]float64{}
	for generation, values := range all {
		slices.Sort(values)
		medians[generation] = values[len(values)/2]
	}
	return medians
})
