package runtimes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
)

// ollama follows Ollama's docs/api.md.
type ollama struct{}

// ollamaList is the reply of /api/tags and of /api/ps.
type ollamaList struct{ Models []ollamaModel }

type ollamaModel struct {
	Name       string
	Size       catalog.Bytes
	VRAM       catalog.Bytes `json:"size_vram"`
	Context    int           `json:"context_length"`
	RemoteHost string        `json:"remote_host"`
	Details    struct {
		Format string
		Quant  string `json:"quantization_level"`
		Params string `json:"parameter_size"`
	}
}

func (l ollamaList) index(name string) int {
	return slices.IndexFunc(l.Models, func(m ollamaModel) bool { return m.Name == name })
}

func (ollama) greet(ctx context.Context, s *Server) error {
	about, err := ask[struct{ Version string }](ctx, s.client, "/api/version", nil)
	if err != nil {
		return err
	}
	if about.Version == "" {
		return errors.New("it is not Ollama")
	}
	tags, err := ask[ollamaList](ctx, s.client, "/api/tags", nil)
	if err != nil {
		return err
	}
	running, _ := ask[ollamaList](ctx, s.client, "/api/ps", nil)
	s.Kind, s.Version = Ollama, about.Version
	for _, m := range tags.Models {
		s.Models = append(s.Models, Model{
			Name: m.Name, Quant: m.Details.Quant, Size: m.Size, Params: paramCount(m.Details.Params), MLX: m.Details.Format == "safetensors",
			Cloud:  m.RemoteHost != "" || strings.HasSuffix(m.Name, "-cloud") || strings.HasSuffix(m.Name, ":cloud"),
			Loaded: running.index(m.Name) >= 0,
		})
	}
	return nil
}

// request is raw, so that no template puts a cached system prompt first.
func (ollama) request(model, prompt string, answer int, plan Plan) (string, map[string]any) {
	options := map[string]int{"num_predict": answer}
	if plan.Context > 0 {
		options["num_ctx"] = plan.Context
	}
	return "/api/generate", map[string]any{"model": model, "prompt": prompt, "raw": true, "stream": true, "options": options}
}

func (ollama) decode(line []byte) (event, error) {
	var reply struct {
		Error              complaint
		Response, Thinking string
		Done               *bool
		Load               time.Duration `json:"load_duration"`
		Prompt             int           `json:"prompt_eval_count"`
		Reading            time.Duration `json:"prompt_eval_duration"`
		Answer             int           `json:"eval_count"`
		Writing            time.Duration `json:"eval_duration"`
	}
	switch err := json.Unmarshal(line, &reply); {
	case reply.Error != "":
		return event{}, reply.Error.err()
	case err != nil || reply.Done == nil:
		return event{}, nonsense(line)
	case !*reply.Done:
		return event{token: reply.Response+reply.Thinking != ""}, nil
	}
	return event{finished: true, last: true, account: &account{
		prompt: reply.Prompt, answer: reply.Answer, load: estimator.Seconds(reply.Load.Seconds()),
		prefill: rate(reply.Prompt, estimator.Seconds(reply.Reading.Seconds())), decode: rate(reply.Answer, estimator.Seconds(reply.Writing.Seconds())),
	}}, nil
}

var (
	modelfileSource    = regexp.MustCompile(`(?m)^FROM (.*sha256-[0-9a-f]+)\r?$`)
	modelfileDraft     = regexp.MustCompile(`(?m)^DRAFT `)
	modelfileParameter = regexp.MustCompile(`(?m)^PARAMETER (\w+) (\d{1,7})\r?$`)
)

// show gives a model's Modelfile, and the path of its weights. Either may be empty.
func show(ctx context.Context, c *client, name string) (modelfile, path string) {
	shown, _ := ask[struct{ Modelfile string }](ctx, c, "/api/show", map[string]any{"model": name})
	if source := modelfileSource.FindStringSubmatch(shown.Modelfile); source != nil {
		path = source[1]
	}
	return shown.Modelfile, path
}

// loaded finds a model among those that run. Tags that share their weights share
// one runner, which is listed under the tag that loaded it.
func loaded(ctx context.Context, c *client, model Model) (ollamaModel, bool) {
	running, _ := ask[ollamaList](ctx, c, "/api/ps", nil)
	i := running.index(model.Name)
	if i < 0 && model.Path != "" {
		i = slices.IndexFunc(running.Models, func(m ollamaModel) bool {
			_, path := show(ctx, c, m.Name)
			return path == model.Path
		})
	}
	if i < 0 {
		return ollamaModel{}, false
	}
	return running.Models[i], true
}

func (ollama) inspect(ctx context.Context, c *client, r *Result) {
	modelfile, path := show(ctx, c, r.Model.Name)
	r.Model.Path = cmp.Or(path, r.Model.Path)
	r.Setup.Speculative = modelfileDraft.MatchString(modelfile)
	for _, parameter := range modelfileParameter.FindAllStringSubmatch(modelfile, -1) {
		switch n, _ := strconv.Atoi(parameter[2]); parameter[1] {
		case "num_thread":
			r.Setup.Threads = n
		case "num_batch":
			r.Setup.MicroBatch = n
		case "draft_num_predict":
			r.Setup.Speculative = n > 0
		}
	}
	if m, found := loaded(ctx, c, r.Model); found && m.Size > 0 {
		r.Setup.Context, r.Setup.GPUShare = m.Context, new(min(max(float64(m.VRAM)/float64(m.Size), 0), 1))
	}
}
