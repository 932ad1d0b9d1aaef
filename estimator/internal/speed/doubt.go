package speed

import (
	"math"

	"tokcast/catalog"
)

// Doubt names a reason for a forecast to miss.
type Doubt int

// The doubts about a run, then those about the evidence for it.
const (
	Always          Doubt = iota
	AssumedFigure         // the bandwidth or the compute is an assumption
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
	DoubtCount
)

// Doubts says how far each doubt applies, from 0 to 1.
type Doubts [DoubtCount]float64

// Spread sizes the doubts. One about a run is a log error that four measurements
// in five stay within; one about the evidence is a share by which all those grow.
type Spread [DoubtCount]float64

// Factor is what a forecast is divided and multiplied by for its 80% range.
// Independent errors add as squares.
func (s *Spread) Factor(doubts *Doubts) float64 {
	variance, growth := 0.0, 1.0
	for doubt := range ThinEvidence {
		variance += doubts[doubt] * s[doubt] * s[doubt]
	}
	for doubt := ThinEvidence; doubt < DoubtCount; doubt++ {
		growth += doubts[doubt] * s[doubt]
	}
	return math.Exp(growth * math.Sqrt(variance))
}

// Doubts weighs the reasons for which a cost of the run may be wrong.
func (t *Table) Doubts(r *Run, cost *Cost, batch int) (doubts Doubts) {
	total := cost.Total()
	host := cost.Host / total
	doubts[Always], doubts[OnCPU] = 1, host
	doubts[Depth], doubts[Overhead] = cost.Attention/total, cost.Fixed/total
	doubts[Experts] = oneIf(r.Graph.ExpertLayers > 0)
	doubts[Split] = oneIf(r.Cards > 1 || (r.Cards > 0 && r.usesHost()))
	doubts[Batch] = oneIf(batch > 1)
	t.doubtDevice(&doubts, r.CPU, host)
	for _, stage := range r.GPUs {
		t.doubtDevice(&doubts, stage.Device, stage.Share*(1-host))
	}
	return doubts
}

func (t *Table) doubtDevice(doubts *Doubts, d *Device, share float64) {
	const halving = 10 // so many runs halve a doubt
	measured := t.Runs[d.Build()]
	doubts[ThinEvidence] += share * halving / float64(halving+measured)
	doubts[ThinExperts] += share * doubts[Experts] * halving / float64(halving+t.ExpertRuns[d.Build()])
	doubts[NoEvidence] += share * oneIf(measured == 0)
	doubts[AssumedFigure] += share * oneIf(d.Assumed)
	doubts[PortableBackend] += share * oneIf(d.Backend == catalog.Vulkan || d.Backend == catalog.ROCm || d.Backend == catalog.SYCL)
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// guessedSpread is assumed of a CPU whose figures are its family's, or that has several
// sockets. It is no fitted doubt, since no measurement is of such a CPU.
const guessedSpread = 1.6

// widen adds to a range's factor the doubt about a guessed CPU, for its share of a cost.
func (r *Run) widen(factor float64, cost *Cost) float64 {
	if !r.CPU.Guessed {
		return factor
	}
	return math.Exp(math.Hypot(math.Log(factor), math.Log(guessedSpread)*cost.Host/cost.Total()))
}

// Margin is the factor of a probe's range, before any calibration.
func (t *Table) Margin(p *Probe) float64 {
	cost, spread := p.Cost(), &t.DecodeSpread
	if p.Tokens > 0 {
		spread = &t.PrefillSpread
	}
	doubts := t.Doubts(&p.Run, &cost, p.Batch)
	return p.Run.widen(spread.Factor(&doubts), &cost)
}
