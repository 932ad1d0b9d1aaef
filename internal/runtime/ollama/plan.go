package ollama

import (
	"cmp"
	"fmt"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// Plan saves the settings under a new name, since `ollama run` takes no context of its own.
func (Runtime) Plan(l runtime.Launch) (p runtime.Plan) {
	name := ownName(l)
	modelfile := &runtime.TextFile{Name: name + ".Modelfile", Lines: []string{"FROM " + source(&p, l)}}
	for _, each := range parameters(l) {
		modelfile.Lines = append(modelfile.Lines, fmt.Sprintf("PARAMETER %s %d", each.name, each.value))
	}
	if p.Env = serverSettings(l); len(p.Env) > 0 {
		p.Env = append(p.Env, ownServer(l)...)
		p.Steps = append(p.Steps, runtime.Step{Program: "ollama", Args: runtime.Args{"serve"}, Background: true})
		p.Note("Some of these settings belong to Ollama's server, so this starts one of its own at %s, until you leave the chat.", ownAddress)
	}
	run := runtime.Args{"run", name}
	run.AddIf(l.ThinkingOff, "--think=false")
	p.Steps = append(p.Steps,
		runtime.Step{Needs: modelfile, Program: "ollama", Args: runtime.Args{"create", name, "-f", modelfile.Name}},
		runtime.Step{Program: "ollama", Args: run})
	if l.Options.Split.CPUExperts > 0 {
		p.Note("Ollama decides for itself which experts stay in RAM, and the forecast leaves the room that it does.")
	}
	if p.Least = leastVersion(l); p.Least != "" {
		p.Note("It needs Ollama %s or later.", p.Least)
	} else if build := report.Build(l.Model); build != "" {
		p.Note("It needs an Ollama with %s or later.", build)
	}
	return p
}

func ownName(l runtime.Launch) string { return "tokcast-" + l.ServedName() }

type parameter struct {
	name  string
	value int
}

func parameters(l runtime.Launch) (all []parameter) {
	o := l.Options
	add := func(applies bool, name string, value int) {
		if applies {
			all = append(all, parameter{name, value})
		}
	}
	add(true, "num_ctx", l.Context/o.Parallel)
	add(l.Runtime.Splits, "num_batch", o.MicroBatch)
	add(l.Runtime.Splits && o.Split.CPUExperts == 0, "num_gpu", l.GPULayers())
	add(l.Runtime.Splits && o.Threads > 0, "num_thread", o.Threads)
	add(o.Speculate == estimator.MTP, "draft_num_predict", o.DraftMax)
	return all
}

// leastVersion is the oldest Ollama that runs the file, or for one from elsewhere the model's tags, or "".
func leastVersion(l runtime.Launch) string {
	least := l.File().Version
	for _, other := range l.Model.Downloads {
		if other.Format() == l.Runtime.Format && l.File().Tag == "" {
			least = cmp.Or(least, other.Version)
		}
	}
	return least
}

// pullName is the name under which Ollama fetches or keeps a file, or "".
func pullName(d catalog.Download) string {
	if d.Tag == "" && d.Repo != "" && d.Path == "" {
		return "hf.co/" + d.Repo + ":" + cmp.Or(d.Label, d.Quant)
	}
	return d.Tag
}

func source(p *runtime.Plan, l runtime.Launch) string {
	switch d := l.File(); {
	case pullName(d) != "":
		return pullName(d)
	case d.Path == "" || strings.Contains(d.Path, `"`): // a Modelfile has no way to escape a quote
		return p.Placeholder("Ollama tag", l)
	case d.Parts() > 1:
		p.Note("Ollama cannot load a file in parts. Join them with llama-gguf-split --merge, and put the joined file after FROM.")
	}
	return `"` + l.File().Path + `"`
}
