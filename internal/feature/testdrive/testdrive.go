// Package testdrive times a model before its download. It writes a few slices with the model's
// shapes and random weights, runs them on the user's own runtime, and lets them calibrate the forecast.
package testdrive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/host"
	"tokcast/internal/feature/measure"
	"tokcast/internal/feature/run"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// Result is what a test drive found.
type Result struct {
	Runtime catalog.Runtime
	// Title names the runtime with its version.
	Title string
	Took  time.Duration
	// Disk is the most that its files took at once.
	Disk   catalog.Bytes
	Slices []measure.Run
	// Forecast is from before, and Estimate from after. For the whole list they are the top pick's, or nil.
	Forecast, Estimate *estimator.Estimate
	Notes              []string
}

// drive is a test drive under way.
type drive struct {
	Result
	env run.Env
	on  *runtime.Installation
	// plain has the runtime's settings, and no calibration.
	plain    *estimator.Estimator
	folder   *guard.Ward
	progress func(runtime.Progress)
	// done and planned count the slices.
	done, planned int
	// most is the largest file, and read how much a token should read of one.
	most, read catalog.Bytes
	// busy has the share of the CPUs that others took before each slice.
	busy      []float64
	onBattery bool
}

// Drive times the request's model or, with none, the costs that every forecast rests on, and keeps the
// result in the book. However it ends, none of its files, models or processes remain. Progress may be nil.
func Drive(ctx context.Context, env run.Env, book *measure.Book, r run.Request, progress func(runtime.Progress)) (*Result, error) {
	start := time.Now()
	d := &drive{env: env, progress: progress}
	e, err := d.prepare(ctx, r, book.Home().This())
	if err != nil {
		return nil, err
	}
	if d.folder, err = env.Yard.Start(guard.Task{}); err != nil {
		return nil, err
	}
	defer d.folder.Stop()
	var kept []measure.Run
	if r.Model != nil {
		kept, err = d.model(ctx, e, r.Model, r.Quant)
	} else {
		kept, err = d.survey(ctx, e, r.Models)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	d.Took = time.Since(start)
	return &d.Result, book.KeepDrive(kept)
}

// Possible reports whether one of the runtimes can be test-driven.
func Possible(found []runtime.Installation) bool { return slices.ContainsFunc(found, takesSlices) }

func takesSlices(in runtime.Installation) bool { return in.Runtime.TakesSlices(&in) }

// ErrElsewhere marks a request for another computer.
var ErrElsewhere = errors.New("a test drive times this computer, so it takes no other hardware or server")

// prepare finds the runtime and the room, and gives the estimator for that runtime.
func (d *drive) prepare(ctx context.Context, r run.Request, this catalog.Machine) (*estimator.Estimator, error) {
	found, err := d.env.Find(ctx, r.Address)
	if err != nil {
		return nil, err
	}
	machine, wanted := r.Estimator.Machine(), r.Estimator.Options().Runtime
	if r.Settings.AnyRuntime() {
		wanted = ""
	}
	d.on = d.env.Choose(ctx, slices.DeleteFunc(found, func(in runtime.Installation) bool { return !takesSlices(in) }), wanted, &machine)
	switch {
	case d.on == nil:
		return nil, runtime.Refusal("a test drive needs Ollama, or llama.cpp's llama-server on the PATH. Install one, and name no other runtime")
	case machine.CPU.Name != this.CPU.Name || (d.on.Server != nil && d.on.Server.Remote),
		slices.ContainsFunc(machine.Accelerators(), func(gpu catalog.GPU) bool {
			return !slices.ContainsFunc(this.GPUs, func(own catalog.GPU) bool { return own.Name == gpu.Name })
		}):
		return nil, ErrElsewhere
	}
	e, notes, err := run.Adapt(r.Estimator, d.on)
	if err != nil {
		return nil, err
	}
	d.Runtime, d.Title, d.Notes = d.on.Runtime.ID(), d.on.Title(), notes
	d.plain, err = e.With(func(o *estimator.Options) { o.Calibration = nil })
	return e, cmp.Or(err, d.findRoom(ctx, &machine))
}

// The sizes of a slice. A token should read far more than any cache holds, and a runtime
// may make two copies of a file, which then stay under 4 GB.
const usualRead, leastRead, mostFile, leastFile catalog.Bytes = 600e6, 120e6, 1250e6, 300e6

func (d *drive) findRoom(ctx context.Context, m *catalog.Machine) error {
	const copies, spareDisk = 3, catalog.GB / 2
	d.most, d.read = mostFile, usualRead
	folders := []string{d.env.Yard.Dir}
	if d.on.Program == "" {
		folders = append(folders, d.on.Runtime.Downloads(d.env.Computer))
	}
	for _, folder := range folders {
		if free := host.FreeDisk(folder); free.Known() {
			d.most = min(d.most, (free.Value-spareDisk)/copies)
		}
	}
	if d.most < leastFile {
		return runtime.Refusal(fmt.Sprintf("a test drive needs %s of free disk. Free some, and try again", report.Download(copies*leastFile+spareDisk)))
	}
	if d.env.Now == nil {
		return nil
	}
	now := d.env.Now(ctx)
	d.onBattery = now.OnBattery.Value
	const share = 0.3 // with its buffers, a slice stays under half
	for _, free := range append([]catalog.Figure[catalog.Bytes]{now.FreeRAM}, now.FreeGPU[:min(len(now.FreeGPU), len(m.Accelerators()), 1)]...) {
		if free.Known() {
			d.most = min(d.most, free.Value.Times(share))
		}
	}
	if d.most < leastFile {
		return runtime.Refusal("too little memory is free for a test drive. Close other programs, or unload any model that is loaded")
	}
	return nil
}

// calibration is what the slices alone say.
func (d *drive) calibration(runs []measure.Run) (*estimator.Calibration, error) {
	var all []estimator.Measurement
	for i := range runs {
		x, err := runs[i].Estimate(nil)
		if err != nil {
			return nil, err
		}
		all = append(all, runs[i].Measurement(x))
	}
	return estimator.Calibrate(all), nil
}

// after forecasts a file again, by the runs of this test drive.
func (d *drive) after(e *estimator.Estimator, x *estimator.Estimate, runs []measure.Run) error {
	calibration, err := d.calibration(runs)
	if err == nil {
		e, err = e.With(func(o *estimator.Options) { o.Calibration = calibration })
	}
	if err == nil {
		d.Forecast = x
		d.Estimate, err = e.Estimate(x.Model, x.Quant)
	}
	return err
}
