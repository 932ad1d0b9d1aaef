package lmstudio

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/guard"
	"tokcast/internal/runtime"
)

// Serve downloads by the REST API, which tells the progress, and loads by lms, which alone can place layers.
func (r Runtime) Serve(ctx context.Context, s *runtime.Session) error {
	s.Server = s.On.Server
	if s.Server == nil && s.On.Program == "" {
		return runtime.Refusal("LM Studio's server runs, but does not answer. If it wants a token, set TOKCAST_API_KEY and give its address")
	}
	if s.Server == nil {
		if err := start(ctx, s); err != nil {
			return err
		}
	}
	var err error
	if d := s.File(); !d.OnDisk() && !r.Holds(s.Server, d) {
		err = download(ctx, s)
	}
	if err != nil {
		return err
	}
	s.Report(runtime.Stage{Name: runtime.Loading})
	s.OnClose(func(ctx context.Context) {
		_, _ = runtime.Ask[struct{}](ctx, s.Server.Client, "/api/v1/models/unload", map[string]any{"instance_id": s.Name})
	})
	if s.On.Program != "" {
		err = loadByProgram(ctx, s)
	} else {
		err = loadByAPI(ctx, s)
	}
	if err != nil {
		return err
	}
	s.ChatHint = "To chat, open LM Studio and choose " + s.Name + "."
	return check(ctx, s)
}

func start(ctx context.Context, s *runtime.Session) error {
	return s.StartServer(ctx, func(port string) guard.Task {
		return guard.Task{
			Command: []string{s.On.Program, "server", "start", "--bind", "127.0.0.1", "--port", port},
			Undo:    []string{s.On.Program, "server", "stop"}, Env: s.Computer.Environ,
		}
	}, func(c *runtime.Client) error {
		_, err := models(ctx, c)
		return err
	})
}

// Holds goes by the name, since the list does not give a model's repository.
func (Runtime) Holds(server *runtime.Server, d catalog.Download) bool {
	return slices.ContainsFunc(server.Models, func(m runtime.Model) bool { return isFile(m.Name, m.Quant, d) })
}

func isFile(key, quant string, d catalog.Download) bool {
	key, _, _ = strings.Cut(key, "@")
	sameQuant := d.Format() != catalog.GGUF || strings.EqualFold(quant, strings.TrimPrefix(d.Quant, "UD-")) || strings.EqualFold(quant, d.Quant)
	return d.Repo != "" && strings.EqualFold(key[strings.LastIndex(key, "/")+1:], modelKey(d.Repo)) && sameQuant
}

type downloadStatus struct {
	Job    string `json:"job_id"`
	Status string
	Done   catalog.Bytes `json:"downloaded_bytes"`
	Total  catalog.Bytes `json:"total_size_bytes"`
}

// download cannot be cancelled by the API: LM Studio goes on with it, and shows it in its own window.
func download(ctx context.Context, s *runtime.Session) error {
	d, c := s.File(), s.Server.Client
	request := map[string]any{"model": "https://huggingface.co/" + d.Repo}
	if d.Format() == catalog.GGUF {
		request["quantization"] = cmp.Or(d.Label, d.Quant)
	}
	now, err := runtime.Ask[downloadStatus](ctx, c, "/api/v1/models/download", request)
	if err != nil || now.Status == "already_downloaded" {
		return err
	}
	path := "/api/v1/models/download/status/" + url.PathEscape(now.Job)
	return runtime.Poll(ctx, func() (bool, error) {
		now, err := runtime.Ask[downloadStatus](ctx, c, path, nil)
		s.Report(runtime.Stage{Name: runtime.Downloading, Done: now.Done, Total: now.Total})
		switch {
		case err != nil:
		case now.Status == "failed":
			err = runtime.Refusal("the download failed. LM Studio's own window says why, and can resume it")
		case now.Status == "paused":
			err = runtime.Refusal("the download is paused. Resume it in LM Studio's window, and try again")
		}
		return now.Status == "completed", err
	})
}

// loadByProgram carries out the plan's steps that import and load the file.
func loadByProgram(ctx context.Context, s *runtime.Session) error {
	s.Name = s.ServedName()
	for _, step := range s.Plan.Steps {
		command := append([]string{s.On.Program}, step.Args...)
		switch step.Args[0] {
		case "load":
			command = append(command, "--identifier", s.Name)
		case "import":
		default:
			continue
		}
		if err := carryOut(ctx, s, command); err != nil {
			return err
		}
	}
	return nil
}

func carryOut(ctx context.Context, s *runtime.Session, command []string) error {
	ward, err := s.Yard.Start(guard.Task{Command: command, Env: s.Computer.Environ})
	if err != nil {
		return err
	}
	defer ward.Stop()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-ward.Ended:
	}
	if ward.Status() != "exit status 0" {
		return runtime.Diagnose(s.Runtime.Title, "lms "+command[1]+" failed", ward.Log())
	}
	return nil
}

func loadByAPI(ctx context.Context, s *runtime.Session) error {
	listed, err := models(ctx, s.Server.Client)
	i := slices.IndexFunc(listed, func(m model) bool { return isFile(m.Key, m.Quantization.Name, s.File()) })
	if i < 0 {
		return cmp.Or(err, error(runtime.Refusal("LM Studio does not list the file under its repository's name. Load it in LM Studio's window")))
	}
	request := map[string]any{"model": listed[i].Key, "context_length": s.Context, "flash_attention": !s.Options.NoFlashAttention}
	reply, err := runtime.Ask[struct {
		ID string `json:"instance_id"`
	}](ctx, s.Server.Client, "/api/v1/models/load", request)
	s.Name = reply.ID
	return err
}

// model is an entry of /api/v1/models.
type model struct {
	Key          string
	Quantization struct{ Name string }
	Instances    []struct {
		ID     string
		Config struct {
			Context  int `json:"context_length"`
			Parallel int
			Flash    *bool `json:"flash_attention"`
		}
	} `json:"loaded_instances"`
}

func models(ctx context.Context, c *runtime.Client) ([]model, error) {
	reply, err := runtime.Ask[struct{ Models []model }](ctx, c, "/api/v1/models", nil)
	if err == nil && reply.Models == nil {
		err = errNotLMStudio
	}
	return reply.Models, err
}

func check(ctx context.Context, s *runtime.Session) error {
	listed, err := models(ctx, s.Server.Client)
	for _, m := range listed {
		for _, instance := range m.Instances {
			if c := instance.Config; instance.ID == s.Name {
				s.Loaded, s.Slots = runtime.Setup{Context: c.Context, NoFlashAttention: c.Flash != nil && !*c.Flash}, c.Parallel
				return nil
			}
		}
	}
	return cmp.Or(err, errors.New("it does not list the model as loaded"))
}

// Downloads implements runtime.Runtime.
func (Runtime) Downloads(c runtime.Computer) string { return downloads(c) }

// Starts implements runtime.Runtime.
func (Runtime) Starts(in *runtime.Installation, _ runtime.Launch) bool { return in.Server == nil }

// TakesSlices implements runtime.Runtime.
func (Runtime) TakesSlices(*runtime.Installation) bool { return false }
