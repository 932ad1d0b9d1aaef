// Package mlx is Apple's mlx-lm, after its README and SERVER.md.
package mlx

import (
	"context"
	"errors"
	"strconv"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/runtime"
)

// Runtime implements runtime.Runtime.
type Runtime struct{ runtime.OpenAI }

// ID implements runtime.Runtime.
func (Runtime) ID() catalog.Runtime { return "mlx" }

// Folders has none, since MLX keeps its models in the Hugging Face cache.
func (Runtime) Folders(runtime.Computer) []runtime.Folder { return nil }

// Greet leaves its server to be taken for any other with OpenAI's API.
func (Runtime) Greet(context.Context, *runtime.Server) error {
	return errors.New("it does not say that it is MLX")
}

// Plan implements runtime.Runtime.
func (Runtime) Plan(l runtime.Launch) (p runtime.Plan) {
	model := l.Folder
	if model == "" || !text.IsPrintable(model) {
		model = p.Placeholder("MLX repository", l)
	}
	p.Steps = []runtime.Step{{Program: "mlx_lm.chat", Args: runtime.Args{
		"--model", model, "--max-kv-size", strconv.Itoa(l.Context / l.Options.Parallel), "--max-tokens", strconv.Itoa(l.ThinkingTokens + l.Workload.Answer),
	}}}
	if l.ThinkingOff || l.Options.Parallel > 1 || l.Options.CacheType != estimator.CacheF16 {
		p.Note("mlx_lm.chat has no flags for thinking, parallel conversations or a quantized cache.")
	}
	return p
}
