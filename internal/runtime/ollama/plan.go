package ollama

import (
	"cmp"
	"fmt"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// Plan saves the settings under a new name, since `ollama run` takes no context of its own.
func (Runtime) Plan(l runtime.Launch) (p runtime.Plan) {
	name := "tokcast-" + slug(report.Title(&l.Summary))
	modelfile := &runtime.TextFile{Name: name + ".Modelfile", Lines: append([]string{"FROM " + source(&p, l)}, parameters(l)...)}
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
	if needs := version(l); needs != "" {
		p.Note("It needs %s or later.", needs)
	}
	return p
}

func parameters(l runtime.Launch) (lines runtime.Args) {
	o := l.Options
	line := func(name string, value int) string { return fmt.Sprintf("PARAMETER %s %d", name, value) }
	lines.Add(line("num_ctx", l.Context/o.Parallel))
	if !l.Runtime.Splits {
		return lines
	}
	lines.Add(line("num_batch", o.MicroBatch))
	lines.AddIf(o.Split.CPUExperts == 0, line("num_gpu", l.GPULayers()))
	lines.AddIf(o.Threads > 0, line("num_thread", o.Threads))
	return lines
}

// version names the oldest Ollama that runs the file, as far as that is known.
func version(l runtime.Launch) string {
	if own := l.File().Version; own != "" {
		return "Ollama " + own
	}
	for _, other := range l.Model.Downloads {
		if other.Version != "" && other.Format() == l.Runtime.Format {
			return "Ollama " + other.Version
		}
	}
	if build := report.Build(l.Model); build != "" {
		return "an Ollama with " + build
	}
	return ""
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

func slug(text string) string {
	pieces := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' && r != '_' })
	const longest = 70 // Ollama takes names of up to 80 characters
	return fmt.Sprintf("%.*s", longest, strings.Join(pieces, "-"))
}
