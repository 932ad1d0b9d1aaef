package measure

import (
	"cmp"
	"context"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime"
)

// Told is what the user says of a run. All of it may be empty.
type Told struct {
	// Model names the model as for a forecast, in place of what the runtime tells.
	Model string
	// Settings give the hardware of another computer, the quantization, and how the
	// runtime was started. Their lengths and their runtime are not used.
	Settings settings.Settings
	// Here vouches that a pasted run is this computer's.
	Here bool
}

// Request is a run to time.
type Request struct {
	Server *runtime.Server
	Model  runtime.Model
	Trial  runtime.Trial
	Told
	// Planned, if it is not nil, is the forecast whose plan loaded the model, and Loaded what the runtime then told.
	Planned *estimator.Estimate
	Loaded  runtime.Setup
	// OnBattery is asked before and after the run. It may be nil.
	OnBattery func() bool
}

// WrongError is something that the user told, and that cannot be used.
type WrongError struct{ error }

func (e WrongError) Unwrap() error { return e.error }

// setting is what the user told, once it is read.
type setting struct {
	Told
	machine catalog.Machine
	options estimator.Options
	context int
}

func (b *Book) read(told Told) (setting, error) {
	s := told.Settings
	s.Workload, s.Cached, s.Prompt, s.Answer, s.Parallel, s.Runtime = "", "", "", "", "", ""
	e, err := s.Estimator(b.home)
	if err == nil && told.Model != "" {
		_, err = b.named(told.Model, told.Settings.Quant)
	}
	if err != nil {
		return setting{}, WrongError{err}
	}
	read := setting{Told: told, machine: e.Machine(), options: e.Options()}
	if e.Workload().FixedContext {
		read.context = e.Workload().Context
	}
	return read, nil
}

// newRun describes a result. Elsewhere says how it is known to be from another computer, if it is.
func (b *Book) newRun(result runtime.Result, s setting, elsewhere string) Run {
	r := Run{Result: result, Elsewhere: elsewhere}
	fill(&r.Setup, s.options, s.context)
	if !s.Settings.OnThisComputerUnchanged() {
		r.Elsewhere = cmp.Or(elsewhere, "its hardware was given as another computer's")
	}
	if elsewhere == "" || !s.Settings.OnThisComputerUnchanged() {
		r.Machine = &s.machine
	}
	r.Subject = b.identify(&r, s.Told)
	return r
}

// Measure times a model and keeps the run. After an error nothing is stored.
// Progress may be nil, and is called on the caller's goroutine.
func (b *Book) Measure(ctx context.Context, request Request, progress func(runtime.Progress)) (Entry, error) {
	if request.Planned != nil {
		request.Settings = request.Settings.Without(settings.OfFile | settings.OfRun)
	}
	s, err := b.read(request.Told)
	b.current()
	if err = cmp.Or(err, b.Problem()); err != nil {
		return Entry{}, err
	}
	onBattery := func() bool { return request.OnBattery != nil && request.OnBattery() }
	unplugged := onBattery()
	if request.Planned == nil {
		request.Trial.Context = cmp.Or(request.Trial.Context, s.context)
	}
	result, err := request.Server.Time(ctx, request.Model, request.Trial, progress)
	if err != nil {
		return Entry{}, err
	}
	elsewhere := ""
	if request.Server.Remote {
		elsewhere = "it ran at " + request.Server.Address + ", not on loopback"
	}
	r := b.newRun(result, s, elsewhere)
	if request.Planned != nil {
		r.follow(request.Planned, request.Loaded)
	}
	r.OnBattery = r.Elsewhere == "" && (unplugged || onBattery())
	if err := b.update(func(c *contents) (err error) {
		r, err = c.add(r)
		return err
	}); err != nil {
		return Entry{}, err
	}
	return b.Entry(r.ID)
}

// follow takes from a plan what the runtime did not tell.
func (r *Run) follow(x *estimator.Estimate, loaded runtime.Setup) {
	model := x.Model
	if model.Source == nil {
		model = cmp.Or(catalog.ModelWithID(model.ID), model)
	}
	r.Subject = newSubject(model, x.Quant.Name)
	if d := x.Download; d != nil && model.Source == nil && !d.HoldsProjector() && d.MTPLayers == 0 {
		r.Subject.FileSize = d.Size
	}
	s, planned := &r.Setup, x.Options
	s.GPULayers, s.GPUShare = cmp.Or(s.GPULayers, loaded.GPULayers), cmp.Or(s.GPUShare, loaded.GPUShare)
	s.CacheType, s.NoFlashAttention = cmp.Or(s.CacheType, loaded.CacheType), s.NoFlashAttention || loaded.NoFlashAttention
	if s.GPUShare != nil && planned.Split.CPUExperts == 0 {
		planned.Split = nil // the share tells it
	} else if s.GPULayers != nil {
		s.CPUExperts = planned.Split.CPUExperts
	}
	fill(s, planned, x.Context)
}
