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

// kindOf gives the sort of computer that a CPU is for, and how many times fewer watts its busy cores have than they could use.
func kindOf(cpu catalog.CPU, cores, efficiencyCores float64) (kind catalog.Kind, starved float64) {
	const ampleWatts, efficiencyShare = 8, 0.5
	if cpu.Cores.Origin == catalog.Assumed {
		return "", 1
	}
	listed := catalog.ProcessorNamed(cpu.Name)
	if listed == nil {
		return "", 1
	}
	if !listed.Power.Known() {
		return listed.Kind, 1
	}
	return listed.Kind, max(ampleWatts*(cores+efficiencyShare*efficiencyCores)/float64(listed.Power.Value), 1)
}
