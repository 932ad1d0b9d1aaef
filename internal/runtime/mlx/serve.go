package mlx

import (
	"context"
	"errors"

	"tokcast/catalog"
	"tokcast/internal/base/guard"
	"tokcast/internal/runtime"
)

// Program implements runtime.Runtime.
func (Runtime) Program(c runtime.Computer) string { return c.FindProgram("mlx_lm.server") }

// Examine learns nothing, since its server has no flag for the version.
func (Runtime) Examine(context.Context, runtime.Computer, *runtime.Installation) {}

// Install follows mlx-lm's README.
func (Runtime) Install(string) runtime.Install {
	return runtime.Install{Page: "https://github.com/ml-explore/mlx-lm", Command: "pip install mlx-lm"}
}

// Holds is false, since a server of MLX's is not told from others.
func (Runtime) Holds(*runtime.Server, catalog.Download) bool { return false }

// Serve waits for a first token, since the server listens while it still downloads and loads.
func (Runtime) Serve(ctx context.Context, s *runtime.Session) error {
	env, err := s.Environment(ctx, "HF_HUB_DISABLE_XET=1") // so that the files grow where they can be seen
	if err != nil {
		return err
	}
	args, watch := s.Plan.Steps[0].Args, s.WatchCache(s.Computer.HubCache().Path)
	s.Name = args[1] // a request for another name would load another model
	err = s.StartServer(ctx, func(port string) guard.Task {
		return guard.Task{Command: append(append([]string{s.On.Program}, args...), "--host", "127.0.0.1", "--port", port), Env: env}
	}, func(c *runtime.Client) error {
		watch(false)
		_, err := runtime.Ask[struct{}](ctx, c, "/health", nil)
		return err
	})
	if err != nil {
		return err
	}
	answered := make(chan error, 1)
	go func() {
		path, body := runtime.OpenAI{}.Request(s.Name, "Hello", 1, runtime.Trial{})
		body["stream"] = false
		_, err := runtime.Ask[struct{}](ctx, s.Server.Client, path, body)
		answered <- err
	}()
	return runtime.Poll(ctx, func() (bool, error) {
		watch(false)
		select {
		case err := <-answered:
			return true, err
		case <-s.Ward.Ended:
			return false, errors.New("its server ended")
		default:
			return false, nil
		}
	})
}

// Downloads implements runtime.Runtime.
func (Runtime) Downloads(c runtime.Computer) string { return c.HubCache().Path }

// Starts implements runtime.Runtime.
func (Runtime) Starts(*runtime.Installation, runtime.Launch) bool { return true }

// TakesSlices implements runtime.Runtime.
func (Runtime) TakesSlices(*runtime.Installation) bool { return false }
