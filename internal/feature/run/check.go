package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/host"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/machines"
	"tokcast/internal/runtime"
)

// check refuses early, and looks for what would work instead.
func (p *Proposal) check(ctx context.Context) {
	p.weighDownload()
	e, crowded := p.Estimator, ""
	if p.readsMemory() {
		moment := machines.Now(e, p.env.Now(ctx))
		now := moment.Answer(p.Estimate)
		if e = moment.Estimator(); now.Differs() {
			crowded = "Too little memory is free now: " + now.Lacks() + ". " + report.FreeMemory
		}
		if now.OnBattery {
			p.Notes = append(p.Notes, host.BatteryWarning)
		}
	}
	if p.Refusal = cmp.Or(p.lack(), crowded); p.Refusal != "" {
		p.Instead = p.alternative(e)
	}
}

// readsMemory leaves out a server that would unload its own model to make room.
func (p *Proposal) readsMemory() bool {
	var server *runtime.Server
	if p.On != nil {
		server = p.On.Server
	}
	makesRoom := server != nil && (server.Remote || ((p.On.Program == "" || p.Estimate.Runtime.Tagged) &&
		slices.ContainsFunc(server.Models, func(m runtime.Model) bool { return m.Loaded })))
	return p.env.Now != nil && p.Settings.OnThisComputer() && !makesRoom
}

func (p *Proposal) held() bool {
	d := p.Estimate.Download
	return d != nil && p.On != nil && p.On.Server != nil && p.On.Runtime.Holds(p.On.Server, *d)
}

func (p *Proposal) weighDownload() {
	p.Fetches, p.FreeDisk = !p.Estimate.Download.OnDisk() && !p.held(), catalog.Figure[catalog.Bytes]{}
	if p.On != nil && (p.On.Server == nil || !p.On.Server.Remote) {
		p.FreeDisk = host.FreeDisk(p.On.Runtime.Downloads(p.env.Computer))
	}
}

// copies reports whether the runtime makes its own copy of a file that is here.
func (p *Proposal) copies() bool {
	x := p.Estimate
	return x.Download.OnDisk() && x.Runtime.ID.Facts().Imports && x.Download.Keeper != x.Runtime.ID && !p.held()
}

// spareDisk is left for a projector, a rounded size and the system.
const spareDisk = 2 * catalog.GB

// lack says why the file cannot be had or run here, whatever is running now.
func (p *Proposal) lack() string {
	x, title := p.Estimate, report.Title(&p.Estimate.Summary)
	switch {
	case x.Model.Traits.NeedsFork:
		return "Only a fork of llama.cpp runs " + title + "."
	case x.Download == nil:
		return report.Origin(&x.Summary)
	case x.Fit == estimator.NoFit:
		return title + " does not fit. " + report.Placement(x)
	case p.On == nil:
		return ""
	}
	switch plan := p.On.Runtime.Plan(runtime.Launch{Estimate: x}); {
	case plan.Incomplete || (x.Runtime.Tagged && x.Download.Parts() > 1):
		return p.On.Title() + " cannot load this file as it is."
	case p.On.Older(plan.Least):
		return fmt.Sprintf("%s needs %s %s or later, and this is %s. Update it from %s.", title, x.Runtime.Title, plan.Least, p.On.Version, p.On.Runtime.Install(p.env.Computer.OS).Page)
	case (p.Fetches || p.copies()) && p.FreeDisk.Known() && x.File+spareDisk > p.FreeDisk.Value:
		return fmt.Sprintf("%s takes %s, and the disk has %s free, of which %s should stay so.", title, report.Download(x.File), report.Download(p.FreeDisk.Value), report.Download(spareDisk))
	}
	return ""
}

// alternative is the same file placed otherwise, or else the best pick among those that lack nothing.
func (p *Proposal) alternative(e *estimator.Estimator) *Proposal {
	try := func(model *catalog.Model, quant *catalog.Quant) *Proposal {
		x, err := e.Estimate(model, quant)
		if err != nil || x.Runtime.ID != p.Estimate.Runtime.ID {
			return nil
		}
		if other := p.with(e, x); other.lack() == "" {
			return other
		}
		return nil
	}
	for _, quant := range []*catalog.Quant{p.Estimate.Quant, nil} {
		if same := try(p.Estimate.Model, quant); same != nil && (same.Estimate.FastEnough() || p.Model != nil) {
			return same
		}
	}
	return p.bestOf(e, try)
}

// bestOf is the top pick among the models whose recommended file can be had.
func (p *Proposal) bestOf(e *estimator.Estimator, try func(*catalog.Model, *catalog.Quant) *Proposal) *Proposal {
	var models []*catalog.Model
	for _, entry := range e.Rank(p.Models).Entries {
		if entry.Best.Fit != estimator.NoFit && try(entry.Best.Model, entry.Best.Quant) != nil {
			models = append(models, entry.Best.Model)
		}
	}
	if best := e.Rank(models).Best; best != nil {
		return try(best.Model, best.Quant)
	}
	return nil
}
