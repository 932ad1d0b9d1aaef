package run

import (
	"context"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// Request is what to get running.
type Request struct {
	Settings  settings.Settings
	Estimator *estimator.Estimator
	// Model is nil for the top pick among Models, and Quant for the recommended one.
	Model  *catalog.Model
	Quant  *catalog.Quant
	Models []*catalog.Model
	// Address, unless it is empty, is the server to use.
	Address string
}

// Proposal is what will happen, for the user to agree to.
type Proposal struct {
	Request
	Estimate *estimator.Estimate
	// On is nil where the runtime is not here, and Install then says how to get it.
	On      *runtime.Installation
	Install runtime.Install
	// Fetches says that there is a download, and FreeDisk what the runtime's folder has for it.
	Fetches  bool
	FreeDisk catalog.Figure[catalog.Bytes]
	Notes    []string
	// Refusal says why it cannot go ahead. Instead, unless it is nil, would work.
	Refusal string
	Instead *Proposal

	env Env
	// asked is the runtime of the request's forecasts.
	asked catalog.Runtime
}

// Propose finds the runtime, and forecasts for it as it is. It may take seconds, and changes nothing.
func (env Env) Propose(ctx context.Context, r Request) (*Proposal, error) {
	found, err := env.Find(ctx, r.Address)
	if err != nil {
		return nil, err
	}
	machine, wanted := r.Estimator.Machine(), r.runtime()
	p := &Proposal{Request: r, On: env.Choose(ctx, found, wanted, &machine), env: env, asked: r.Estimator.Options().Runtime}
	switch {
	case p.On != nil:
		p.Estimator, p.Notes, err = Adapt(r.Estimator, p.On)
	case r.Address != "":
		err = runtime.Refusal(fmt.Sprintf("the server at that address is %s, not %s", found[0].Title(), wanted.Facts().Title))
	default:
		if wanted == "" {
			wanted = runtimes.Best(nil, &machine)
		}
		p.Install = runtimes.Of(wanted).Install(env.Computer.OS)
		p.Estimator, err = r.Estimator.With(func(o *estimator.Options) { o.Runtime = wanted })
	}
	if err == nil {
		err = p.forecast()
	}
	if err != nil {
		return nil, err
	}
	p.check(ctx)
	return p, nil
}

// runtime is the one that was named, or that the file's format needs, or else "".
func (r *Request) runtime() catalog.Runtime {
	chosen := r.Estimator.Options().Runtime.Facts()
	switch q := r.Quant; {
	case q != nil && !chosen.Loads(q) && q.Format != chosen.Hosts:
		return q.Format.Runtime().ID
	case r.Settings.AnyRuntime() && (q == nil || q.Format == catalog.GGUF):
		return ""
	}
	return chosen.ID
}

func (p *Proposal) forecast() (err error) {
	model, quant := p.Model, p.Quant
	if model == nil {
		ranking := p.Estimator.Rank(p.Models)
		if ranking.Best == nil {
			return runtime.Refusal("no model runs on this machine with these settings")
		}
		model, quant = ranking.Best.Model, ranking.Best.Quant
	}
	if quant != nil && p.Estimator.Options().Runtime != p.asked && !slices.Contains(p.Estimator.Obtainable(model), quant) && quant.Format == catalog.GGUF {
		quant = nil // the runtime that was found has other files than the one that was forecast
	}
	p.Estimate, err = p.Estimator.Estimate(model, quant)
	if err != nil || p.On == nil {
		return err
	}
	if plain, changed := asItIs(p.Estimator, p.Estimate, p.On); changed {
		p.Notes = append(p.Notes, p.On.Title()+" is running with settings of its own, which Tokcast leaves alone, so the forecast is for its usual ones.")
		p.Estimator = plain
		p.Estimate, err = plain.Estimate(model, quant)
	}
	return err
}

// with is the proposal for another forecast on the same runtime.
func (p *Proposal) with(e *estimator.Estimator, x *estimator.Estimate) *Proposal {
	other := *p
	other.Estimator, other.Estimate, other.Model, other.Quant, other.Refusal, other.Instead = e, x, x.Model, x.Quant, "", nil
	other.weighDownload()
	return &other
}

// Safer proposes the next plan after this one ran out of memory, or gives nil.
func (p *Proposal) Safer() *Proposal {
	e, x := Safer(p.Estimator, p.Estimate)
	if x != nil {
		return p.with(e, x)
	}
	if e == nil {
		return nil
	}
	return p.alternative(e)
}

// CouldUse reports whether any of the runtimes would do for a proposal that had none.
func (p *Proposal) CouldUse(found []runtime.Installation) bool {
	wanted := p.runtime()
	return slices.ContainsFunc(found, func(in runtime.Installation) bool {
		return in.Runtime.ID() == wanted || (wanted == "" && in.Runtime.ID().Facts().RunsOn(&p.Estimate.Machine))
	})
}
