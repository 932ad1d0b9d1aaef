package runtimes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"

	"tokcast/estimator"
)

// llamaServer follows llama.cpp's tools/server/README.md. As a router, it offers
// several models and loads them on demand.
type llamaServer struct{}

type llamaProps struct {
	Build    string `json:"build_info"`
	Path     string `json:"model_path"`
	Role     string
	Defaults *struct {
		Context int `json:"n_ctx"`
	} `json:"default_generation_settings"`
}

func (llamaServer) greet(ctx context.Context, s *Server) error {
	props, err := ask[llamaProps](ctx, s.client, "/props", nil)
	if err != nil {
		return err
	}
	if props.Defaults == nil {
		return errors.New("it is not llama-server")
	}
	listed, err := listModels(ctx, s.client, "/v1/models")
	s.Kind, s.Version = LlamaServer, props.Build
	for _, m := range listed {
		model := Model{Name: m.ID, Size: m.Meta.Size, Params: m.Meta.Params, Loaded: m.Status.Value == "loaded"}
		if props.Role != "router" {
			model.Path, model.Loaded = props.Path, true
		}
		s.Models = append(s.Models, model)
	}
	return err
}

func (llamaServer) request(model, prompt string, answer int, _ Plan) (string, map[string]any) {
	return "/completion", map[string]any{"model": model, "prompt": prompt, "n_predict": answer, "stream": true, "cache_prompt": false, "ignore_eos": true}
}

// llamaTimings also comes from servers that are built on llama-server.
type llamaTimings struct {
	Cached  int                       `json:"cache_n"`
	Prompt  int                       `json:"prompt_n"`
	Answer  int                       `json:"predicted_n"`
	Prefill estimator.TokensPerSecond `json:"prompt_per_second"`
	Decode  estimator.TokensPerSecond `json:"predicted_per_second"`
	Drafted int                       `json:"draft_n"`
}

func (t *llamaTimings) account() *account {
	if t == nil {
		return nil
	}
	return &account{cached: t.Cached, prompt: t.Prompt, answer: t.Answer, prefill: t.Prefill, decode: t.Decode, speculative: t.Drafted > 0}
}

func (llamaServer) decode(line []byte) (event, error) {
	var reply struct {
		Error   complaint
		Stop    *bool
		Timings *llamaTimings
	}
	switch err := json.Unmarshal(line, &reply); {
	case reply.Error != "":
		return event{}, reply.Error.err()
	case err != nil || reply.Stop == nil:
		return event{}, nonsense(line)
	}
	return event{token: !*reply.Stop, finished: *reply.Stop, last: *reply.Stop, account: reply.Timings.account()}, nil
}

func (llamaServer) inspect(ctx context.Context, c *client, r *Result) {
	props, _ := ask[llamaProps](ctx, c, "/props?model="+url.QueryEscape(r.Model.Name), nil)
	if props.Defaults != nil {
		r.Model.Path, r.Setup.Context = cmp.Or(r.Model.Path, props.Path), props.Defaults.Context
	}
	// Only a router tells the arguments that a model was started with.
	listed, _ := listModels(ctx, c, "/v1/models")
	for _, m := range listed {
		for i := 1; m.ID == r.Model.Name && i < len(m.Status.Args); i++ {
			_ = r.Setup.set(m.Status.Args[i-1], m.Status.Args[i])
		}
	}
}
