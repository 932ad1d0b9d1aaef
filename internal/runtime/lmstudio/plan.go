package lmstudio

import (
	"strconv"

	"tokcast/internal/runtime"
)

// Plan downloads the model, and lets the user choose it in lms load.
func (Runtime) Plan(l runtime.Launch) (p runtime.Plan) {
	repo := p.HubRepo(l)
	if repo == "" {
		repo = p.Placeholder("GGUF repository", l)
	}
	share := float64(l.Options.Split.GPULayers) / float64(l.Model.Depth()+1)
	p.Steps = []runtime.Step{
		{Program: "lms", Args: runtime.Args{"get", "https://huggingface.co/" + repo + "@" + l.Quant.Name, "--gguf"}},
		{Program: "lms", Args: runtime.Args{"load", "-c", strconv.Itoa(l.Context), "--parallel", strconv.Itoa(l.Options.Parallel), "--gpu", strconv.FormatFloat(min(share, 1), 'g', 3, 64)}},
	}
	return p
}
