// Package lmstudio is LM Studio, after its docs and its lms program.
package lmstudio

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"tokcast/catalog"
	"tokcast/internal/base/host"
	"tokcast/internal/base/text"
	"tokcast/internal/runtime"
)

// Runtime implements runtime.Runtime.
type Runtime struct{ runtime.OpenAI }

// ID implements runtime.Runtime.
func (Runtime) ID() catalog.Runtime { return "lmstudio" }

// Folders has the one that its settings name, and the one of its early versions.
func (r Runtime) Folders(c runtime.Computer) []runtime.Folder {
	return []runtime.Folder{
		{Owner: r.ID(), Path: downloads(c), ByRepository: true},
		{Owner: r.ID(), Path: runtime.Under(c.Home, ".cache/lm-studio/models"), ByRepository: true},
	}
}

func downloads(c runtime.Computer) string {
	if c.Home == "" {
		return ""
	}
	const mostMB = 8
	pointer, _ := text.ReadFile(runtime.Under(c.Home, ".lmstudio-home-pointer"), mostMB)
	home := cmp.Or(host.TypedPath(string(pointer), c.Home), runtime.Under(c.Home, ".lmstudio"))
	var settings struct {
		DownloadsFolder string `json:"downloadsFolder"`
	}
	if data, err := text.ReadFile(runtime.Under(home, "settings.json"), mostMB); err == nil {
		_ = json.Unmarshal(data, &settings) // damaged settings leave the usual folder
	}
	return cmp.Or(host.TypedPath(settings.DownloadsFolder, c.Home), runtime.Under(home, "models"))
}

var errNotLMStudio = errors.New("it is not LM Studio")

const modelsPath = "/api/v0/models"

// Greet implements runtime.API.
func (Runtime) Greet(ctx context.Context, s *runtime.Server) error {
	listed, err := runtime.ListModels(ctx, s.Client, modelsPath)
	if err == nil && len(listed) == 0 {
		_, err = models(ctx, s.Client) // a new one has no model that would tell
	} else if err == nil && listed[0].State == "" {
		err = errNotLMStudio
	}
	if err != nil {
		return err
	}
	for _, m := range listed {
		s.Models = append(s.Models, runtime.Model{Name: m.ID, Quant: m.Quantization, MLX: m.Format == "mlx", Loaded: m.State == "loaded"})
	}
	return nil
}

// Inspect implements runtime.API.
func (Runtime) Inspect(ctx context.Context, c *runtime.Client, r *runtime.Result) {
	listed, _ := runtime.ListModels(ctx, c, modelsPath)
	if i := slices.IndexFunc(listed, func(m runtime.ListedModel) bool { return m.ID == r.Model.Name }); i >= 0 {
		r.Setup.Context = listed[i].Context
	}
}
