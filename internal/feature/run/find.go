// Package run gets a model running on one of the user's runtimes: it says what will
// happen, carries out the launch plan, and checks the result against the forecast.
package run

import (
	"context"
	"slices"
	"time"

	"tokcast/catalog"
	"tokcast/hwdetect"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/store"
	"tokcast/internal/model/hub"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// Env is what getting a model running can reach. The zero Env finds and starts nothing.
type Env struct {
	Computer runtime.Computer
	Finder   runtime.Finder
	Yard     guard.Yard
	// Hub, unless it has no endpoint, is asked after a file before its download. Store keeps what it says.
	Hub   hub.Client
	Store store.Store
	// Now reads what is free on this computer. It may be nil.
	Now func(context.Context) hwdetect.State
	// Busy gives the share of the CPUs that is in use. It may be nil.
	Busy func(context.Context) float64
	// Patience is that of a runtime.Session.
	Patience time.Duration
}

// Find lists the runtimes that are installed or running, in the catalog's order. With an
// address it gives that server alone, which is then used as it is.
func (env Env) Find(ctx context.Context, address string) ([]runtime.Installation, error) {
	servers, err := env.Finder.Find(ctx, address)
	if address != "" {
		if err == nil && servers[0].Program.Runtime == "" {
			err = runtime.Refusal("the server at " + servers[0].Address + " is none that Tokcast can load a model into")
		}
		if err != nil {
			return nil, err
		}
		return []runtime.Installation{{Runtime: runtimes.Of(servers[0].Program.Runtime), Server: servers[0], Version: servers[0].Version}}, nil
	}
	var found []runtime.Installation
	for _, facts := range catalog.Runtimes() {
		r := runtimes.Of(facts.ID)
		in := runtime.Installation{Runtime: r, Program: r.Program(env.Computer)}
		if i := slices.IndexFunc(servers, func(s *runtime.Server) bool { return s.Program.Runtime == facts.ID }); i >= 0 {
			in.Server, in.Version = servers[i], servers[i].Version
		}
		if in.Program != "" || in.Server != nil {
			found = append(found, in)
		}
	}
	return found, ctx.Err()
}

// Choose gives the installation to use, with its version, or nil where the runtime is not
// there. An empty runtime stands for the best one.
func (env Env) Choose(ctx context.Context, found []runtime.Installation, wanted catalog.Runtime, m *catalog.Machine) *runtime.Installation {
	if wanted == "" {
		wanted = runtimes.Best(found, m)
	}
	i := slices.IndexFunc(found, func(in runtime.Installation) bool { return in.Runtime.ID() == wanted })
	if i < 0 {
		return nil
	}
	in := found[i]
	in.Runtime.Examine(ctx, env.Computer, &in)
	return &in
}
