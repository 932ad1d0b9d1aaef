// Package estimator forecasts how a model runs on a machine: its size, memory,
// placement, speed and waiting times. It also ranks models for a workload.
//
// It is arithmetic only, and does no I/O. docs/method.md gives the formulas.
package estimator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// Estimator forecasts for one machine, workload and set of options. It is safe
// for concurrent use. Models must not change once it has seen them.
type Estimator struct {
	machine  catalog.Machine
	workload Workload
	options  Options
	// cpu is calibrated, and plainCPU is not.
	cpu, plainCPU *speed.Device
	// engines has the chosen runtime, and then one for each other format that the machine can run.
	engines []*engine
	onApple bool
	// anyRuntime says that none was named, so that a pick may be for another engine.
	anyRuntime bool
}

// engine is a runtime on this machine.
type engine struct {
	*catalog.RuntimeFacts
	// pools are the sets of GPUs worth trying, the largest last.
	pools []*pool
	// tensorPools are the sets of like cards that can work at once.
	tensorPools []*pool
	correction  *speed.Correction
}

// New checks its arguments and prepares the devices.
func New(machine catalog.Machine, workload Workload, options Options) (*Estimator, error) {
	anyRuntime := options.Runtime == ""
	options.Runtime = cmp.Or(options.Runtime, catalog.DefaultRuntime())
	options.Parallel = cmp.Or(options.Parallel, 1)
	if err := cmp.Or(options.validate(), workload.validate(options.Parallel), validateMachine(&machine)); err != nil {
		return nil, err
	}
	e := &Estimator{machine: machine.Clone(), workload: workload, options: options, anyRuntime: anyRuntime}
	e.onApple = slices.ContainsFunc(machine.GPUs, func(g catalog.GPU) bool { return g.Vendor() == "Apple" })
	e.plainCPU = speed.NewCPU(machine.CPU, machine.RAM, options.Threads, options.Runtime.Facts().Coefficients)
	e.cpu = options.Calibration.correction(options.Runtime.Facts()).Adjust(e.plainCPU)
	if err := e.formEngines(); err != nil {
		return nil, err
	}
	if options.SplitMode == ByTensor && len(e.engines[0].tensorPools) == 0 {
		return nil, errors.New("a tensor split needs two or more like cards")
	}
	return e, nil
}

func validateMachine(m *catalog.Machine) error {
	if m.RAM.Size.Value <= 0 || m.RAM.Peak().Value <= 0 || m.CPU.Clock.Value <= 0 || m.CPU.Cores.Value+m.CPU.EfficiencyCores.Value <= 0 {
		return errors.New("the machine needs a size and speed for its RAM, and cores and a clock for its CPU")
	}
	for _, gpu := range m.Accelerators() {
		if gpu.Compute.Value <= 0 || (!gpu.Unified() && min(float64(gpu.Memory.Value), float64(gpu.Bandwidth.Value)) <= 0) {
			return fmt.Errorf("%s needs its memory, bandwidth and compute", gpu.Name)
		}
	}
	return nil
}

// room is the most that an engine can hold, in all its memories.
func (e *Estimator) room(engine *engine) catalog.Bytes {
	room := e.machine.RAM.Budget().Value
	if pools := engine.pools; len(pools) > 0 {
		room += pools[len(pools)-1].budget
	}
	return room
}

// Machine is the machine that the forecasts are for.
func (e *Estimator) Machine() catalog.Machine { return e.machine.Clone() }

// Workload is the work that the forecasts are for.
func (e *Estimator) Workload() Workload { return e.workload }

// Options are the runtime's settings, with the runtime and the conversations filled in. An Estimate's have the rest.
func (e *Estimator) Options() Options { return e.options }

// With is the estimator for the same machine and workload under other options.
func (e *Estimator) With(change func(*Options)) (*Estimator, error) {
	options := e.options
	change(&options)
	if options == e.options {
		return e, nil
	}
	if e.anyRuntime && options.Runtime == e.options.Runtime {
		options.Runtime = ""
	}
	return New(e.machine, e.workload, options)
}

// Runs reports whether the machine has a runtime for the quantization.
func (e *Estimator) Runs(quant *catalog.Quant) bool { return e.engineFor(quant) != nil }

// engineFor is the first engine that loads the quantization, or nil.
func (e *Estimator) engineFor(quant *catalog.Quant) *engine {
	for _, engine := range e.engines {
		if engine.Loads(quant) {
			return engine
		}
	}
	return nil
}

func (e *Estimator) engineOr(quant *catalog.Quant) *engine {
	return cmp.Or(e.engineFor(quant), e.engines[0])
}
