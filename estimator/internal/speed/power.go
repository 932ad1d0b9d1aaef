package speed

import (
	"tokcast/catalog"
)

// relativeComputePerWatt is a card's compute for each watt, divided by what is usual
// in its generation. It is 1 where the power is unknown or is shared with a CPU.
func relativeComputePerWatt(gpu catalog.GPU) float64 {
	usual := catalog.GenerationNamed(gpu.Generation.Value).ComputePerWatt
	if usual == 0 || gpu.Unified() || gpu.Power.Value <= 0 {
		return 1
	}
	// No real card lies outside these bounds; a typed one may.
	return min(max(computePerWatt(gpu)/usual, 0.4), 4)
}

func computePerWatt(gpu catalog.GPU) float64 {
	return float64(gpu.Compute.Value) / float64(gpu.Power.Value)
}
