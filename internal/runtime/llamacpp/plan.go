package llamacpp

import (
	"strconv"
	"strings"

	"tokcast/estimator"
	"tokcast/internal/base/text"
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
	args.Add("-ngl", itoa(o.Split.GPULayers))
	args.AddIf(o.Split.CPUExperts > 0, "--n-cpu-moe", itoa(o.Split.CPUExperts))
	args.Add(deviceFlags(l.Estimate)...)
	args.Add("-fa", onOff(!o.NoFlashAttention))
	args.AddIf(o.CacheType != estimator.CacheF16, "-ctk", string(o.CacheType), "-ctv", string(o.CacheType))
	args.AddIf(batch(l) != usualBatch, "-b", itoa(batch(l)))
	args.AddIf(o.MicroBatch != usualMicroBatch, "-ub", itoa(o.MicroBatch))
	args.AddIf(o.Threads > 0, "-t", itoa(o.Threads))
	args.AddIf(l.Model.Vision && !o.Vision, "--no-mmproj")
	args.AddIf(l.ThinkingOff, "--reasoning", "off")
	if b := l.Batching; b != nil {
		args.AddIf(b.Fixed, "--no-cont-batching")
		args.AddIf(b.Forgets, "--no-cache-prompt")
	}
	p.Steps = []runtime.Step{{Program: "llama-server", Args: args}}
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
	m := l.Model
	if path := l.LocalFile(); path != "" {
		args := runtime.Args{"-m", path}
		args.AddIf(l.Options.Vision && m.Source.Projector != "", "--mmproj", m.Source.Projector)
		return args
	}
	// A repository may have several files of one quantization.
	if s := m.Source; s.Holds(l.Quant) && s.Path == "" && m.GGUFRepo != "" && text.IsPrintable(s.File) {
		return runtime.Args{"-hf", m.GGUFRepo, "-hff", s.File}
	}
	if repo := p.HubRepo(l); repo != "" {
		return runtime.Args{"-hf", repo + ":" + l.Quant.Name}
	}
	return runtime.Args{"-m", p.Placeholder("GGUF file", l)}
}

func deviceFlags(x *estimator.Estimate) []string {
	cards, present := x.Memory.Cards, len(x.Machine.Accelerators())
	switch {
	case len(cards) == 0 && len(x.Machine.GPUs) > 0:
		return []string{"-dev", "none"}
	case len(cards) == 1 && present > 1:
		return []string{"-sm", "none", "-mg", strconv.Itoa(cards[0].Index)}
	case len(cards) > 1 && x.Options.Split.GPULayers > 0:
		layers := make([]string, len(cards))
		for i, card := range cards {
			layers[i] = strconv.Itoa(card.Layers)
		}
		return []string{"-ts", strings.Join(layers, ",")}
	}
	return nil
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
