package ollama

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/guard"
	"tokcast/internal/runtime"
)

// Serve does by Ollama's API what the plan's steps do by its program.
func (r Runtime) Serve(ctx context.Context, s *runtime.Session) error {
	s.Server, s.Name = s.On.Server, ownName(s.Launch)
	if r.Starts(&s.On, s.Launch) || (s.On.Program != "" && s.Private != "") {
		if err := startOwn(ctx, s); err != nil {
			return err
		}
	}
	create, err := fetch(ctx, s)
	if err != nil {
		return err
	}
	values := map[string]int{}
	for _, each := range parameters(s.Launch) {
		values[each.name] = each.value
	}
	create["model"], create["parameters"] = s.Name, values
	if s.Private != "" {
		err = removeAtTheEnd(s)
	} else if !lists(s.Server, s.Name+":latest") {
		s.OnFailure(func(ctx context.Context) { remove(ctx, s) })
	}
	if err != nil {
		return err
	}
	s.Report(runtime.Stage{Name: runtime.Loading})
	if err := follow(ctx, s, "/api/create", create, func(progress) {}); err != nil {
		return err
	}
	s.OnClose(func(ctx context.Context) { _ = generate(ctx, s, map[string]any{"model": s.Name, "keep_alive": 0}) })
	if err := generate(ctx, s, map[string]any{"model": s.Name}); err != nil {
		return err
	}
	result := runtime.Result{Model: runtime.Model{Name: s.Name + ":latest"}}
	r.Inspect(ctx, s.Server.Client, &result)
	s.Loaded, s.ChatHint = result.Setup, "Choose "+s.Name+" in Ollama's app, or in a terminal enter: ollama run "+s.Name
	if s.Ward != nil {
		s.ChatHint = "To chat in a terminal, set OLLAMA_HOST to " + strings.TrimPrefix(s.Server.Address, "http://") + ", and enter: ollama run " + s.Name
	}
	return nil
}

func startOwn(ctx context.Context, s *runtime.Session) error {
	s.Plan.Env = append(s.Plan.Env, ownServer(s.Launch)...)
	env, err := s.Environment(ctx)
	if err != nil {
		return err
	}
	if s.Private != "" {
		env = append(env, "OLLAMA_MODELS="+s.Private, "OLLAMA_NO_CLOUD=1")
	}
	return s.StartServer(ctx, func(port string) guard.Task {
		return guard.Task{Command: []string{s.On.Program, "serve"}, Env: append(env, "OLLAMA_HOST=127.0.0.1:"+port)}
	}, func(c *runtime.Client) error {
		_, err := runtime.Ask[struct{}](ctx, c, "/api/version", nil)
		return err
	})
}

// generate with no prompt loads or unloads a model.
func generate(ctx context.Context, s *runtime.Session, body map[string]any) error {
	body["stream"] = false
	reply, err := runtime.Ask[struct {
		Error runtime.Complaint
		Done  bool
	}](ctx, s.Server.Client, "/api/generate", body)
	if err == nil && !reply.Done && reply.Error == "" {
		return runtime.Nonsense(nil)
	}
	if err != nil {
		return err
	}
	return reply.Error.Err()
}

// removeAtTheEnd has a guardian take a private model off the user's server too, should Tokcast be killed.
func removeAtTheEnd(s *runtime.Session) (err error) {
	s.OnClose(func(ctx context.Context) { remove(ctx, s) })
	if s.Ward == nil {
		s.Ward, err = s.Yard.Start(guard.Task{Delete: &guard.Request{URL: s.Server.Address + "/api/delete", Body: naming(s)}})
	}
	return err
}

func naming(s *runtime.Session) string { return `{"model": "` + s.Name + `"}` }

func remove(ctx context.Context, s *runtime.Session) {
	if reply, err := s.Server.Client.Send(ctx, http.MethodDelete, "/api/delete", strings.NewReader(naming(s))); err == nil {
		_ = reply.Close()
	}
}

func lists(server *runtime.Server, name string) bool {
	return slices.ContainsFunc(server.Models, func(m runtime.Model) bool { return strings.EqualFold(m.Name, name) })
}

// heldAs is the name under which a server has a file, or "". On Apple silicon a short tag may be another build.
func heldAs(server *runtime.Server, d catalog.Download) string {
	for _, name := range append([]string{pullName(d)}, d.Aliases...) {
		for _, m := range server.Models {
			if strings.EqualFold(m.Name, name) && m.MLX == (d.Format() != catalog.GGUF) {
				return m.Name
			}
		}
	}
	return ""
}

// Holds implements runtime.Runtime.
func (Runtime) Holds(server *runtime.Server, d catalog.Download) bool { return heldAs(server, d) != "" }

// Downloads implements runtime.Runtime.
func (r Runtime) Downloads(c runtime.Computer) string { return r.Folders(c)[0].Path }

// Starts implements runtime.Runtime.
func (Runtime) Starts(in *runtime.Installation, l runtime.Launch) bool {
	return in.Program != "" && (in.Server == nil || len(serverSettings(l)) > 0)
}

// TakesSlices implements runtime.Runtime.
func (Runtime) TakesSlices(*runtime.Installation) bool { return true }
