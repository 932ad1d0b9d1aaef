package lmstudio

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// Plan gets the file, loads it and starts the server, with the flags of lms's src/subcommands.
func (r Runtime) Plan(l runtime.Launch) (p runtime.Plan) {
	load := append(runtime.Args{"load"}, r.fetch(&p, l)...)
	load.Add("-y", "-c", strconv.Itoa(l.Context), "--parallel", strconv.Itoa(l.Options.Parallel))
	load.AddIf(l.Runtime.Splits, "--gpu", offload(l))
	load.AddIf(l.Options.Speculate == estimator.MTP, "--speculative-draft-mtp", "--speculative-draft-max-tokens", strconv.Itoa(l.Options.DraftMax))
	p.Steps = append(p.Steps, lms(load...), lms("server", "start"))
	if unset := byHand(l); len(unset) > 0 {
		p.Note("lms has no flag for these, so set them in LM Studio's window: %s.", strings.Join(unset, "; "))
	}
	if l.Runtime.Splits {
		p.Note("LM Studio chooses flash attention and threads itself. The forecast assumes that it uses both fully.")
	}
	if build := report.Build(l.Model); build != "" && l.Runtime.Splits {
		p.Note("It needs an engine with %s or later; lms runtime update fetches the newest.", build)
	}
	return p
}

func lms(args ...string) runtime.Step { return runtime.Step{Program: "lms", Args: args} }

// fetch adds the step that brings the file, if one is needed, and gives the arguments that name it for loading.
func (r Runtime) fetch(p *runtime.Plan, l runtime.Launch) runtime.Args {
	const imported = "tokcast/imported"
	d, format := l.File(), "--"+string(l.Runtime.Format)
	switch {
	case d.Keeper == r.ID() && d.Repo != "":
		return runtime.Args{"--exact", path.Join(d.Repo, d.File)}
	case d.Path != "" && d.Format() == catalog.GGUF && d.Parts() == 1:
		p.Steps = append(p.Steps, lms("import", d.Path, "--copy", "--user-repo", imported, "-y"))
		return runtime.Args{"--exact", path.Join(imported, filepath.Base(d.Path))}
	case d.Repo == "":
		p.Steps = append(p.Steps, lms("get", p.Placeholder("repository", l), format))
		return nil
	}
	address, link := "https://huggingface.co/"+d.Repo, url.Values{"model": {d.Repo}}
	names := runtime.Args{"--exact", path.Join(d.Repo, d.File)}
	if d.File != "" {
		address += "/blob/main/" + d.File
		link.Set("file", d.File)
	} else if d.Format() == catalog.GGUF {
		address += "@" + cmp.Or(d.Label, d.Quant)
		names = runtime.Args{modelKey(d.Repo)}
	}
	if strings.Contains(d.File, "/") { // LM Studio keeps a repository's files in one folder
		names[1] = path.Join(d.Repo, path.Base(d.File))
	}
	p.Steps, p.Link = append(p.Steps, lms("get", address, format, "-y")), "lmstudio://open_from_hf?"+link.Encode()
	return names
}

// modelKey is what LM Studio calls a repository's model.
func modelKey(repo string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(repo)), "-gguf")
}

// offload is the share of the layers on the GPU, rounded down.
func offload(l runtime.Launch) string {
	switch {
	case l.Options.Split.GPULayers == 0:
		return "off"
	case l.WhollyOnGPU():
		return "max"
	}
	const thousandths = 1000
	layers := l.Model.Depth() + l.File().MTPLayers
	return strconv.FormatFloat(float64(min(l.Options.Split.GPULayers, layers-1)*thousandths/layers)/thousandths, 'f', -1, 64)
}

// byHand lists the settings of the forecast that differ from LM Studio's own.
func byHand(l runtime.Launch) (settings runtime.Args) {
	o := l.Options
	settings.AddIf(o.CacheType != estimator.CacheF16, "K and V cache quantization "+string(o.CacheType))
	settings.AddIf(o.NoFlashAttention, "flash attention off")
	settings.AddIf(o.MicroBatch != l.Runtime.MicroBatch(0, 0), "physical batch size "+strconv.Itoa(o.MicroBatch))
	settings.AddIf(o.Threads > 0, "CPU threads "+strconv.Itoa(o.Threads))
	settings.AddIf(o.Split.CPUExperts > 0, "the experts of "+strconv.Itoa(o.Split.CPUExperts)+" layers on the CPU")
	settings.AddIf(l.ThinkingOff, "thinking off")
	if len(l.Memory.Cards) > 0 && !l.TakesEveryCard() {
		for _, group := range l.CardGroups() {
			settings.Add("under Hardware, use only " + strconv.Itoa(group.Count) + " " + group.Name)
		}
	}
	return settings
}
