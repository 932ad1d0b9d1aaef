package ollama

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
	"tokcast/internal/runtime"
)

// modelList is the reply of /api/tags and of /api/ps.
type modelList struct{ Models []listedModel }

type listedModel struct {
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

func (l modelList) index(name string) int {
	return slices.IndexFunc(l.Models, func(m listedModel) bool { return m.Name == name })
}

// Greet implements runtime.API.
func (Runtime) Greet(ctx context.Context, s *runtime.Server) error {
	about, err := runtime.Ask[struct{ Version string }](ctx, s.Client, "/api/version", nil)
	if err != nil {
		return err
	}
	if about.Version == "" {
		return errors.New("it is not Ollama")
	}
	tags, err := runtime.Ask[modelList](ctx, s.Client, "/api/tags", nil)
	if err != nil {
		return err
	}
	running, _ := runtime.Ask[modelList](ctx, s.Client, "/api/ps", nil)
	s.Version = about.Version
	for _, m := range tags.Models {
		s.Models = append(s.Models, runtime.Model{
			Name: m.Name, Quant: m.Details.Quant, Size: m.Size, Params: runtime.ParamCount(m.Details.Params), MLX: m.Details.Format == "safetensors",
			Cloud:  m.RemoteHost != "" || strings.HasSuffix(m.Name, "-cloud") || strings.HasSuffix(m.Name, ":cloud"),
			Loaded: running.index(m.Name) >= 0,
		})
	}
	return nil
}

// Request is raw, so that no template puts a cached system prompt first.
func (Runtime) Request(model, prompt string, answer int, trial runtime.Trial) (string, map[string]any) {
	options := map[string]int{"num_predict": answer}
	if trial.Context > 0 {
		options["num_ctx"] = trial.Context
	}
	return "/api/generate", map[string]any{"model": model, "prompt": prompt, "raw": true, "stream": true, "options": options}
}

// Decode implements runtime.API.
func (Runtime) Decode(line []byte) (runtime.Event, error) {
	var reply struct {
		Error              runtime.Complaint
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
		return runtime.Event{}, reply.Error.Err()
	case err != nil || reply.Done == nil:
		return runtime.Event{}, runtime.Nonsense(line)
	case !*reply.Done:
		return runtime.Event{Token: reply.Response+reply.Thinking != ""}, nil
	}
	return runtime.Event{Finished: true, Last: true, Account: &runtime.Account{
		Prompt: reply.Prompt, Answer: reply.Answer, Load: estimator.Seconds(reply.Load.Seconds()),
		Prefill: runtime.Rate(reply.Prompt, estimator.Seconds(reply.Reading.Seconds())), Decode: runtime.Rate(reply.Answer, estimator.Seconds(reply.Writing.Seconds())),
	}}, nil
}

var (
	modelfileSource    = regexp.MustCompile(`(?m)^FROM (.*sha256-[0-9a-f]+)\r?$`)
	modelfileDraft     = regexp.MustCompile(`(?m)^DRAFT `)
	modelfileParameter = regexp.MustCompile(`(?m)^PARAMETER (\w+) (\d{1,7})\r?$`)
)

// show gives a model's Modelfile, and the path of its weights. Either may be empty.
func show(ctx context.Context, c *runtime.Client, name string) (modelfile, path string) {
	shown, _ := runtime.Ask[struct{ Modelfile string }](ctx, c, "/api/show", map[string]any{"model": name})
	if source := modelfileSource.FindStringSubmatch(shown.Modelfile); source != nil {
		path = source[1]
	}
	return shown.Modelfile, path
}

// loaded finds a model among those that run. Tags that share their weights share
// one runner, which is listed under the tag that loaded it.
func loaded(ctx context.Context, c *runtime.Client, model runtime.Model) (listedModel, bool) {
	running, _ := runtime.Ask[modelList](ctx, c, "/api/ps", nil)
	i := running.index(model.Name)
	if i < 0 && model.Path != "" {
		i = slices.IndexFunc(running.Models, func(m listedModel) bool {
			_, path := show(ctx, c, m.Name)
			return path == model.Path
		})
	}
	if i < 0 {
		return listedModel{}, false
	}
	return running.Models[i], true
}

// Inspect implements runtime.API.
func (Runtime) Inspect(ctx context.Context, c *runtime.Client, r *runtime.Result) {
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
			r.Setup.Speculative, r.Setup.DraftMax = n > 0, n
		}
	}
	if m, found := loaded(ctx, c, r.Model); found && m.Size > 0 {
		r.Setup.Context, r.Setup.GPUShare = m.Context, new(min(max(float64(m.VRAM)/float64(m.Size), 0), 1))
	}
}
