package llamacpp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"

	"tokcast/internal/runtime"
)

type properties struct {
	Build    string `json:"build_info"`
	Path     string `json:"model_path"`
	Role     string
	Slots    int `json:"total_slots"`
	Defaults *struct {
		Context int `json:"n_ctx"`
	} `json:"default_generation_settings"`
}

// Greet implements runtime.API.
func (Runtime) Greet(ctx context.Context, s *runtime.Server) error {
	props, err := runtime.Ask[properties](ctx, s.Client, "/props", nil)
	if err != nil {
		return err
	}
	if props.Defaults == nil {
		return errors.New("it is not llama-server")
	}
	listed, err := runtime.ListModels(ctx, s.Client, "/v1/models")
	s.Version = props.Build
	for _, m := range listed {
		model := runtime.Model{Name: m.ID, Size: m.Meta.Size, Params: m.Meta.Params, Loaded: m.Status.Value == "loaded"}
		if props.Role != "router" {
			model.Path, model.Loaded = props.Path, true
		}
		s.Models = append(s.Models, model)
	}
	return err
}

// Request implements runtime.API.
func (Runtime) Request(model, prompt string, answer int, _ runtime.Trial) (string, map[string]any) {
	return "/completion", map[string]any{"model": model, "prompt": prompt, "n_predict": answer, "stream": true, "cache_prompt": false, "ignore_eos": true}
}

// Decode implements runtime.API.
func (Runtime) Decode(line []byte) (runtime.Event, error) {
	var reply struct {
		Error   runtime.Complaint
		Stop    *bool
		Timings *runtime.LlamaTimings
	}
	switch err := json.Unmarshal(line, &reply); {
	case reply.Error != "":
		return runtime.Event{}, reply.Error.Err()
	case err != nil || reply.Stop == nil:
		return runtime.Event{}, runtime.Nonsense(line)
	}
	return runtime.Event{Token: !*reply.Stop, Finished: *reply.Stop, Last: *reply.Stop, Account: reply.Timings.Account()}, nil
}

// Inspect implements runtime.API.
func (Runtime) Inspect(ctx context.Context, c *runtime.Client, r *runtime.Result) {
	props, _ := runtime.Ask[properties](ctx, c, propsOf(r.Model.Name), nil)
	if props.Defaults != nil {
		r.Model.Path, r.Setup.Context = cmp.Or(r.Model.Path, props.Path), props.Defaults.Context
	}
	// Only a router tells the arguments that a model was started with.
	listed, _ := runtime.ListModels(ctx, c, "/v1/models")
	for _, m := range listed {
		for i := 1; m.ID == r.Model.Name && i < len(m.Status.Args); i++ {
			_ = r.Setup.Set(m.Status.Args[i-1], m.Status.Args[i])
		}
	}
}

func propsOf(model string) string { return "/props?model=" + url.QueryEscape(model) }
