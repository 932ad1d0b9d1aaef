package runtimes

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"tokcast/catalog"
)

// openAI follows OpenAI's chat completions, and LM Studio's /api/v0 where a server has it.
type openAI struct{}

// listedModel is an entry of a list of models, with what llama-server and LM Studio add.
type listedModel struct {
	ID   string
	Meta struct {
		Size   catalog.Bytes
		Params int64 `json:"n_params"`
	}
	Status struct {
		Value string
		Args  []string
	}
	Type, State, Quantization string
	Format                    string `json:"compatibility_type"`
	Context                   int    `json:"loaded_context_length"`
}

func listModels(ctx context.Context, c *client, path string) ([]listedModel, error) {
	reply, err := ask[struct{ Data []json.RawMessage }](ctx, c, path, nil)
	if err == nil && reply.Data == nil {
		err = errors.New("it lists no models")
	}
	listed := make([]listedModel, len(reply.Data))
	for i, entry := range reply.Data {
		_ = json.Unmarshal(entry, &listed[i]) // another server may use a key in another way
	}
	return slices.DeleteFunc(listed, func(m listedModel) bool { return m.ID == "" || m.Type == "embeddings" }), err
}

const lmStudioModels = "/api/v0/models"

func (openAI) greet(ctx context.Context, s *Server) (err error) {
	s.Kind = LMStudio
	listed, _ := listModels(ctx, s.client, lmStudioModels)
	if len(listed) == 0 || listed[0].State == "" {
		s.Kind = Compatible
		listed, err = listModels(ctx, s.client, "/v1/models")
	}
	for _, m := range listed {
		s.Models = append(s.Models, Model{Name: m.ID, Quant: m.Quantization, MLX: m.Format == "mlx", Loaded: m.State == "loaded"})
	}
	return err
}

func (openAI) request(model, prompt string, answer int, _ Plan) (string, map[string]any) {
	return "/v1/chat/completions", map[string]any{
		"model": model, "messages": []map[string]string{{"role": "user", "content": prompt}},
		"max_tokens": answer, "stream": true, "stream_options": map[string]bool{"include_usage": true},
	}
}

// drafts is LM Studio's sign of speculative decoding.
type drafts struct {
	Drafted int `json:"total_draft_tokens_count"`
}

type chatChunk struct {
	Error   complaint
	Choices []struct {
		Delta struct {
			Content, Reasoning string
			ReasoningContent   string `json:"reasoning_content"`
		}
		Finish string `json:"finish_reason"`
	}
	Usage *struct {
		drafts
		Prompt  int `json:"prompt_tokens"`
		Answer  int `json:"completion_tokens"`
		Details struct {
			Cached int `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
	}
	Stats   drafts
	Timings *llamaTimings
}

func (openAI) decode(line []byte) (e event, err error) {
	if string(line) == "[DONE]" {
		return event{finished: true, last: true}, nil
	}
	var chunk chatChunk
	switch err := json.Unmarshal(line, &chunk); {
	case chunk.Error != "":
		return e, chunk.Error.err()
	case err != nil || (chunk.Choices == nil && chunk.Usage == nil):
		return e, nonsense(line)
	}
	for _, choice := range chunk.Choices {
		e.token, e.finished = choice.Delta.Content+choice.Delta.Reasoning+choice.Delta.ReasoningContent != "", choice.Finish != ""
	}
	if e.account = chunk.Timings.account(); e.account == nil && chunk.Usage != nil {
		u := chunk.Usage
		e.account = &account{cached: u.Details.Cached, prompt: u.Prompt - u.Details.Cached, answer: u.Answer, speculative: u.Drafted > 0}
	}
	e.speculative = chunk.Stats.Drafted > 0
	return e, nil
}

func (openAI) inspect(ctx context.Context, c *client, r *Result) {
	if r.Kind != LMStudio {
		return
	}
	listed, _ := listModels(ctx, c, lmStudioModels)
	if i := slices.IndexFunc(listed, func(m listedModel) bool { return m.ID == r.Model.Name }); i >= 0 {
		r.Setup.Context = listed[i].Context
	}
}
