package ollama

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// Plan saves the settings under a new name, since `ollama run` takes no context of its own.
func (Runtime) Plan(l runtime.Launch) (p runtime.Plan) {
	name := "tokcast-" + slug(report.Title(&l.Summary))
	modelfile := &runtime.TextFile{Name: name + ".Modelfile", Lines: append([]string{"FROM " + source(&p, l)}, parameters(l)...)}
	if env := serverSettings(l.Options); len(env) > 0 {
		p.Steps = append(p.Steps, runtime.Step{Env: env, Program: "ollama", Args: runtime.Args{"serve"}, Background: true})
		p.Note("Stop a running Ollama first: some of these settings belong to its server.")
	}
	run := runtime.Args{"run", name}
	run.AddIf(l.ThinkingOff, "--think=false")
	p.Steps = append(p.Steps,
		runtime.Step{Needs: modelfile, Program: "ollama", Args: runtime.Args{"create", name, "-f", modelfile.Name}},
		runtime.Step{Program: "ollama", Args: run})
	if l.Options.Split.CPUExperts > 0 {
		p.Note("Ollama decides for itself which experts stay in RAM.")
	}
	return p
}

func parameters(l runtime.Launch) (lines runtime.Args) {
	o := l.Options
	line := func(name string, value int) string { return fmt.Sprintf("PARAMETER %s %d", name, value) }
	lines.Add(line("num_ctx", l.Context/o.Parallel), line("num_batch", o.MicroBatch))
	lines.AddIf(o.Split.CPUExperts == 0, line("num_gpu", o.Split.GPULayers))
	lines.AddIf(o.Threads > 0, line("num_thread", o.Threads))
	return lines
}

func serverSettings(o estimator.Options) (env []runtime.Variable) {
	set := func(applies bool, name, value string) {
		if applies {
			env = append(env, runtime.Variable{Name: name, Value: value})
		}
	}
	set(o.Parallel > 1, "OLLAMA_NUM_PARALLEL", strconv.Itoa(o.Parallel))
	set(o.NoFlashAttention, "OLLAMA_FLASH_ATTENTION", "0")
	set(o.CacheType != estimator.CacheF16, "OLLAMA_KV_CACHE_TYPE", string(o.CacheType))
	set(o.Backend == catalog.Vulkan, "OLLAMA_VULKAN", "1")
	return env
}

func source(p *runtime.Plan, l runtime.Launch) string {
	if tag := l.Model.OllamaTags[l.Quant.Name]; tag != "" {
		return tag
	}
	// A Modelfile has no way to escape a quote.
	if path := l.LocalFile(); path != "" && !strings.Contains(path, `"`) {
		if strings.Contains(strings.ToLower(filepath.Base(path)), "-00001-of-") {
			p.Note("Ollama cannot load a file in parts. Join them with llama-gguf-split --merge, and put the joined file after FROM.")
		}
		return `"` + path + `"`
	}
	if repo := p.HubRepo(l); repo != "" {
		return "hf.co/" + repo + ":" + l.Quant.Name
	}
	return p.Placeholder("Ollama tag", l)
}

func slug(text string) string {
	pieces := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' && r != '_' })
	const longest = 70 // Ollama takes names of up to 80 characters
	return fmt.Sprintf("%.*s", longest, strings.Join(pieces, "-"))
}
