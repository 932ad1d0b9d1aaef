package hub

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/model/synthetic"
)

const (
	testRepo  = "someone/Qwen3-8B-GGUF"
	testToken = "hf_madeUpForTests"
)

// fakeHub serves a folder as the Hub documents: a listing in pages, and files
// by a redirect to another host.
type fakeHub struct {
	t        *testing.T
	dir      string
	api, cdn *httptest.Server
	// gated hides the files but not the listing. A mirror's links lead to another host.
	gated, mirror, ignoresRange bool
	sent                        atomic.Int64
	serving                     sync.WaitGroup
}

func newHub(t *testing.T) *fakeHub {
	h := &fakeHub{t: t, dir: t.TempDir()}
	api := http.NewServeMux()
	api.HandleFunc("GET /api/models/"+testRepo+"/tree/{revision}", h.tree)
	api.HandleFunc("GET /"+testRepo+"/resolve/main/{path...}", h.resolve)
	api.HandleFunc("GET /api/models/someone/renamed/", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/api/models/"+testRepo+"/tree/main?recursive=true", http.StatusTemporaryRedirect)
	})
	api.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { refuse(w, http.StatusUnauthorized, "RepoNotFound") })
	h.api, h.cdn = serve(t, api.ServeHTTP), serve(t, h.file)
	return h
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func clientOf(server *httptest.Server, token string) *Client {
	return FromEnv(func(name string) string {
		return map[string]string{"HF_ENDPOINT": server.URL + "/", "HF_TOKEN": token}[name]
	})
}

func refuse(w http.ResponseWriter, status int, code string) {
	w.Header().Set("X-Error-Code", code)
	w.WriteHeader(status)
}

func (h *fakeHub) tree(w http.ResponseWriter, r *http.Request) {
	if r.PathValue("revision") != "main" || r.FormValue("recursive") != "true" {
		refuse(w, http.StatusNotFound, "RevisionNotFound")
		return
	}
	var all []entry
	_ = fs.WalkDir(os.DirFS(h.dir), ".", func(path string, d fs.DirEntry, _ error) error {
		info, _ := d.Info()
		all = append(all, entry{Type: map[bool]string{true: "directory", false: "file"}[d.IsDir()], Path: path, Size: info.Size()})
		return nil
	})
	const pageSize = 3
	from, _ := strconv.Atoi(r.FormValue("cursor"))
	if host := h.api.URL; from+pageSize < len(all) {
		if h.mirror {
			host = h.cdn.URL
		}
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?recursive=true&cursor=%d>; rel="next"`, host, r.URL.Path, from+pageSize))
	}
	_ = json.NewEncoder(w).Encode(all[from:min(from+pageSize, len(all))])
}

func (h *fakeHub) resolve(w http.ResponseWriter, r *http.Request) {
	if h.gated && r.Header.Get("Authorization") != "Bearer "+testToken {
		refuse(w, http.StatusUnauthorized, "GatedRepo")
		return
	}
	http.Redirect(w, r, h.cdn.URL+"/"+escapedPath(r.PathValue("path"))+"?signature=x", http.StatusFound)
}

func (h *fakeHub) file(w http.ResponseWriter, r *http.Request) {
	h.serving.Add(1)
	defer h.serving.Done()
	if r.Header.Get("Authorization") != "" {
		h.t.Error("the token reached another host")
	}
	if h.ignoresRange {
		r.Header.Del("Range")
	}
	http.ServeFile(counter{w, &h.sent}, r, filepath.Join(h.dir, r.URL.Path))
}

type counter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (c counter) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.ResponseWriter.Write(p)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (h *fakeHub) create(name string) *os.File {
	path := filepath.Join(h.dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	f := must(os.Create(path))
	h.t.Cleanup(func() { f.Close() })
	return f
}

func (h *fakeHub) text(name, text string) { must(io.WriteString(h.create(name), text)) }

// sized makes a file of which only the size is ever asked.
func (h *fakeHub) sized(name string, size int64) {
	if err := h.create(name).Truncate(size); err != nil {
		h.t.Fatal(err)
	}
}

func (h *fakeHub) model(name, quant string) catalog.Bytes {
	f := h.create(name)
	options := synthetic.Options{Architecture: "qwen3", Quant: must(catalog.FindQuant(quant)), Tokenizer: true}
	if err := synthetic.Write(f.Name(), must(catalog.FindModel("Qwen/Qwen3-8B")), options); err != nil {
		h.t.Fatal(err)
	}
	return catalog.Bytes(must(f.Stat()).Size())
}
