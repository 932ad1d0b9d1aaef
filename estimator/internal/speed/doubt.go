package speed

import (
	"fmt"
	"math"

	"tokcast/catalog"
)

// Doubt names a reason for a forecast to miss.
type Doubt int

// The doubts about a run, then those about the evidence for it.
const (
	Always          Doubt = iota
	AssumedFigure         // a card's bandwidth or compute is an assumption
	AssumedRAM            // the RAM's type or channels are
	LaptopPower           // a laptop's power limit is unknown
	RareFeature           // a term rests on few runs under this backend
	Wrapped               // the runtime chooses settings of its own
	PortableBackend       // Vulkan, ROCm and SYCL vary with their drivers
	Experts               // the model routes its tokens
	Depth                 // attention takes much of the time
	Overhead              // fixed costs do, which vary with the CPU and the build
	OnCPU                 // the CPU does
	Split                 // the model is on several devices
	Batch                 // several conversations share a step

	ThinEvidence // this generation was seldom measured under this backend
	NoEvidence   // or never
	ThinExperts  // or seldom with an expert model, and this is one
	// NewSize has no size itself. Where no device of this bandwidth and compute was measured, every doubt has another.
	NewSize
	DoubtCount
)

// Doubts says how far each doubt applies, from 0 to 1.
type Doubts [DoubtCount]float64

// Spread sizes the doubts. One about a run is a log error that four measurements
// in five stay within; one about the evidence is a share by which all those grow.
type Spread [2]Sizes

// Sizes has one for each doubt, where NewSize is 0 or where it is 1.
type Sizes [NewSize]float64

// Factor is what a forecast is divided and multiplied by for its 80% range.
// Independent errors add as squares.
func (spread *Spread) Factor(doubts *Doubts) float64 {
	s := &spread[int(doubts[NewSize])]
	variance, growth := 0.0, 1.0
	for doubt := range ThinEvidence {
		variance += doubts[doubt] * s[doubt] * s[doubt]
	}
	for doubt := ThinEvidence; doubt < NewSize; doubt++ {
		growth += doubts[doubt] * s[doubt]
	}
	return math.Exp(growth * math.Sqrt(variance))
}

// Doubts weighs the reasons for which a cost of the run may be wrong.
func (t *Table) Doubts(p *Probe, cost *Cost) (doubts Doubts) {
	r, batch := &p.Run, p.Batch
	total := cost.Total()
	host := cost.Host / total
	doubts[Always], doubts[OnCPU] = 1, host
	doubts[Depth], doubts[Overhead] = cost.Attention/total, cost.Fixed/total
	doubts[Experts] = oneIf(r.Graph.ExpertLayers > 0)
	doubts[Split] = oneIf(r.Cards > 1 || (r.Cards > 0 && r.usesHost()))
	doubts[Batch] = oneIf(batch > 1)
	for _, feature := range r.Features(batch) {
		doubts[RareFeature] = max(doubts[RareFeature], halving/float64(halving+t.Runs[feature]))
	}
	doubts[NewSize] = oneIf(t.Runs[p.Size()] == 0)
	doubts[Wrapped] = oneIf(r.lead().Runtime != "")
	t.doubtDevice(&doubts, r.CPU, host)
	for _, stage := range r.GPUs {
		t.doubtDevice(&doubts, stage.Device, stage.Share*(1-host))
	}
	return doubts
}

// Size groups the probes of one test on devices of one build and runtime, whose bandwidth and compute are within a quarter of each other.
func (p *Probe) Size() Scope {
	d := p.Run.lead()
	step := func(figure float64) float64 { return math.Round(math.Log(figure) / math.Log(1.25)) }
	compute := d.unitClocks + (d.cores+d.efficiencyCores)*float64(d.clock)
	return Scope(fmt.Sprintf("size %s %s %s %.0f %.0f %t", d.Generation.Name, d.Backend, d.Runtime, step(d.Bandwidth), step(compute), p.Tokens > 0))
}

// halving is so many runs as halve a doubt.
const halving = 10

// Features names the run's terms that many measurements lack, each under its backend.
func (r *Run) Features(batch int) (features []Scope) {
	add := func(applies bool, name string) {
		if applies {
			features = append(features, Scope("feature "+string(r.lead().Backend)+" "+name))
		}
	}
	dense, experts := &r.Weights.Dense, &r.Weights.Experts
	for _, k := range []Kernel{Float, BFloat, FP4, Table4, LowKQuant, Codebook} {
		add(4*(dense.Weights[k]+experts.Weights[k]) > dense.total()+experts.total(), kernelNames[k])
	}
	add(r.Graph.ScanLayers > 0, "mamba")
	add(r.Graph.StateLayers > 0, "deltanet")
	add(r.Graph.StateLayers+r.Graph.ScanLayers > 0 && batch > 1, "recurrent-batch")
	add(r.quantizedCache(), "quantized-cache")
	add(len(r.GPUs) > 0 && r.usesHost(), "offload")
	add(batch > 1, "batch")
	add(r.Tensor, "tensor")
	return features
}

func (t *Table) doubtDevice(doubts *Doubts, d *Device, share float64) {
	measured := t.Runs[d.Build()]
	doubts[ThinEvidence] += share * halving / float64(halving+measured)
	doubts[ThinExperts] += share * doubts[Experts] * halving / float64(halving+t.ExpertRuns[d.Build()])
	doubts[NoEvidence] += share * oneIf(measured == 0)
	doubts[AssumedFigure] += share * oneIf(d.Assumed && !d.GuessedRAM)
	doubts[AssumedRAM] += share * oneIf(d.GuessedRAM)
	doubts[LaptopPower] += share * oneIf(d.Kind == catalog.Laptop)
	doubts[PortableBackend] += share * oneIf(d.Backend == catalog.Vulkan || d.Backend == catalog.ROCm || d.Backend == catalog.SYCL)
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// These are assumed, since no measurement can be of such a device: a CPU whose figures are its family's or that has
// several sockets, and a GPU of a family that nobody measured under its backend. A Snapdragon's reached a third of its forecast.
const guessedSpread, unmeasuredSpread = 1.6, 3

func (t *Table) assumedSpread(r *Run, cost *Cost) float64 {
	host, lead := cost.Host/cost.Total(), r.lead()
	unmeasured := len(r.GPUs) > 0 && t.Runs[lead.Driver()] == 0
	return math.Hypot(oneIf(r.CPU.Guessed)*host*math.Log(guessedSpread), oneIf(unmeasured)*(1-host)*math.Log(unmeasuredSpread))
}

func (t *Table) spreadOf(p *Probe) *Spread {
	if p.Tokens > 0 {
		return &t.PrefillSpread
	}
	return &t.DecodeSpread
}

// Margin is the factor of a probe's range, before any calibration.
func (t *Table) Margin(p *Probe) float64 {
	cost := p.Cost()
	doubts := t.Doubts(p, &cost)
	return math.Exp(math.Hypot(math.Log(t.spreadOf(p).Factor(&doubts)), t.assumedSpread(&p.Run, &cost)))
}

// Gravest is the doubt whose end would narrow a range most, among those that one fact can end. It is Always where none counts.
func (t *Table) Gravest(p *Probe) Doubt {
	cost, spread := p.Cost(), t.spreadOf(p)
	doubts := t.Doubts(p, &cost)
	if t.assumedSpread(&p.Run, &cost) > math.Log(spread.Factor(&doubts)) {
		return NoEvidence
	}
	const noticeable = 0.99
	gravest, narrowest := Always, noticeable*spread.Factor(&doubts)
	for _, doubt := range []Doubt{AssumedFigure, AssumedRAM, LaptopPower, RareFeature, ThinEvidence, NoEvidence, NewSize} {
		others := doubts
		if others[doubt] = 0; spread.Factor(&others) < narrowest {
			gravest, narrowest = doubt, spread.Factor(&others)
		}
	}
	return gravest
}
