package run

import (
	"errors"
	"net/http/httptest"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/dev/fakehub"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/hub"
)

func TestTheFileIsCheckedBeforeItsDownload(t *testing.T) {
	t.Cleanup(func() { catalog.Use(catalog.BuiltIn) })
	e := must(settings.Settings{Machine: "4070"}.Estimator(settings.Home{}))
	x := must(e.Estimate(must(catalog.FindModel("llama 3.1 8b")), catalog.GGUF.Usual()))
	stand := &fakehub.Hub{Repos: map[string][]fakehub.File{x.Download.Repo: {{Path: "renamed-Q4_K_M.gguf", Size: int64(x.File) + 7}}}}
	server := httptest.NewServer(stand)
	p := &Proposal{Request: Request{Estimator: e, Model: x.Model, Models: catalog.Models()}, Estimate: x, Fetches: true}
	p.env = Env{Hub: hub.Client{Endpoint: server.URL}, Store: store.Store{Dir: t.TempDir()}}
	if now, err := p.verified(t.Context()); err != nil || now.Download.File != "renamed-Q4_K_M.gguf" {
		t.Errorf("a renamed file: %v", err)
	}

	stand.Repos[x.Download.Repo][0].Path = "other-Q4_0.gguf"
	_, err := p.verified(t.Context())
	if other := p.Rescue(err); !errors.Is(err, errOutdated) || other == nil || other.Estimate.Model.ID != x.Model.ID || other.Estimate.Download.Repo == x.Download.Repo {
		t.Errorf("a file that has gone: %v, and instead %+v", err, other)
	}

	server.Close()
	if now, err := p.verified(t.Context()); err != nil || now != x {
		t.Errorf("with no Hub: %v", err)
	}
}
