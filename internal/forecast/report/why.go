package report

import (
	"fmt"

	"tokcast/estimator"
)

// DecodeBottleneck says in a sentence what limits generation.
func DecodeBottleneck(t *estimator.Timing) string {
	return map[estimator.Cause]string{
		estimator.Bandwidth: "Memory bandwidth limits generation: every token reads all the active weights once.",
		estimator.HostRAM:   "The RAM limits generation: the CPU reads its part of the model far more slowly than the GPU reads the rest.",
		estimator.Compute:   "Compute limits generation: this device unpacks weights more slowly than it can read them.",
		estimator.Attention: "The long context limits generation: every token looks back over all of it.",
		estimator.Overhead:  "Fixed costs limit generation: each layer's many small steps take longer than reading its weights.",
		estimator.Transfer:  "Passing each token between devices limits generation.",
	}[t.DecodeBottleneck]
}

// PrefillBottleneck says in a sentence what limits the reading of a prompt.
func PrefillBottleneck(t *estimator.Timing) string {
	return map[estimator.Cause]string{
		estimator.Bandwidth: "Memory bandwidth limits prefill: each micro-batch reads all the weights that it touches.",
		estimator.Compute:   "Compute limits prefill: every token of the prompt is multiplied through the active weights.",
		estimator.Attention: "The long context limits prefill: every token of the prompt looks back over all before it.",
		estimator.Overhead:  "Fixed costs limit prefill: the work comes in pieces too small to fill the device.",
		estimator.Transfer:  "The way from RAM limits prefill: the weights there are copied to the GPU for each micro-batch.",
	}[t.PrefillBottleneck]
}

// Step is a line of the arithmetic: what is counted, and the speed that is left.
type Step struct {
	Text  string                    `json:"text"`
	Speed estimator.TokensPerSecond `json:"tps"`
}

// Steps leads from bandwidth ÷ size down to the forecast. A cause that takes
// under a hundredth of the speed is folded into its neighbour.
func Steps(x *estimator.Estimate) []Step {
	t := x.Timing
	if t == nil {
		return nil
	}
	bandwidth := fmt.Sprintf("%.0f GB/s", float64(t.Ceiling)*float64(t.BytesPerToken)/1e9)
	if x.Fit == estimator.Offload || len(x.Memory.Cards) > 1 {
		bandwidth += " on average"
	}
	steps := []Step{{fmt.Sprintf("Ceiling: %s ÷ %s a token", bandwidth, Download(t.BytesPerToken)), t.Ceiling}}
	texts := map[estimator.Cause]string{
		estimator.Bandwidth: "At the bandwidth really reached",
		estimator.Compute:   "After unpacking the weights",
		estimator.Attention: "After attention over " + Count(x.Workload.Cached+x.Workload.Prompt+(x.ThinkingTokens+x.Workload.Answer)/2) + " tokens",
		estimator.Overhead:  "After each layer's fixed costs",
		estimator.Transfer:  "After passing between devices",
	}
	for _, step := range t.Steps {
		if step.Cause == estimator.Drafting {
			text := fmt.Sprintf("With up to %d drafted tokens checked in each reading", x.Options.DraftMax)
			if step.Speed < steps[len(steps)-1].Speed {
				text += ", which loses here"
			}
			steps = append(steps, Step{text, step.Speed})
		} else if last := &steps[len(steps)-1]; step.Speed < 0.99*last.Speed || len(steps) == 1 {
			steps = append(steps, Step{texts[step.Cause], step.Speed})
		} else {
			last.Speed = step.Speed
		}
	}
	return steps
}
