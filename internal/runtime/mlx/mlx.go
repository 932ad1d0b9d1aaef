// Package mlx is Apple's mlx-lm, after its README and SERVER.md.
package mlx

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"tokcast/catalog"
	"tokcast/estimator"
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

// Plan starts its server. An answer may be as long as the context, where the default would cut it at 512 tokens.
func (Runtime) Plan(l runtime.Launch) (p runtime.Plan) {
	model, o := cmp.Or(l.File().Path, l.File().Repo), l.Options
	if model == "" {
		model = p.Placeholder("MLX repository", l)
	}
	args := runtime.Args{"--model", model, "--max-tokens", strconv.Itoa(l.Context / o.Parallel), "--decode-concurrency", strconv.Itoa(o.Parallel)}
	// It would keep ten conversations' caches, beside the one that the forecast counts.
	args.Add("--prompt-cache-bytes", fmt.Sprint(int64(l.Memory.GPU.KV+l.Memory.GPU.State)))
	args.AddIf(o.MicroBatch != l.Runtime.MicroBatch(0, 0), "--prefill-step-size", strconv.Itoa(o.MicroBatch))
	args.AddIf(l.ThinkingOff, "--chat-template-args", `{"enable_thinking":false}`)
	p.Steps = []runtime.Step{{Program: "mlx_lm.server", Args: args}}
	if o.CacheType != estimator.CacheF16 {
		p.Note("mlx_lm.server has no flag for a quantized cache.")
	}
	return p
}
