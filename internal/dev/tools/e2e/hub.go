package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"path"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/dev/fakehub"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// checkHub has llama-server choose among the catalog's real file names, for every file that
// it is sent to by quantization, and for one in ten of those that it is sent to by name.
func (l lab) checkHub(ctx context.Context) (all error) {
	hub := &fakehub.Hub{Repos: catalogRepos()}
	server := httptest.NewServer(hub)
	defer server.Close()
	s, err := l.newSite()
	if err != nil {
		return err
	}
	s.env = append(s.env, "LLAMA_OFFLINE=0", "MODEL_ENDPOINT="+server.URL+"/")
	e, err := estimator.New(catalog.Typical(), estimator.Workloads()[0], estimator.Options{})
	if err != nil {
		return err
	}
	seen, byName, byQuant := 0, 0, 0
	for _, m := range catalog.Models() {
		for _, quant := range e.Obtainable(m) {
			x, err := e.Estimate(m, quant)
			if err != nil {
				return err
			}
			seen++
			switch {
			case x.Download.File == "":
				byQuant++
			case seen%10 == 0:
				byName++
			default:
				continue
			}
			step := runtimes.Plan(runtime.Launch{Estimate: x}).Steps[0]
			_, _ = s.run(ctx, append([]string{step.Program}, step.Args...)...) // it fails, since the files are only listed
			want, asked := path.Join(x.Download.Repo, fileName(m, *x.Download)), hub.Asked()
			if !slices.Contains(asked, want) || (x.Download.Parts() == 1 && len(slices.Compact(asked)) > 1) {
				all = errors.Join(all, fmt.Errorf("%s asks for %v, not for %s", strings.Join(step.Args[:4], " "), asked, want))
			}
		}
	}
	fmt.Printf("Of %d files, llama-server was sent to %d by name and to %d by quantization.\n", seen, byName, byQuant)
	return cmp.Or(ctx.Err(), all)
}

func catalogRepos() map[string][]fakehub.File {
	repos := map[string][]fakehub.File{}
	for _, m := range catalog.Models() {
		params, _ := m.Params()
		for _, d := range m.Downloads {
			size := cmp.Or(int64(d.Size), params/4) // Tokcast refuses a size that is impossible for the model
			for part := 1; d.Repo != "" && d.Format() == catalog.GGUF && part <= d.Parts(); part++ {
				name := strings.Replace(fileName(m, d), "-00001-", fmt.Sprintf("-%05d-", part), 1)
				repos[d.Repo] = append(repos[d.Repo], fakehub.File{Tag: cmp.Or(d.Label, d.Quant), Path: name, Size: size / int64(d.Parts())})
			}
		}
	}
	return repos
}

// fileName gives a file whose name is unknown the one that publishers usually choose.
func fileName(m *catalog.Model, d catalog.Download) string {
	return cmp.Or(d.File, path.Base(m.ID)+"-"+cmp.Or(d.Label, d.Quant)+".gguf")
}
