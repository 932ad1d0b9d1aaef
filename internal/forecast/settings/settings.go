// Package settings is the one path from what a user types or picks to a
// forecast. The window and the terminal both take it, so they cannot disagree.
package settings

import (
	"cmp"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Settings holds values as they were typed. An empty one takes its default, and
// defaults give way to typed values.
type Settings struct {
	Machine, GPU, CPU, Threads                   string
	RAM, RAMType, RAMBus, RAMBandwidth           string
	Runtime, Backend, Quant, FileSize            string
	Workload, Context, Cached, Prompt            string
	Answer, Parallel, Thinking, Vision           string
	KVType, FlashAttn, UBatch, GPULayers, CPUMoE string
}

// Group is a set of settings that commands take or leave together.
type Group int

// The groups.
const (
	OfMachine Group = iota
	OfRun
	OfFile
)

// Field is a setting under its name on the command line.
type Field struct {
	Group       Group
	Name, Usage string
	Value       *string
}

// Fields lists the settings. A word in backquotes names the value in help texts.
func (s *Settings) Fields() []Field {
	return []Field{
		{OfMachine, "machine", "the base `machine`: this (default), typical, typical-laptop, a saved one or a catalog system", &s.Machine},
		{OfMachine, "gpu", "`GPUs` in place of its own: 4090, \"2x RTX 3090\", \"M4 Max 40-core\", none", &s.GPU},
		{OfMachine, "cpu", "a `CPU` in place of its own", &s.CPU},
		{OfMachine, "ram", "`size` of the RAM; 64GB means 64 GiB", &s.RAM},
		{OfMachine, "ram-type", "`type` and speed of the RAM, as in DDR5-6000", &s.RAMType},
		{OfMachine, "ram-bus", "width of the RAM's bus in `bits`; two channels are 128", &s.RAMBus},
		{OfMachine, "ram-bandwidth", "measured RAM bandwidth in `GB/s`", &s.RAMBandwidth},
		{OfFile, "quant", "`quantization` (default: the recommended one)", &s.Quant},
		{OfFile, "file-size", "`size` of the real file, as in 4.9GB or 4.58GiB", &s.FileSize},
		{OfRun, "workload", "`kind` of work: chat (default), documents, coding or writing", &s.Workload},
		{OfRun, "context", "`tokens` of context that all conversations share; 32k is 32,768", &s.Context},
		{OfRun, "cached", "`tokens` already in the prompt cache", &s.Cached},
		{OfRun, "prompt", "`tokens` of new prompt", &s.Prompt},
		{OfRun, "answer", "`tokens` of answer, any thinking included", &s.Answer},
		{OfRun, "parallel", "`number` of conversations at once (default 1)", &s.Parallel},
		{OfRun, "thinking", "`mode` of reasoning models: auto (think where it is fast enough), on or off", &s.Thinking},
		{OfRun, "vision", "load the vision projector: `on` or off (default)", &s.Vision},
		{OfRun, "runtime", "`program` that runs the model: llama.cpp (default), ollama or mlx", &s.Runtime},
		{OfRun, "backend", "`name`: cuda, metal, rocm, vulkan, sycl or cpu (default: the best)", &s.Backend},
		{OfRun, "threads", "`number` of CPU threads (default: one for each core)", &s.Threads},
		{OfRun, "kv-type", "`type` of the KV cache: f16 (default), q8_0 or q4_0", &s.KVType},
		{OfRun, "flash-attn", "flash attention: `on` (default) or off", &s.FlashAttn},
		{OfRun, "ubatch", "`tokens` in a micro-batch (default 512)", &s.UBatch},
		{OfRun, "gpu-layers", "`number` of layers on the GPU, or all (default: the fastest that fits)", &s.GPULayers},
		{OfRun, "cpu-moe", "`number` of layers whose experts stay in RAM, or all", &s.CPUMoE},
	}
}

// trimmed drops the spaces around every value.
func (s Settings) trimmed() Settings {
	for _, field := range s.Fields() {
		*field.Value = strings.TrimSpace(*field.Value)
	}
	return s
}

// Home is what belongs to the user, as opposed to the catalog.
type Home struct {
	// This reads this computer. It is called only where that is the base machine.
	This func() catalog.Machine
	// Saved lists the saved machines. It may be nil.
	Saved func() []catalog.Machine
	// Model finds an added model or reads a file, and gives nil where the name is
	// neither. It may be nil.
	Model func(name string) (*catalog.Model, error)
	// Calibration comes from the runs on this computer. It may be nil, or give nil.
	Calibration func() *estimator.Calibration
}

// SameName reports whether two names of machines differ only in case and spacing.
func SameName(a, b string) bool {
	return strings.EqualFold(strings.Join(strings.Fields(a), ""), strings.Join(strings.Fields(b), ""))
}

// IsThis reports whether a machine's name stands for this computer.
func IsThis(name string) bool { return SameName(name, "") || SameName(name, "this") }

// OnThisComputer reports whether the forecasts are for this computer with its
// own parts, so that what is free on it now bears on them.
func (s Settings) OnThisComputer() bool {
	s = s.trimmed()
	return IsThis(s.Machine) && s.GPU == "" && s.CPU == "" && s.RAM == ""
}

// OnThisComputerUnchanged reports whether the forecasts are for this
// computer with nothing replaced, so that its runs bear on them.
func (s Settings) OnThisComputerUnchanged() bool {
	return s.OnThisComputer() && strings.TrimSpace(s.RAMType+s.RAMBus+s.RAMBandwidth) == ""
}

// Estimator prepares the forecasts that the settings ask for.
func (s Settings) Estimator(home Home) (*estimator.Estimator, error) {
	s = s.trimmed()
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	workload, err := s.workload(options.Parallel)
	if err != nil {
		return nil, err
	}
	machine, err := s.Hardware(home)
	if err != nil {
		return nil, err
	}
	if home.Calibration != nil && s.OnThisComputerUnchanged() {
		options.Calibration = home.Calibration()
	}
	return estimator.New(machine, workload, options)
}

// Estimate forecasts the model of that name. It returns the estimator too, for
// asking what else the machine could do.
func (s Settings) Estimate(home Home, name string) (*estimator.Estimate, *estimator.Estimator, error) {
	s = s.trimmed()
	model, tagged, err := home.FindModel(name)
	if err != nil {
		return nil, nil, err
	}
	s.Quant = cmp.Or(s.Quant, tagged)
	quant, err := s.quant(model)
	if err != nil {
		return nil, nil, err
	}
	e, err := s.Estimator(home)
	if err != nil {
		return nil, nil, err
	}
	if quant != nil && s.Runtime != "" && quant.Format != catalog.GGUF && !s.RuntimeFacts().Loads(quant) {
		own := quant.Format.Runtime()
		return nil, nil, wrong("quant", s.Quant, "is for "+own.Title+"; use the runtime "+string(own.ID)+", or a "+s.RuntimeFacts().Format.Title()+" quantization")
	}
	if err := checkFileSize(model, e.Options().FileSize, s.FileSize); err != nil {
		return nil, nil, err
	}
	x, err := e.Estimate(model, quant)
	return x, e, err
}
