// Package runtimes is the one list of the runtimes' packages.
package runtimes

import (
	"os"
	"path/filepath"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/llamacpp"
	"tokcast/internal/runtime/lmstudio"
	"tokcast/internal/runtime/mlx"
	"tokcast/internal/runtime/ollama"
)

// All has one for each row of catalog.Runtimes, in the order in which they are looked for.
var All = []runtime.Runtime{
	ollama.Runtime{},
	lmstudio.Runtime{},
	llamacpp.Runtime{},
	mlx.Runtime{},
}

// Of gives the behaviour of a runtime of the catalog's.
func Of(id catalog.Runtime) runtime.Runtime {
	return All[slices.IndexFunc(All, func(r runtime.Runtime) bool { return r.ID() == id.Facts().ID })]
}

// Plan asks the forecast's runtime how to run it.
func Plan(l runtime.Launch) runtime.Plan { return Of(l.Options.Runtime).Plan(l) }

// Command prints the plan of a forecast.
func Command(x *estimator.Estimate) report.Command {
	return Plan(runtime.Launch{Estimate: x}).Command(x.Options.Shell)
}

// EstimateJSON prepares an estimate for encoding, with its command.
func EstimateJSON(x *estimator.Estimate) report.EstimateJSON {
	return report.NewEstimateJSON(x, Command(x))
}

// Finder finds a server at a typed address, or else at one of the usual ones.
func Finder(usual ...string) runtime.Finder { return runtime.Finder{Runtimes: All, Usual: usual} }

// LocalFinder tries each runtime's usual port on loopback.
func LocalFinder() runtime.Finder {
	f := Finder()
	f.Key = os.Getenv("TOKCAST_API_KEY")
	for _, r := range All {
		if address := "127.0.0.1:" + r.ID().Facts().Port; !slices.Contains(f.Usual, address) {
			f.Usual = append(f.Usual, address)
		}
	}
	return f
}

// Folders lists where the runtimes keep models on a computer.
func Folders(c runtime.Computer) (folders []runtime.Folder) {
	for _, r := range All {
		folders = append(folders, r.Folders(c)...)
	}
	folders = slices.DeleteFunc(append(folders, c.HubCache()), func(f runtime.Folder) bool { return f.Path == "" })
	for i := range folders {
		folders[i].Path, _ = filepath.Abs(folders[i].Path)
	}
	return folders
}

// Installed lists the runtimes whose programs are on a computer, in the catalog's order. It runs none.
func Installed(c runtime.Computer) (found []runtime.Installation) {
	for _, facts := range catalog.Runtimes() {
		if r := Of(facts.ID); r.Program(c) != "" {
			found = append(found, runtime.Installation{Runtime: r, Program: r.Program(c)})
		}
	}
	return found
}

// Best is the first of those found that suits the machine or, with none, the one to install:
// the easiest, unless the machine has several cards or one that it is too new for.
func Best(found []runtime.Installation, m *catalog.Machine) catalog.Runtime {
	for _, in := range found {
		if in.Runtime.ID().Facts().RunsOn(m) {
			return in.Runtime.ID()
		}
	}
	gpus := m.Accelerators()
	for _, facts := range catalog.Runtimes() {
		if facts.Easiest && (len(gpus) == 0 || (len(gpus) == 1 && len(facts.Backends(gpus[0])) > 0)) {
			return facts.ID
		}
	}
	return catalog.DefaultRuntime()
}

// Auto is what a settings.Home asks for the runtime of a computer.
func Auto(c runtime.Computer) func(*catalog.Machine) catalog.Runtime {
	return func(m *catalog.Machine) catalog.Runtime { return Best(Installed(c), m) }
}
