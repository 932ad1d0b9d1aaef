package report

import (
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
)

// Pace is a generation speed in words, as it is rounded for display.
func Pace(v estimator.TokensPerSecond) string {
	switch {
	case v < 4.95:
		return "painful"
	case v < 9.95:
		return "slow"
	case v < 19.5:
		return "reading speed"
	case v < 29.5:
		return "comfortable"
	}
	return "fast"
}

// Fit is a fit in a word or two, for a column.
func Fit(fit estimator.Fit) string {
	return map[estimator.Fit]string{estimator.OnGPU: "GPU", estimator.Offload: "GPU+CPU", estimator.OnCPU: "CPU", estimator.NoFit: "No fit"}[fit]
}

// WorkloadTitle names a workload for people.
func WorkloadTitle(name string) string {
	if name == "coding" {
		return "Coding agent"
	}
	return capital(name)
}

// Purpose names a workload inside a sentence, after "for".
func Purpose(w estimator.Workload) string {
	if w.Name == "coding" {
		return "a coding agent"
	}
	return w.Name
}

func capital(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Verdict answers fit and speed in two short sentences, with the context beside them.
func Verdict(s *estimator.Summary) string {
	at := " at " + Context(s.Context) + " of context."
	if s.Fit == estimator.NoFit {
		return "Does not fit" + at
	}
	where := map[estimator.Fit]string{
		estimator.OnGPU: "Fits on the GPU", estimator.Offload: "Fits across the GPU and CPU", estimator.OnCPU: "Fits in RAM, on the CPU,",
	}[s.Fit]
	return where + at + " " + capital(judge(s)) + "."
}

// judge never praises the pace of what misses the work's goal.
func judge(s *estimator.Summary) string {
	switch {
	case s.TooShort:
		return "too short a context for this work"
	case s.FastEnough():
		return Pace(s.Decode)
	case s.NearlyFastEnough():
		return "a little slow for this work"
	}
	return "too slow for this work"
}

// Placement says what sits where or, if the model does not fit, what is lacking.
func Placement(x *estimator.Estimate) string {
	split, depth := x.Options.Split, x.Model.Depth()
	switch {
	case x.Fit == estimator.NoFit:
		return lack(x)
	case x.Fit == estimator.OnCPU:
		return "The CPU runs all of it from RAM."
	case x.Fit == estimator.OnGPU && x.Options.SplitMode == estimator.ByTensor:
		return fmt.Sprintf("Every layer is shared among %d cards, which work at once.", len(x.Memory.Cards))
	case x.Fit == estimator.OnGPU && len(x.Memory.Cards) > 1:
		return fmt.Sprintf("Its layers are spread over %d cards, which take turns.", len(x.Memory.Cards))
	case x.Fit == estimator.OnGPU:
		return "All its layers are on the GPU."
	case x.HostLayers == 0:
		return fmt.Sprintf("The experts of %d of its %d layers stay in RAM; the rest is on the GPU.", split.CPUExperts, depth)
	case split.CPUExperts > 0:
		return fmt.Sprintf("Its experts and %d of its %d layers stay in RAM.", x.HostLayers, depth)
	}
	return fmt.Sprintf("%d of its %d layers stay in RAM, where the CPU runs them.", x.HostLayers, depth)
}

// Room is all the memory that an estimate's machine can give a model.
func Room(x *estimator.Estimate) catalog.Bytes {
	if i := slices.IndexFunc(x.Machine.GPUs, catalog.GPU.Unified); i >= 0 && x.Memory.Unified {
		return x.Machine.GPUs[i].Memory.Value + x.Machine.RAM.Budget().Value
	}
	return x.Memory.GPU.Budget + x.Machine.RAM.Budget().Value
}

func lack(x *estimator.Estimate) string {
	gpu, host := x.Memory.GPU, x.Memory.Host
	all, room := gpu.Total()+host.Total(), Room(x)
	switch {
	case all > room:
		return fmt.Sprintf("It needs %s, and this machine can give %s.", Memory(all), Memory(room))
	case gpu.Fits() && host.Fits():
		return fmt.Sprintf("It needs %s, which leaves less to spare than this forecast may be off by. With the layers typed, it is forecast anyway.", Memory(all))
	case !gpu.Fits():
		return fmt.Sprintf("It needs %s on the GPU, which can give %s.", Memory(gpu.Total()), Memory(gpu.Budget))
	}
	return fmt.Sprintf("It needs %s of RAM, which can give %s.", Memory(host.Total()), Memory(host.Budget))
}

// Hardware sums up a machine in a line: "RTX 4070 12GB, Ryzen 7 7700, 32 GiB DDR5-6000".
func Hardware(m *catalog.Machine) string {
	ram, gpus := m.RAM.Size.Value, m.Accelerators()
	var parts []string
	if len(gpus) > 0 {
		parts = append(parts, gpuNames(gpus))
	}
	if len(gpus) == 0 || gpus[0].Name != m.CPU.Name {
		parts = append(parts, m.CPU.Name)
	}
	memory := "RAM"
	switch {
	case len(gpus) > 0 && gpus[0].Unified():
		ram, memory = ram+gpus[0].Memory.Value, "unified memory"
	case m.RAM.Speed.Origin != catalog.Assumed:
		memory = m.RAM.Label()
	case m.RAM.Type.Origin == catalog.Typed:
		memory = m.RAM.Type.Value
	}
	parts = append(parts, Capacity(ram)+" "+memory)
	if len(gpus) == 0 {
		parts = append(parts, "no GPU")
	}
	return text.Printable(strings.Join(parts, ", "))
}

func gpuNames(gpus []catalog.GPU) string {
	var order []string
	counts := map[string]int{}
	for _, gpu := range gpus {
		counts[gpu.Name]++
		if counts[gpu.Name] == 1 {
			order = append(order, gpu.Name)
		}
	}
	for i, name := range order {
		if counts[name] > 1 {
			order[i] = fmt.Sprintf("%dx %s", counts[name], name)
		}
	}
	return strings.Join(order, " + ")
}

// Title is a model with its quantization.
func Title(s *estimator.Summary) string { return text.Printable(s.Model.Name) + " " + s.Quant.Name }

// Runtime names the runtime with its backend: "llama.cpp (CUDA)".
func Runtime(o estimator.Options) string {
	runtime := o.Runtime.Facts()
	backend := map[catalog.Backend]string{
		catalog.CUDA: "CUDA", catalog.Metal: "Metal", catalog.ROCm: "ROCm", catalog.Vulkan: "Vulkan", catalog.SYCL: "SYCL", catalog.CPUOnly: "CPU",
	}[o.Backend]
	if backend == "" || runtime.Backend != "" {
		return runtime.Title
	}
	return runtime.Title + " (" + backend + ")"
}

// Label is what must travel with every number: model, quantization, context,
// hardware and runtime.
func Label(x *estimator.Estimate) string {
	label := fmt.Sprintf("%s, %s context, on %s, with %s", Title(&x.Summary), Context(x.Context), Hardware(&x.Machine), Runtime(x.Options))
	if x.Timing != nil && x.Timing.TestDriven {
		return label + ", test-driven"
	}
	if x.Timing != nil && x.Timing.Calibrated {
		label += ", calibrated"
	}
	return label
}

// Warnings lists what may go wrong with an estimate, and with the reading of its machine.
func Warnings(x *estimator.Estimate) []string { return slices.Concat(x.Warnings, x.Machine.Warnings) }

// Turn describes a workload's lengths.
func Turn(w estimator.Workload) string {
	turn := fmt.Sprintf("a prompt of %s tokens", Count(w.Prompt))
	if w.Cached > 0 {
		turn += fmt.Sprintf(" after %s cached", Count(w.Cached))
	}
	return turn + fmt.Sprintf(", and an answer of %s", Count(w.Answer))
}

// About describes a model in a line: its size, abilities, date and licence.
func About(m *catalog.Model) string {
	total, active := m.Params()
	facts := []string{Params(total) + " weights"}
	if m.HasExperts() {
		facts[0] += ", " + Params(active) + " active (MoE)"
	}
	facts = append(facts, "up to "+Context(m.MaxContext)+" context")
	facts = append(facts, Abilities(m)...)
	for _, fact := range []string{m.Released, m.License} {
		if fact != "" {
			facts = append(facts, fact)
		}
	}
	return text.Printable(strings.Join(facts, " · "))
}

// Abilities lists what a model does beyond plain text.
func Abilities(m *catalog.Model) (words []string) {
	if m.Reasoning {
		words = append(words, "reasoning")
	}
	if m.Vision {
		words = append(words, "vision")
	}
	if m.Specialty != "" {
		words = append(words, "for "+m.Specialty)
	}
	if m.BaseModel != "" {
		words = append(words, "fine-tune")
	}
	return words
}

// QualityBasis says what a model's rating rests on.
func QualityBasis(s *estimator.Summary) string {
	quality := s.Model.Quality
	switch {
	case !quality.Known:
		return "No rating is known for this model."
	case s.Model.Traits.New:
		return "It is new, so this is inferred from its size and date, less what the quantization costs."
	case quality.Inferred:
		return "Inferred from its family, size and date, for want of benchmark results, less what the quantization costs."
	}
	basis := "Fitted from " + strings.Join(quality.Benchmarks, ", ") + ", less what the quantization costs."
	if s.ThinkingOff {
		basis += " Rated with thinking off."
	}
	return basis
}

// MixedThinking explains why a model's slower files may be rated below its smaller
// ones. It is empty where all of them think, or none.
func MixedThinking(files []*estimator.Estimate) string {
	var fastestOff estimator.TokensPerSecond
	someThink := false
	for _, x := range files {
		someThink = someThink || x.ThinkingTokens > 0
		if x.ThinkingOff {
			fastestOff = max(fastestOff, x.Decode)
		}
	}
	if !someThink || fastestOff == 0 {
		return ""
	}
	return fmt.Sprintf("At %s tok/s or less it would think for too long, so those files are rated with thinking off.", Speed(fastestOff))
}

// Calibrated explains the word, beside a forecast that has Timing.Calibrated.
const Calibrated = "The speeds are calibrated on this computer's own runs."
