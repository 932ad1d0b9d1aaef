package testdrive

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/measure"
	"tokcast/internal/feature/run"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime"
)

// model times a model's output table, its layers on each side of a split, and its attention at depth.
// Each part is scaled up by itself, so that no difference of two like times multiplies their noise.
func (d *drive) model(ctx context.Context, e *estimator.Estimator, model *catalog.Model, quant *catalog.Quant) ([]measure.Run, error) {
	x, err := e.Estimate(model, quant)
	switch {
	case err != nil:
		return nil, err
	case x.Quant.Format != catalog.GGUF:
		return nil, runtime.Refusal("a test drive writes GGUF files, and " + x.Quant.Name + " is none")
	case x.Timing == nil:
		return nil, runtime.Refusal(report.Title(&x.Summary) + " does not fit. " + report.Placement(x) + " To time it anyway, give --gpu-layers")
	}
	d.plain, err = d.plain.With(func(o *estimator.Options) { o.CacheType, o.MicroBatch = x.Options.CacheType, x.Options.MicroBatch })
	if err != nil {
		return nil, err
	}
	sides, doubts := sidesOf(x), doubts{}
	d.planned = 2 + len(sides)
	output := synthetic.Slice(synthetic.OutputOf(model), x.Quant, synthetic.Cut{Most: d.most, Vocabulary: true, Encoding: synthetic.OutputEncoding(model, x.Quant)})
	if err := d.time(ctx, trial{"the output table", output, x.Quant, sides[0], []lengths{{seconds: 3}}}); err != nil {
		return nil, err
	}
	for _, side := range sides {
		if err := d.layers(ctx, x, side, &doubts); err != nil {
			return nil, err
		}
	}
	if err := d.attention(ctx, x, sides, &doubts); err != nil {
		return nil, err
	}
	whole, err := d.whole(x, &doubts)
	if err != nil {
		return nil, err
	}
	counted := whole
	counted.OnBattery = false
	return []measure.Run{whole}, d.after(e, x, []measure.Run{counted})
}

// sidesOf gives the placements that a forecast's layers have, that of its output table first.
func sidesOf(x *estimator.Estimate) []*estimator.Split {
	if x.Fit == estimator.OnCPU || x.Options.Split.GPULayers == 0 {
		return []*estimator.Split{nil}
	}
	sides := []*estimator.Split{{GPULayers: estimator.AllLayers}}
	experts := x.Options.Split.CPUExperts > 0
	if experts && x.Runtime.FitMargin == 0 {
		sides = append(sides, &estimator.Split{GPULayers: estimator.AllLayers, CPUExperts: estimator.AllLayers})
	}
	// A runtime that places experts by itself would keep all of a small file's on the GPU.
	if x.HostLayers > 0 || (experts && x.Runtime.FitMargin > 0) {
		sides = append(sides, &estimator.Split{GPULayers: 1})
	}
	return sides
}

// layers falls back on a plainer design where the runtime lacks the model's.
func (d *drive) layers(ctx context.Context, x *estimator.Estimate, side *estimator.Split, doubts *doubts) (err error) {
	for _, like := range synthetic.Likenesses(x.Model) {
		slice := synthetic.Slice(like.Model, x.Quant, synthetic.Cut{Read: d.read, Most: d.most})
		prompt := min(x.Workload.Prompt, x.Options.MicroBatch)
		err = d.time(ctx, trial{"its layers", slice, x.Quant, side, []lengths{{prompt: prompt, seconds: 24}}})
		if !lacksDesign(err) {
			doubts.standIn = doubts.standIn || like.StandIn
			doubts.fewerExperts = slices.ContainsFunc(like.Layers, func(l catalog.Layer) bool { return l.Experts() > slice.Layers[0].Experts() })
			break
		}
	}
	return err
}

func lacksDesign(err error) bool {
	return run.IsFault(err, runtime.TooOld) || run.IsFault(err, runtime.Broken)
}

// attention is timed on each side that holds a cache, unless the work is too short for it to count.
func (d *drive) attention(ctx context.Context, x *estimator.Estimate, sides []*estimator.Split, doubts *doubts) error {
	const shallow = 600
	depth, wanted := x.Workload.Cached+x.Workload.Prompt+x.ThinkingTokens/2+x.Workload.Answer/2, []lengths{{seconds: 1}}
	if depth > shallow {
		wanted = append(wanted, lengths{prompt: depth, seconds: 12, deep: true})
	}
	for i, side := range sides {
		if i > 0 && (x.HostLayers == 0 || side.CPUExperts > 0) {
			continue
		}
		layers := 4
		if i == 0 && side != nil {
			layers = 16
		}
		quant := catalog.GGUF.Usual()
		slice := synthetic.Slice(synthetic.AttentionOf(x.Model, layers), quant, synthetic.Cut{Read: d.most, Most: d.most})
		err := d.time(ctx, trial{"its attention", slice, quant, side, wanted})
		if err != nil && !lacksDesign(err) {
			return err
		}
		if reached := d.Slices[len(d.Slices)-1].Timing.Prompt; depth > shallow && reached < depth*3/4 {
			doubts.depth, doubts.reached = depth, reached
		}
	}
	return nil
}

// doubts are what widens the range of a model's test drive.
type doubts struct {
	standIn, fewerExperts bool
	// reached is the longest prompt that was timed, where that falls short of depth.
	depth, reached int
}

// whole is the run that the model would give.
func (d *drive) whole(x *estimator.Estimate, doubts *doubts) (measure.Run, error) {
	r := d.describe(x, runtime.Setup{}, estimator.TestDrive)
	w := x.Workload
	r.Timing = runtime.Timing{Cached: w.Cached, Prompt: w.Prompt, Answer: min(x.ThinkingTokens+w.Answer, x.Context-w.Cached-w.Prompt)}
	calibration, err := d.calibration(d.Slices)
	if err != nil {
		return r, err
	}
	y, err := r.Estimate(calibration)
	if err != nil || y.Timing == nil {
		return r, errors.Join(errors.New("the whole model cannot be worked out from its slices"), err)
	}
	r.Timing.Prefill, r.Timing.Decode, r.Timing.TTFT = y.Prefill, y.Decode, y.TTFT
	r.Margins, err = d.margins(x, doubts)
	return r, err
}

// margins start from the errors that docs/accuracy.md gives for whole models on a CPU. What the other doubts add is assumed.
func (d *drive) margins(x *estimator.Estimate, doubts *doubts) (estimator.Margins, error) {
	m := estimator.Margins{Prefill: 0.19, Decode: 0.14}
	widen := func(applies bool, by float64, note string) {
		if applies {
			m.Prefill, m.Decode, d.Notes = math.Hypot(m.Prefill, by), math.Hypot(m.Decode, by), append(d.Notes, note+" The range is wider for that.")
		}
	}
	var noise estimator.Margins
	for _, r := range d.Slices[1 : d.planned-1] { // the layers, which take most of the time
		noise = estimator.Margins{Prefill: max(noise.Prefill, r.Margins.Prefill), Decode: max(noise.Decode, r.Margins.Decode)}
	}
	m = estimator.Margins{Prefill: math.Hypot(m.Prefill, noise.Prefill), Decode: math.Hypot(m.Decode, noise.Decode)}
	widen(doubts.standIn, 0.15, "Tokcast or the runtime lacks this model's design, so a stand-in with tensors of the same sizes was timed.")
	widen(doubts.fewerExperts, 0.08, "The slice had room for only some of the experts.")
	widen(doubts.depth > 0, 0.12, fmt.Sprintf("It was timed with up to %s tokens of context, of the %s that this work has.", report.Count(doubts.reached), report.Count(doubts.depth)))
	widen(x.Fit != estimator.OnCPU, 0.12, "Test drives have never been checked on a GPU.")
	widen(d.onBattery, 0.25, "This computer is on battery, so later forecasts do not follow this result.")
	lost, err := d.disturbance(max(noise.Prefill, noise.Decode))
	widen(lost > 0, lost, "Other programs were busy.")
	return m, err
}

// disturbance is the log of the factor by which other programs may have slowed the slices, or a refusal.
func (d *drive) disturbance(noise float64) (float64, error) {
	const quiet, crowded, unsettled = 0.15, 0.45, 0.2
	switch busy := catalog.Median(d.busy, func(share float64) float64 { return share }); {
	case busy > crowded:
		return 0, errBusy
	case noise > unsettled:
		return 0, runtime.Refusal("the times did not settle, so nothing was kept. Close other programs, and try again")
	case busy > quiet:
		return -2 * math.Log(1-busy), nil // threads that wait for each other lose more than their share
	}
	return 0, nil
}

var errBusy = runtime.Refusal("other programs keep this computer busy, so its times would be wrong. Close them, and try again")
