package fakehub

import (
	"encoding/json"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/synthetic"
)

// list gives an account's repositories that have files, the last changed first, two to a page.
func (h *Hub) list(w http.ResponseWriter, r *http.Request) {
	const perPage = 2
	query := r.URL.Query()
	own := slices.DeleteFunc(append([]hub.Repo{}, h.About...), func(repo hub.Repo) bool {
		return catalog.Owner(repo.ID) != query.Get("author") || h.Repos[repo.ID] == nil
	})
	slices.SortStableFunc(own, func(a, b hub.Repo) int { return b.Modified.Compare(a.Modified) })
	from, _ := strconv.Atoi(query.Get("cursor"))
	if own = own[min(from, len(own)):]; len(own) > perPage {
		query.Set("cursor", strconv.Itoa(from+perPage))
		w.Header().Set("Link", `<http://`+r.Host+`/api/models?`+query.Encode()+`>; rel="next"`)
	}
	_ = json.NewEncoder(w).Encode(own[:min(len(own), perPage)])
}

func (h *Hub) about(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("owner") + "/" + r.PathValue("name")
	if i := slices.IndexFunc(h.About, func(repo hub.Repo) bool { return repo.ID == id }); i >= 0 {
		_ = json.NewEncoder(w).Encode(h.About[i])
	} else {
		http.NotFound(w, r)
	}
}

// Publish adds a repository with a header of the model in Q4_K_M, written into a folder, and lists it in Q8_0 too.
func (h *Hub) Publish(about hub.Repo, model *catalog.Model, dir string) error {
	stem := strings.TrimSuffix(path.Base(about.ID), "GGUF")
	local := filepath.Join(dir, strings.ReplaceAll(about.ID, "/", "--"))
	params, _ := model.Params()
	if h.Repos == nil {
		h.Repos = map[string][]File{}
	}
	h.Unhashed, h.About = true, append(h.About, about)
	h.Repos[about.ID] = []File{{Path: stem + "Q4_K_M.gguf", Local: local}, {Path: stem + "Q8_0.gguf", Size: params * 17 / 16}}
	return synthetic.Write(local, model, synthetic.Options{Architecture: model.Architecture, Quant: catalog.GGUF.Usual()})
}
