package speed

import (
	"math"

	"tokcast/catalog"
)

// The ways in which one device can differ from its class. Each knob is the log of a factor on time.
const (
	pace        = iota // everything
	reading            // bandwidth
	arithmetic         // all that is not reading or fixed
	unpacking          // arithmetic in generation
	multiplying        // and in prefill
	attending
	attendingPrompt
	launching // the fixed cost of a layer
	sampling  // and of a token
	routing   // experts
	routingPrompt
	recurring
	recurringPrompt
	linking
	unpackingKernel
	multiplyingKernel = unpackingKernel + int(kernelCount)
	knobCount         = multiplyingKernel + int(kernelCount)
)

// knobSpreads gives how far each knob usually lies from zero, as a standard deviation. The
// proportions are judgements; cross-validation chose the scale.
func (d *Device) knobSpreads() (spreads [knobCount]float64) {
	spreads = [knobCount]float64{
		pace: 0.05, reading: 0.05, arithmetic: 0.08, unpacking: 0.12, multiplying: 0.12, attending: 0.25, attendingPrompt: 0.25,
		launching: 0.2, sampling: 0.4, routing: 0.12, routingPrompt: 0.15, recurring: 0.5, recurringPrompt: 0.4, linking: 0.2,
	}
	for k := unpackingKernel; k < knobCount; k++ {
		spreads[k] = 0.09
	}
	if d.Assumed {
		spreads[reading] *= 2
	}
	if d.Backend == catalog.CPUOnly { // whose kernels vary with the build
		for k := range spreads {
			spreads[k] *= 1.5
		}
	}
	return spreads
}

// bestReach is the share of its peak bandwidth that no device passes.
const bestReach = 0.97

// turned is a copy of the device with its knobs set.
func (d *Device) turned(knobs []float64) *Device {
	t := *d
	c := &t.Coefficients
	scale := func(log float64, figures ...*float64) {
		for i := 0; log != 0 && i < len(figures); i++ {
			*figures[i] *= math.Exp(log)
		}
	}
	all, computing := knobs[pace], knobs[pace]+knobs[arithmetic]
	t.setReading(math.Exp(all+knobs[reading]), math.Exp(knobs[routing]))
	scale(-computing-knobs[unpacking], &t.vector)
	scale(-computing-knobs[multiplying], &t.shader, &t.matrix)
	scale(knobs[attending], &c[AttendOps], &c[AttendPlainOps])
	scale(knobs[attendingPrompt], &c[ProductOps], &c[SoftmaxOps], &c[ScorePasses])
	scale(all+knobs[launching], &t.fixedCostFactor, &c[CrossingTime], &c[HopTime])
	scale(all+knobs[sampling], &c[TokenTime])
	scale(knobs[routing], &c[RoutingTime])
	scale(knobs[routingPrompt], &c[ExpertOps], &c[ExpertTileTokens])
	scale(knobs[recurring], &c[StatePasses], &c[StateLayerTime], &c[ScanLayerTime])
	scale(knobs[recurringPrompt], &c[StateOps], &c[ScanOps])
	scale(-knobs[linking], &t.Link)
	for k := range int(kernelCount) {
		scale(knobs[unpackingKernel+k], &t.unpack[k])
		scale(knobs[multiplyingKernel+k], &t.multiply[k])
	}
	return &t
}

// setReading passes the peak only where that was a guess, which the runs then overrule.
func (d *Device) setReading(factor, expertFactor float64) {
	c := &d.Coefficients
	dense, least := (1+d.waste)*factor, min(1/bestReach, 1+d.waste)
	experts := (1 + d.waste + c[ExpertWaste]) * factor * expertFactor
	if dense < least && d.Assumed {
		d.Bandwidth, experts = d.Bandwidth*least/dense, experts*least/dense
	}
	dense = max(dense, least)
	d.waste, c[ExpertWaste] = dense-1, max(experts, least)-dense
}

// class is equal for the devices that share their knobs.
func (d *Device) class() Class { return Class{Generation: d.Generation, Backend: d.Backend} }
