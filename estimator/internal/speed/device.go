package speed

import (
	"math"
	"sync"

	"tokcast/catalog"
)

// Coefficients holds a value for each Term.
type Coefficients [TermCount]float64

// Device is a GPU or a CPU, as the formulas see it. Rates are for one second.
type Device struct {
	Class
	// Bandwidth is the peak, and Link that of the way from RAM.
	Bandwidth, Link float64
	Coefficients    Coefficients
	// Assumed says that the bandwidth or the compute is an assumption.
	Assumed bool
	// GuessedRAM says that it reads from RAM whose type or channels are an assumption.
	GuessedRAM bool
	// Guessed says that no measurement speaks for a CPU: the catalog lacks it, or there are several.
	Guessed bool

	// A CPU's clock and cores.
	clock                  catalog.MHz
	cores, efficiencyCores float64
	// excess is the share of its cores that run a second thread, and starved how many times fewer watts each has than it could use.
	excess, starved float64
	// timed says that its bandwidth is what its cores were measured to draw.
	timed bool
	// unitClocks is a GPU's units times its clock, and relativeComputePerWatt is its
	// compute for each watt, divided by what is usual in its generation.
	unitClocks, relativeComputePerWatt float64
	// The operations that it sustains: in generation, and in prefill as plain code
	// and in matrix kernels.
	vector, shader, matrix float64
	// waste is its extra time to read, as a share of the ideal.
	waste float64
	// The factors on its fixed costs, and on each kernel.
	fixedCostFactor  float64
	unpack, multiply byKernel
}

// NewGPU describes a GPU. An integrated one may take its bandwidth from the RAM.
func NewGPU(gpu catalog.GPU, ram catalog.RAM, backend catalog.Backend, runtime string) *Device {
	generation := catalog.GenerationNamed(gpu.Generation.Value)
	bandwidth := gpu.Bandwidth.Or(peakOf(ram))
	d := &Device{
		Class:                  Class{generation, backend, runtime, gpu.Kind},
		Bandwidth:              bandwidth.Value.BytesPerSecond(),
		Link:                   linkOf(gpu, ram).Or(bandwidth).Value.BytesPerSecond(),
		unitClocks:             float64(gpu.Compute.Value) * 1e12 / generation.FP32Ops,
		relativeComputePerWatt: relativeComputePerWatt(gpu),
		Assumed:                bandwidth.Origin == catalog.Assumed || gpu.Compute.Origin == catalog.Assumed,
		GuessedRAM:             gpu.Unified() && bandwidth.Origin == catalog.Assumed,
	}
	d.Tune(fittedFor(d.Class))
	return d
}

// fittedByClass spares a search of all hardware multiplying the same factors again.
var fittedByClass sync.Map

func fittedFor(class Class) Coefficients {
	c, found := fittedByClass.Load(class)
	if !found {
		c = Fitted().Coefficients(class)
		fittedByClass.Store(class, c)
	}
	return c.(Coefficients)
}

// linkOf holds a card's own link to the PCIe 3 of the boards that take such slow RAM.
func linkOf(gpu catalog.GPU, ram catalog.RAM) catalog.Figure[catalog.Bandwidth] {
	const fastestOfThatAge = 2933
	link := gpu.UsualLink()
	if link.Origin != catalog.Typed && link.Origin != catalog.Detected && ram.Speed.Value <= fastestOfThatAge {
		link.Value = min(link.Value, catalog.LinkBandwidth(3, 16))
	}
	return link
}

// peakOf prefers a measurement to a guess at the RAM's speed.
func peakOf(ram catalog.RAM) catalog.Figure[catalog.Bandwidth] {
	if peak := ram.Peak(); peak.Origin != catalog.Assumed && peak.Value >= ram.Reached.Value {
		return peak
	}
	return ram.Reached.Or(ram.Peak())
}

// remoteCore is assumed to be the worth of a core that reaches the model through another CPU.
const remoteCore = 0.5

// NewCPU describes a CPU that runs so many threads; 0 means one for each core.
func NewCPU(cpu catalog.CPU, ram catalog.RAM, threads int, runtime string) *Device {
	// With several sockets a model's pages lie with one CPU unless the runtime is told
	// otherwise (llama.cpp's README, "NUMA support"), so only that one's channels count.
	sockets, local := float64(max(cpu.Sockets, 1)), ram.Peak()
	local.Value /= catalog.Bandwidth(sockets)
	bandwidth := ram.Reached.Or(local)
	d := &Device{
		Class:     Class{Generation: catalog.GenerationNamed(cpu.Vector.Value), Backend: catalog.CPUOnly, Runtime: runtime},
		Bandwidth: bandwidth.Value.BytesPerSecond(),
		Assumed:   bandwidth.Origin == catalog.Assumed,
		Guessed:   cpu.Guessed() || sockets > 1,
		clock:     cpu.Clock.Value,
		cores:     float64(cpu.Cores.Value), efficiencyCores: float64(cpu.EfficiencyCores.Value),
	}
	d.GuessedRAM, d.timed = d.Assumed, ram.Reached.Known()
	if threads > 0 {
		d.excess = min(max(float64(threads)/(d.cores+d.efficiencyCores)-1, 0), 1)
		d.cores = min(d.cores, float64(threads))
		d.efficiencyCores = min(d.efficiencyCores, float64(threads)-d.cores)
	}
	d.Kind, d.starved = kindOf(cpu, d.cores/sockets, d.efficiencyCores/sockets)
	if own := float64(cpu.Cores.Value) / sockets; d.cores > own {
		d.cores = own + remoteCore*(d.cores-own)
	}
	d.Tune(fittedFor(d.Class))
	return d
}

// Tune gives the device its coefficients.
func (d *Device) Tune(coefficients Coefficients) {
	d.Coefficients, d.waste = coefficients, coefficients[ReadWaste]
	if d.GuessedRAM {
		d.waste += (1 + d.waste) * coefficients[GuessedRAM]
	}
	d.unpack, d.multiply = kernelCosts(&d.Coefficients)
	if d.Backend == catalog.CPUOnly {
		d.tuneCPU()
	} else {
		d.tuneGPU()
	}
}

func (d *Device) tuneGPU() {
	c, g := &d.Coefficients, d.Generation
	// A card that is short of power cannot hold its rated clock.
	generating := d.unitClocks * math.Pow(d.relativeComputePerWatt, -c[TokenThrottle]) / c[TokenPace]
	reading := d.unitClocks * math.Pow(d.relativeComputePerWatt, -c[PromptThrottle])
	d.vector, d.shader, d.matrix = generating*g.ShaderOps, reading*g.ShaderOps, reading*g.MatrixOps
	d.fixedCostFactor = c[TokenPace]
}

func (d *Device) tuneCPU() {
	c, all := &d.Coefficients, d.cores+d.efficiencyCores
	// Every step ends at a barrier, which takes longer with more threads, and at
	// which full cores wait for the slower ones.
	d.fixedCostFactor = (1 + c[ThreadWait]*all) * (1 + c[ThreadExcess]*d.excess)
	cores := d.cores + d.efficiencyCores*min(c[EfficiencyCore], 1)
	unitClocks := cores * float64(d.clock) * 1e6 * math.Pow(d.starved, -c[CoreThrottle])
	d.shader, d.matrix = unitClocks*d.Generation.ShaderOps, unitClocks*d.Generation.MatrixOps
	d.vector = d.shader
	if !d.timed {
		// A core has only so many reads in flight, so that a few cannot fill a wide bus.
		d.waste = overlap(1+d.waste, d.Bandwidth*c[CoreReadTime]/cores) - 1
	}
}
