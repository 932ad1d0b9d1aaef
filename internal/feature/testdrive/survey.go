package testdrive

import (
	"cmp"
	"context"
	"math"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/measure"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime"
)

// cost is a slice that sets one of a computer's costs apart from the others.
type cost struct {
	name   string
	design synthetic.Design
	quant  string
	// encoding is that of all its matrices, and inRAM has it timed in RAM too, beside a GPU.
	encoding string
	inRAM    bool
}

var costs = []cost{
	{"4-bit K-quants", synthetic.Dense, "Q4_K_S", "Q4_K", true},
	{"6-bit K-quants", synthetic.Dense, "Q6_K", "Q6_K", false},
	{"5-bit K-quants", synthetic.Dense, "Q5_K_S", "Q5_K", false},
	{"3-bit K-quants", synthetic.Dense, "Q3_K_S", "Q3_K", false},
	{"8-bit blocks", synthetic.Dense, "Q8_0", "Q8_0", false},
	{"4-bit blocks", synthetic.Dense, "Q4_0", "Q4_0", false},
	{"5-bit blocks", synthetic.Dense, "Q5_0", "Q5_0", false},
	{"IQ4_XS", synthetic.Dense, "IQ4_XS", "IQ4_XS", false},
	{"MXFP4", synthetic.Dense, "Q4_0", "MXFP4", false},
	{"codebooks", synthetic.Dense, "IQ3_S", "IQ3_S", false},
	{"experts", synthetic.Routed, "Q4_K_S", "Q4_K", true},
	{"recurrent layers", synthetic.Recurrent, "Q4_K_S", "Q4_K", false},
	{"the fixed cost of a layer", synthetic.Thin, "Q4_K_S", "Q4_K", false},
}

// survey times the costs, and attention at depth, where the models would run.
func (d *drive) survey(ctx context.Context, e *estimator.Estimator, models []*catalog.Model) ([]measure.Run, error) {
	if d.onBattery {
		return nil, runtime.Refusal("this computer is on battery, which says little of its speed when it is plugged in. Plug it in, and try again")
	}
	trials := []func() trial{}
	var side *estimator.Split
	if x, err := e.Estimate(synthetic.Slice(synthetic.Typical(synthetic.Dense), catalog.GGUF.Usual(), synthetic.Cut{Read: d.read, Most: d.most}), nil); err == nil && x.Fit == estimator.OnGPU {
		side = &estimator.Split{GPULayers: estimator.AllLayers}
	} else {
		d.read /= 2 // a CPU would take too long
	}
	for _, c := range costs {
		trials = append(trials, func() trial { return d.trialOf(c, side) })
		if c.inRAM && side != nil {
			trials = append(trials, func() trial {
				return d.trialOf(cost{c.name + " in RAM", c.design, c.quant, c.encoding, true}, &estimator.Split{GPULayers: 1})
			})
		}
	}
	trials = append(trials, func() trial {
		quant := catalog.GGUF.Usual()
		slice := synthetic.Slice(synthetic.AttentionOf(synthetic.Typical(synthetic.Dense), 8), quant, synthetic.Cut{Read: d.most, Most: d.most})
		return trial{"attention", slice, quant, side, []lengths{{prompt: 8192, seconds: 8, deep: true}}}
	})
	trials = append(trials, func() trial {
		quant := catalog.GGUF.Usual()
		return trial{"the fixed cost of a token", synthetic.Slice(synthetic.Typical(synthetic.Thin), quant, synthetic.Cut{Most: d.most}), quant, side, []lengths{{seconds: 2}}}
	})
	d.planned = len(trials)
	for i, next := range trials {
		// A runtime that loads the first slice may still lack a later one's design or encoding.
		if err := d.time(ctx, next()); err != nil && (i == 0 || !lacksDesign(err)) {
			return nil, err
		}
	}
	return d.conclude(e, models)
}

func (d *drive) trialOf(c cost, side *estimator.Split) trial {
	quant, _ := catalog.FindQuant(c.quant) // a test times them all
	cut := synthetic.Cut{Read: max(d.read, leastRead), Most: min(d.most, 2*d.read), Encoding: c.encoding}
	return trial{c.name, synthetic.Slice(synthetic.Typical(c.design), quant, cut), quant, side, []lengths{{prompt: 512, seconds: 4.5}}}
}

func (d *drive) conclude(e *estimator.Estimator, models []*catalog.Model) ([]measure.Run, error) {
	lost, err := d.disturbance(catalog.Median(d.Slices, func(r measure.Run) float64 { return max(r.Margins.Prefill, r.Margins.Decode) }))
	if err != nil || lost > 0 {
		return nil, cmp.Or(err, error(errBusy))
	}
	// A slice stands less surely for other models than for its own.
	const least = 0.04
	for i := range d.Slices {
		m := &d.Slices[i].Margins
		m.Prefill, m.Decode = math.Hypot(m.Prefill, least), math.Hypot(m.Decode, least)
	}
	if best := e.Rank(models).Best; best != nil {
		x, err := e.Estimate(best.Model, best.Quant)
		if err == nil {
			err = d.after(e, x, d.Slices)
		}
		return d.Slices, err
	}
	return d.Slices, nil
}
