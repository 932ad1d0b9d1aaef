package llamacpp

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/guard"
	"tokcast/internal/runtime"
)

// Serve starts a server with the plan's settings or, with no program at hand, asks the one that runs.
func (r Runtime) Serve(ctx context.Context, s *runtime.Session) error {
	if !r.Starts(&s.On, s.Launch) {
		return r.serveOnRunning(ctx, s)
	}
	step := s.Plan.Steps[0]
	command := append([]string{s.On.Program}, step.Args...)
	for _, flag := range step.Found {
		value, err := s.Value(ctx, flag)
		if err != nil {
			return err
		}
		command = append(command, flag.Name, value)
	}
	// Only at this level does its log say where the layers went. The variable has had both names.
	env, err := s.Environment(ctx, "LLAMA_LOG_VERBOSITY=4", "LLAMA_ARG_LOG_VERBOSITY=4")
	if err != nil {
		return err
	}
	s.Name = s.ServedName()
	watch := s.WatchCache(r.Downloads(s.Computer))
	err = s.StartServer(ctx, func(port string) guard.Task {
		return guard.Task{Command: append(command, "--alias", s.Name, "--host", "127.0.0.1", "--port", port), Env: env}
	}, func(c *runtime.Client) error {
		watch(strings.Contains(s.Ward.Log(), "loading model"))
		_, err := runtime.Ask[struct{}](ctx, c, "/health", nil)
		return err
	})
	if err != nil {
		return err
	}
	r.check(ctx, s)
	readLog(s.Ward.Log(), &s.Loaded)
	return nil
}

func (r Runtime) check(ctx context.Context, s *runtime.Session) {
	result := runtime.Result{Model: runtime.Model{Name: s.Name}}
	r.Inspect(ctx, s.Server.Client, &result)
	props, _ := runtime.Ask[properties](ctx, s.Server.Client, propsOf(s.Name), nil)
	s.Loaded, s.Slots, s.ChatURL = result.Setup, props.Slots, s.Server.Address
}

var (
	offloaded = regexp.MustCompile(`offloaded (\d+)/\d+ layers`)
	cacheType = regexp.MustCompile(`K \((\w+)\)`)
)

// readLog reads the last load, since a trial that fits the memory comes first.
func readLog(log string, loaded *runtime.Setup) {
	last := func(pattern *regexp.Regexp) string {
		if matches := pattern.FindAllStringSubmatch(log, -1); matches != nil {
			return matches[len(matches)-1][1]
		}
		return ""
	}
	loaded.CacheType = estimator.CacheType(last(cacheType))
	if layers, err := strconv.Atoi(last(offloaded)); err == nil {
		loaded.GPULayers = &layers
	}
	if strings.Contains(log, "no usable GPU found") {
		loaded.GPULayers = new(0)
	}
}

// servedAs is the name under which a server has a file, or "".
func servedAs(server *runtime.Server, d catalog.Download) string {
	i := slices.IndexFunc(server.Models, func(m runtime.Model) bool {
		return strings.EqualFold(m.Name, routerName(d)) || (m.Path != "" && (m.Path == d.Path || (d.File != "" && strings.HasSuffix(m.Path, d.File))))
	})
	if i < 0 {
		return ""
	}
	return server.Models[i].Name
}

// Holds implements runtime.Runtime.
func (Runtime) Holds(server *runtime.Server, d catalog.Download) bool {
	return servedAs(server, d) != ""
}

// Downloads implements runtime.Runtime.
func (Runtime) Downloads(c runtime.Computer) string {
	return cmp.Or(c.PathIn("LLAMA_CACHE"), c.HubCache().Path)
}

// Starts leaves a server that has the model to serve it.
func (r Runtime) Starts(in *runtime.Installation, l runtime.Launch) bool {
	return in.Program != "" && (in.Server == nil || !r.Holds(in.Server, l.File()))
}

// TakesSlices implements runtime.Runtime.
func (Runtime) TakesSlices(in *runtime.Installation) bool { return in.Program != "" }
