package report

import (
	"fmt"
	"strings"

	"tokcast/estimator"
)

// Tuned explains each of the tuner's choices with its gain. The first figure of all is at the runtime's defaults.
func Tuned(x *estimator.Estimate) (lines []string) {
	for _, g := range x.Gains {
		lines = append(lines, capital(tunedSetting(g.Setting, x.Options))+": "+tunedGain(g, x.Workload)+".")
	}
	return lines
}

// Tuning names the tuner's choices, or is empty.
func Tuning(x *estimator.Estimate) string {
	var names []string
	for _, g := range x.Gains {
		names = append(names, tunedSetting(g.Setting, x.Options))
	}
	return strings.Join(names, " and ")
}

func tunedSetting(setting estimator.Setting, o estimator.Options) string {
	return map[estimator.Setting]string{
		estimator.TunedCache: "an 8-bit cache", estimator.TunedSplitMode: "a tensor split",
		estimator.TunedMicroBatch: "a micro-batch of " + Count(o.MicroBatch), estimator.TunedSpeculation: "MTP",
	}[setting]
}

func tunedGain(g estimator.Gain, w estimator.Workload) string {
	before, after := g.Before, g.After
	speeds := fmt.Sprintf("%s to %s tok/s", Speed(before.Decode), Speed(after.Decode))
	switch {
	case before.Fit == estimator.NoFit:
		return "it fits, where it otherwise would not"
	case g.Setting == estimator.TunedMicroBatch && w.Goal.FirstTurn > 0:
		return fmt.Sprintf("the first turn waits %s in place of %s", Time(after.FirstTurn), Time(before.FirstTurn))
	case g.Setting == estimator.TunedMicroBatch || after.Decode/before.Decode < estimator.TokensPerSecond(before.TTFT/after.TTFT):
		return fmt.Sprintf("the first token comes after %s in place of %s, and %s", Time(after.TTFT), Time(before.TTFT), speeds)
	case before.Fit != estimator.OnGPU && after.Fit == estimator.OnGPU:
		return "it fits on the GPU, and goes from " + speeds
	}
	return speeds
}
