package runtime

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
)

// OpenAI follows OpenAI's chat completions. A runtime embeds it for what its own API lacks.
type OpenAI struct{}

// ListedModel is an entry of a list of models, with what llama-server and LM Studio add.
type ListedModel struct {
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

// ListModels reads a list in OpenAI's form, without the embedding models.
func ListModels(ctx context.Context, c *Client, path string) ([]ListedModel, error) {
	reply, err := Ask[struct{ Data []json.RawMessage }](ctx, c, path, nil)
	if err == nil && reply.Data == nil {
		err = errors.New("it lists no models")
	}
	listed := make([]ListedModel, len(reply.Data))
	for i, entry := range reply.Data {
		_ = json.Unmarshal(entry, &listed[i]) // another server may use a key in another way
	}
	return slices.DeleteFunc(listed, func(m ListedModel) bool { return m.ID == "" || m.Type == "embeddings" }), err
}

// Greet implements API.
func (OpenAI) Greet(ctx context.Context, s *Server) error {
	listed, err := ListModels(ctx, s.Client, "/v1/models")
	for _, m := range listed {
		s.Models = append(s.Models, Model{Name: m.ID, Quant: m.Quantization, Loaded: m.State == "loaded"})
	}
	return err
}

// Request implements API.
func (OpenAI) Request(model, prompt string, answer int, _ Trial) (string, map[string]any) {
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
	Error   Complaint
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
	Timings *LlamaTimings
}

// Decode implements API.
func (OpenAI) Decode(line []byte) (e Event, err error) {
	if string(line) == "[DONE]" {
		return Event{Finished: true, Last: true}, nil
	}
	var chunk chatChunk
	switch err := json.Unmarshal(line, &chunk); {
	case chunk.Error != "":
		return e, chunk.Error.Err()
	case err != nil || (chunk.Choices == nil && chunk.Usage == nil):
		return e, Nonsense(line)
	}
	for _, choice := range chunk.Choices {
		e.Token, e.Finished = choice.Delta.Content+choice.Delta.Reasoning+choice.Delta.ReasoningContent != "", choice.Finish != ""
		e.Text, e.Thought = choice.Delta.Content, choice.Delta.Reasoning+choice.Delta.ReasoningContent
	}
	e.Account = chunk.Timings.Account()
	if e.Account == nil && chunk.Usage != nil {
		u := chunk.Usage
		e.Account = &Account{Cached: u.Details.Cached, Prompt: u.Prompt - u.Details.Cached, Answer: u.Answer, Speculative: u.Drafted > 0}
	}
	e.Speculative = chunk.Stats.Drafted > 0
	return e, nil
}

// Inspect implements API. OpenAI's tells nothing of a model's settings.
func (OpenAI) Inspect(context.Context, *Client, *Result) {}

// LlamaTimings are llama-server's figures, which servers that are built on it add to OpenAI's API.
type LlamaTimings struct {
	Cached  int                       `json:"cache_n"`
	Prompt  int                       `json:"prompt_n"`
	Answer  int                       `json:"predicted_n"`
	Prefill estimator.TokensPerSecond `json:"prompt_per_second"`
	Decode  estimator.TokensPerSecond `json:"predicted_per_second"`
	Drafted int                       `json:"draft_n"`
}

// Account is nil where there are no timings.
func (t *LlamaTimings) Account() *Account {
	if t == nil {
		return nil
	}
	return &Account{Cached: t.Cached, Prompt: t.Prompt, Answer: t.Answer, Prefill: t.Prefill, Decode: t.Decode, Speculative: t.Drafted > 0}
}
