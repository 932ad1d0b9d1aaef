package llamacpp

import (
	"cmp"
	"strconv"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// The defaults of -b and -ub.
const usualBatch, usualMicroBatch = 2048, 512

// Plan implements runtime.Runtime.
func (Runtime) Plan(l runtime.Launch) (p runtime.Plan) {
	o, itoa := l.Options, strconv.Itoa
	args := source(&p, l)
	args.Add("-c", itoa(l.Context), "-np", itoa(o.Parallel))
	args.AddIf(o.Parallel > 1, "-kvu")
	args.Add("-ngl", itoa(l.GPULayers()))
	args.AddIf(o.Split.CPUExperts > 0, "--n-cpu-moe", itoa(o.Split.CPUExperts))
	devices, found := deviceFlags(l)
	args.Add(devices...)
	args.AddIf(o.SplitMode == estimator.ByTensor, "-sm", "tensor")
	args.Add(speculation(&p, l)...)
	args.Add("-fa", onOff(!o.NoFlashAttention))
	args.AddIf(o.CacheType != estimator.CacheF16, "-ctk", string(o.CacheType), "-ctv", string(o.CacheType))
	args.AddIf(batch(l) != usualBatch, "-b", itoa(batch(l)))
	args.AddIf(o.MicroBatch != usualMicroBatch, "-ub", itoa(o.MicroBatch))
	args.AddIf(o.Threads > 0, "-t", itoa(o.Threads))
	args.AddIf(l.Model.Vision && !o.Vision, "--no-mmproj")
	args.AddIf(l.ThinkingOff, "--reasoning", "off")
	saved := l.Memory.Saved
	if b := l.Batching; b != nil {
		saved.Cache = b.Cache
		args.AddIf(b.Fixed, "--no-cont-batching")
		args.AddIf(b.Forgets, "--no-cache-prompt")
	}
	args.Add("--cache-ram", itoa(int(saved.Cache/catalog.MiB)))
	args.AddIf(saved.Checkpoints > 0, "--ctx-checkpoints", itoa(saved.Checkpoints))
	p.Steps = []runtime.Step{{Program: "llama-server", Args: args, Found: found}}
	if needs := report.Build(l.Model); needs != "" {
		p.Least = l.Model.Traits.Build
		p.Note("It needs %s or later.", needs)
	}
	if o.Speculate == estimator.MTP || o.SplitMode == estimator.ByTensor {
		p.Note("A build older than %s may not take these settings; tuning can be turned off.", l.Runtime.TunesFrom)
	}
	return p
}

// batch must hold a micro-batch, unless it is given.
func batch(l runtime.Launch) int {
	if l.Batching != nil && l.Batching.Chunk > 0 {
		return l.Batching.Chunk
	}
	return max(usualBatch, l.Options.MicroBatch)
}

func source(p *runtime.Plan, l runtime.Launch) runtime.Args {
	switch d := l.File(); {
	case d.Path != "":
		args := runtime.Args{"-m", d.Path}
		args.AddIf(l.Options.Vision && d.Projector != "", "--mmproj", d.Projector)
		return args
	case d.File != "":
		// REPO:QUANT would take the first file whose name has the quantization in it.
		return runtime.Args{"-hf", d.Repo, "-hff", d.File}
	case d.Repo != "":
		return runtime.Args{"-hf", d.Repo + ":" + cmp.Or(d.Label, d.Quant)}
	}
	return runtime.Args{"-m", p.Placeholder("GGUF file", l)}
}

// speculation follows docs/speculative.md. With -hf, naming MTP also fetches a head that lies in a side file.
func speculation(p *runtime.Plan, l runtime.Launch) (args runtime.Args) {
	most := strconv.Itoa(l.Options.DraftMax)
	switch l.Options.Speculate {
	case estimator.MTP:
		args.Add("--spec-type", "draft-mtp", "--spec-draft-n-max", most)
	case estimator.NGram:
		args.Add("--spec-type", "ngram-mod", "--spec-ngram-mod-n-max", most, "--spec-ngram-mod-n-min", strconv.Itoa(l.Options.DraftMax*3/4))
	case estimator.DraftModel:
		args.Add("--spec-type", "draft-simple", "--spec-draft-n-max", most, "-ngld", "999")
		switch d := l.Draft; {
		case d == nil:
			args.Add("-md", p.Placeholder("draft model", l))
		case d.OnDisk():
			args.Add("-md", d.Path)
		default:
			args.Add("-hfd", d.Repo+":"+cmp.Or(d.Label, d.Quant))
		}
	}
	return args
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
