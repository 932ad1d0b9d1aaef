package testdrive

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"gonum.org/v1/gonum/stat"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/measure"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime"
)

// trial is one slice to time. With no split it runs on the CPU alone.
type trial struct {
	name    string
	slice   *catalog.Model
	quant   *catalog.Quant
	split   *estimator.Split
	lengths []lengths
}

// lengths is a prompt to time, as far as the seconds allow. With no prompt, only generation counts.
type lengths struct {
	prompt  int
	seconds float64
	// deep says that the time grows with the square of the prompt.
	deep bool
}

// A prompt of fewer tokens would go through other kernels.
const shortPrompt, shortAnswer, longAnswer = 48, 8, 256

// time writes a slice, loads it, adds its runs to the result, and removes it.
func (d *drive) time(ctx context.Context, t trial) error {
	dir := filepath.Join(d.folder.Dir, "slice")
	defer os.RemoveAll(dir)
	d.report("Writing", t, 0)
	t.slice.ID, t.slice.Name = synthetic.SliceName+": "+t.name, synthetic.SliceName+": "+t.name
	t.slice.Source.Path = filepath.Join(dir, "slice.gguf")
	x, err := d.plan(t)
	if err == nil {
		err = cmp.Or(d.watchOthers(ctx), os.MkdirAll(dir, 0o700))
	}
	if err == nil {
		err = synthetic.WriteRandom(ctx, t.slice.Source.Path, t.slice, synthetic.Options{Architecture: t.slice.Architecture, Quant: t.quant})
	}
	if err != nil {
		return err
	}
	d.report("Loading", t, 0.15)
	s := &runtime.Session{Launch: runtime.Launch{Estimate: x}, On: *d.on, Computer: d.env.Computer, Yard: d.env.Yard, Private: filepath.Join(dir, "models"), Patience: d.env.Patience}
	if err := s.Open(ctx); err != nil {
		return err
	}
	defer s.Close()
	d.Disk = max(d.Disk, t.slice.Source.Size)
	if x.Runtime.Imports {
		d.Disk = max(d.Disk, 2*t.slice.Source.Size)
	}
	t.slice.Source.Path = "" // the run outlives its file
	for _, l := range t.lengths {
		if err := d.timeLengths(ctx, s, t, l); err != nil {
			return err
		}
	}
	d.done++
	return nil
}

func (d *drive) report(doing string, t trial, share float64) {
	if d.progress != nil {
		d.progress(runtime.Progress{Stage: doing + " a slice for " + t.name, Fraction: min((float64(d.done)+share)/float64(d.planned), 1)})
	}
}

// watchOthers refuses early where the computer is crowded at the first three looks.
func (d *drive) watchOthers(ctx context.Context) error {
	const looks = 3
	for first := true; first || len(d.busy) < looks; first = false {
		busy := 0.0
		if d.env.Busy != nil {
			busy = d.env.Busy(ctx)
		}
		d.busy = append(d.busy, busy)
	}
	_, err := d.disturbance(0)
	return err
}

// plan has the settings of the user's forecasts, for one conversation.
func (d *drive) plan(t trial) (*estimator.Estimate, error) {
	const block = 256
	o, longest := d.plain.Options(), t.lengths[len(t.lengths)-1].prompt
	o.Parallel, o.Split, o.FileSize, o.Vision, o.Installed = 1, t.split, 0, false, nil
	o.Tune, o.Speculate, o.SplitMode = false, estimator.NoSpeculation, estimator.ByLayer
	if t.split == nil {
		o.Backend = catalog.CPUOnly
	}
	context := min(longest+2*longAnswer+block-1, mostContext) / block * block
	t.slice.MaxContext = max(t.slice.MaxContext, context)
	e, err := estimator.New(d.plain.Machine(), estimator.Workload{Name: "run", FixedContext: true, Context: context, Prompt: 1, Answer: 1}, o)
	if err != nil {
		return nil, err
	}
	return e.Estimate(t.slice, t.quant)
}

// mostContext keeps a slice's cache small.
const mostContext = 1 << 15

func (d *drive) describe(x *estimator.Estimate, loaded runtime.Setup, evidence estimator.Evidence) measure.Run {
	r := measure.Planned(x, d.on.Version, loaded)
	r.Setup.Speculative, r.Setup.Speculate, r.Setup.DraftMax = false, "", 0 // random weights accept no draft
	r.Evidence, r.Build, r.OnBattery = evidence, measure.BuildOf(d.on.Program), d.onBattery
	return r
}

func (d *drive) timeLengths(ctx context.Context, s *runtime.Session, t trial, l lengths) error {
	l.prompt = min(l.prompt, s.Context-2*longAnswer)
	laps, answer, err := l.run(ctx, s, func(share float64) { d.report("Timing", t, 0.3+0.7*share) })
	if err != nil {
		return s.Explain(err)
	}
	r := d.describe(s.Estimate, s.Loaded, estimator.Slice)
	r.Timing = runtime.Timing{Prompt: laps[0].Prompt, Answer: answer, Repeats: len(laps)}
	r.Timing.Decode, r.Margins.Decode = settle(laps, func(lap runtime.Lap) estimator.TokensPerSecond { return lap.Decode })
	if l.prompt > 0 {
		r.Timing.Prefill, r.Margins.Prefill = settle(laps, func(lap runtime.Lap) estimator.TokensPerSecond { return lap.Prefill })
	}
	x, err := r.Estimate(nil)
	switch {
	case err != nil:
		return err
	case t.split != nil && x.Options.Backend == catalog.CPUOnly, t.split != nil && x.Options.Split.GPULayers == 0 && t.split.GPULayers > 1:
		return runtime.Refusal(fmt.Sprintf("%s did not use the GPU. Update it or its driver, or give --backend cpu", d.Title))
	}
	if slower := float64(x.Decode / r.Timing.Decode); len(d.Slices) == 0 && slower > 2 {
		d.read = max(d.read.Times(2/slower), leastRead) // so that a slow build finishes in time too
	}
	d.Slices = append(d.Slices, r)
	return r.Timing.Check()
}

// run warms up, grows the prompt and the answer to fill their time, and repeats until the speeds have settled.
func (l lengths) run(ctx context.Context, s *runtime.Session, progress func(share float64)) (laps []runtime.Lap, answer int, err error) {
	const fewest, enough, most, settled = 3, 5, 15, 0.012
	start, prompt, answer, growing := time.Now(), min(max(l.prompt, shortAnswer), shortPrompt), shortAnswer/2, true
	for len(laps) < most {
		lap, err := s.Server.Lap(ctx, s.Name, synthetic.Text(prompt), answer)
		if err != nil {
			return nil, 0, err
		}
		if 2*lap.Prompt < prompt {
			return nil, 0, fmt.Errorf("it read %d of the prompt's %d tokens", lap.Prompt, prompt)
		}
		spent := time.Since(start).Seconds() / l.seconds
		progress(min(spent, 1))
		if growing {
			longer := l.grown(prompt, lap)
			if growing = answer < shortAnswer || longer > prompt*3/2; growing {
				prompt, answer = max(prompt, longer), min(max(int(l.seconds/15*float64(lap.Decode)), shortAnswer), longAnswer)
				continue
			}
		}
		laps = append(laps, lap)
		_, decode := settle(laps, func(lap runtime.Lap) estimator.TokensPerSecond { return lap.Decode })
		_, prefill := settle(laps, func(lap runtime.Lap) estimator.TokensPerSecond { return lap.Prefill })
		if (len(laps) >= fewest && spent > 1) || (len(laps) >= enough && max(decode, prefill) < settled) {
			break
		}
	}
	return laps, answer, nil
}

// grown is the prompt that takes a fifth of the time.
func (l lengths) grown(prompt int, lap runtime.Lap) int {
	times := l.seconds / 5 / (float64(lap.Prompt) / float64(lap.Prefill))
	if l.deep {
		times = math.Sqrt(times)
	}
	return min(int(float64(prompt)*times), l.prompt)
}

// settle gives the median of a speed, and the log of the factor of that median's 80% range.
func settle(laps []runtime.Lap, of func(runtime.Lap) estimator.TokensPerSecond) (estimator.TokensPerSecond, float64) {
	const toRange = 1.28 * 1.25 // a median varies by a quarter more than a mean
	logs := make([]float64, len(laps))
	for i, lap := range laps {
		logs[i] = math.Log(float64(of(lap)))
	}
	return catalog.Median(laps, of), toRange * stat.StdDev(logs, nil) / math.Sqrt(float64(len(laps)))
}
