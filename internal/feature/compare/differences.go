package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// aspect is something that should be the same on every machine.
type aspect struct {
	name string
	of   func(Result) string
}

var aspects = []aspect{
	{"quantization", func(x Result) string { return x.Quant.Name }},
	{"context", func(x Result) string { return report.Context(x.Context) + " context" }},
	{"runtime", func(x Result) string { return x.Runtime.Title }},
}

// groups gathers the results that are alike in an aspect.
func (a aspect) groups(results []Result) (groups [][]Result) {
	for _, x := range results {
		if i := slices.IndexFunc(groups, func(g []Result) bool { return a.of(g[0]) == a.of(x) }); i >= 0 {
			groups[i] = append(groups[i], x)
		} else {
			groups = append(groups, []Result{x})
		}
	}
	return groups
}

// Title is the model with all that the machines share: "Qwen3 8B, Q4_K_M, 8K context, llama.cpp".
func (r *Round) Title() string {
	parts := []string{text.Printable(r.Model.Name)}
	for _, a := range aspects {
		if len(a.groups(r.Results)) == 1 {
			parts = append(parts, a.of(r.Results[0]))
		}
	}
	switch running := r.Running(); {
	case len(running) == 0:
	case running[0].ThinkingOff:
		parts = append(parts, "thinking off")
	case running[0].ThinkingTokens > 0:
		parts = append(parts, report.Count(running[0].ThinkingTokens)+" tokens of thinking")
	}
	return strings.Join(parts, ", ")
}

// differences is one sentence, or none where all are alike.
func (a aspect) differences(results []Result) []string {
	var parts []string
	for _, group := range a.groups(results) {
		parts = append(parts, a.of(group[0])+" on "+list(group, "and", name))
	}
	if len(parts) < 2 {
		return nil
	}
	return []string{fmt.Sprintf("The %s differs: %s.", a.name, strings.Join(parts, "; "))}
}

// Differences calls out whatever is not like with like.
func (r *Round) Differences() (sentences []string) {
	for _, a := range aspects {
		sentences = append(sentences, a.differences(r.Results)...)
	}
	tuning := aspect{"tuning", func(x Result) string { return cmp.Or(report.Tuning(x.Estimate), "the defaults") }}
	sentences = append(sentences, tuning.differences(r.Running())...)
	for _, x := range r.Running() {
		if x.Timing.Calibrated {
			sentences = append(sentences, x.On.Name+" is calibrated on its own runs; the others are not.")
		}
	}
	return sentences
}

// Notes explain what may surprise in the figures.
func (r *Round) Notes() (sentences []string) {
	if x := r.Results[0]; x.TooShort {
		sentences = append(sentences, fmt.Sprintf("The conversation is longer than the model's longest context, %s.", report.Context(x.Model.MaxContext)))
	}
	if r.thinkingOff {
		sentences = append(sentences, "Thinking is off on every machine, since it would keep the slowest waiting too long.")
	}
	for _, x := range r.Results {
		sentences = append(sentences, x.Runtime.TooOld(&x.Machine)...)
		if x.Fit == estimator.OnGPU || (x.Fit == estimator.OnCPU && len(x.Machine.Accelerators()) == 0) {
			continue
		}
		note := x.On.Name + ": " + report.Placement(x.Estimate)
		if x.Fit == estimator.OnCPU {
			note += " The GPU is not used."
		}
		if x.own.Fit != x.Fit && x.own.Fit != estimator.NoFit && x.own.File < x.File {
			note += fmt.Sprintf(" Alone it would run %s, at %s tok/s.", x.own.Quant.Name, report.Speed(x.own.Decode))
		}
		sentences = append(sentences, note)
	}
	return sentences
}

// MachineNotes lists what was assumed of each machine, and of its price and power.
func (c *Comparison) MachineNotes() (sentences []string) {
	for _, m := range c.Machines {
		about := fmt.Sprintf("%s: %s. Price: %s. Power: %s.", m.Name, m.Parts(), explained(m.Cost.Price), explained(m.Cost.Power))
		sentences = append(sentences, text.Printable(strings.Join(append([]string{about}, m.Hardware.Warnings...), " ")))
	}
	return sentences
}
