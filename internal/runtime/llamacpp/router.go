package llamacpp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tokcast/catalog"
	"tokcast/internal/runtime"
)

func routerName(d catalog.Download) string { return d.Repo + ":" + cmp.Or(d.Label, d.Quant) }

// serveOnRunning uses a server as it is: one that has the model, or a router that can fetch it.
func (r Runtime) serveOnRunning(ctx context.Context, s *runtime.Session) error {
	s.Server, s.Name = s.On.Server, servedAs(s.On.Server, s.File())
	props, err := runtime.Ask[properties](ctx, s.Server.Client, "/props", nil)
	switch {
	case err != nil:
		return err
	case s.Name == "" && (props.Role != "router" || s.File().Repo == ""):
		return runtime.Refusal("the llama-server at " + s.Server.Address + " serves another model, and Tokcast does not stop it. Put llama-server on the PATH, so that a second can be started")
	case s.Name == "":
		s.Name = routerName(s.File())
		err = fetch(ctx, s)
	}
	if err == nil && props.Role == "router" {
		err = load(ctx, s)
	}
	if err == nil {
		r.check(ctx, s)
	}
	return err
}

type routerStatus struct {
	Value    string
	Failed   bool
	Progress map[string]struct{ Done, Total catalog.Bytes }
}

// status is empty for a model that the router does not list.
func status(ctx context.Context, s *runtime.Session) (routerStatus, error) {
	type entry struct {
		ID     string
		Status routerStatus
	}
	list, err := runtime.Ask[struct{ Data []entry }](ctx, s.Server.Client, "/models", nil)
	if i := slices.IndexFunc(list.Data, func(e entry) bool { return e.ID == s.Name }); i >= 0 {
		return list.Data[i].Status, err
	}
	return routerStatus{}, err
}

func tell(ctx context.Context, s *runtime.Session, path string) error {
	_, err := runtime.Ask[struct{}](ctx, s.Server.Client, path, map[string]any{"model": s.Name})
	return err
}

func fetch(ctx context.Context, s *runtime.Session) error {
	s.OnFailure(func(ctx context.Context) { _ = tell(ctx, s, "/models/unload") }) // which cancels a download
	if err := tell(ctx, s, "/models"); err != nil {
		return err
	}
	return runtime.Poll(ctx, func() (bool, error) {
		now, err := status(ctx, s)
		stage := runtime.Stage{Name: runtime.Downloading}
		for _, file := range now.Progress {
			stage.Done, stage.Total = stage.Done+file.Done, stage.Total+file.Total
		}
		s.Report(stage)
		if err == nil && now.Value == "" {
			err = errors.New("its download failed")
		}
		return now.Value != "downloading", err
	})
}

func load(ctx context.Context, s *runtime.Session) error {
	if now, err := status(ctx, s); err != nil || now.Value == "loaded" {
		return err
	}
	s.Report(runtime.Stage{Name: runtime.Loading})
	s.OnClose(func(ctx context.Context) { _ = tell(ctx, s, "/models/unload") })
	if err := tell(ctx, s, "/models/load"); err != nil {
		return err
	}
	return runtime.Poll(ctx, func() (bool, error) {
		now, err := status(ctx, s)
		if now.Failed {
			err = errors.New("the model failed to load; the server's own log says why")
		}
		return now.Value == "loaded", err
	})
}
