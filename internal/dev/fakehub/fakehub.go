// Package fakehub serves repositories as Hugging Face does: to llama.cpp and Tokcast
// by its Hub API, and to Ollama as a registry. It is for tests on loopback.
package fakehub

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"tokcast/internal/model/hub"
)

// File is one of a repository. With no Local file, it is listed but cannot be fetched.
type File struct {
	Path, Local string
	// Tag is what Ollama asks for it by.
	Tag string
	// Size is listed in place of the Local file's, which may then be a small stand-in.
	Size int64
}

// Hub is an http.Handler.
type Hub struct {
	Repos map[string][]File
	// About has the repositories that are listed under their accounts.
	About []hub.Repo
	// Unhashed gives files a made-up digest, which spares reading large ones that nobody downloads.
	Unhashed bool
	// BytesPerSecond slows each download, unless it is 0.
	BytesPerSecond int

	mu      sync.Mutex
	asked   []string
	sent    int64
	digests map[string]string
}

const commit = "0123456789abcdef0123456789abcdef01234567"

// Asked lists the files that were asked for since the last call, as REPO/PATH.
func (h *Hub) Asked() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	asked := h.asked
	h.asked = nil
	return asked
}

// Sent counts the bytes of files that have been sent.
func (h *Hub) Sent() int64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.sent
}

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	mux := http.NewServeMux()
	handle := func(pattern string, serve func(repo string, files []File, r *http.Request)) {
		mux.HandleFunc(pattern, func(_ http.ResponseWriter, r *http.Request) {
			repo := r.PathValue("owner") + "/" + r.PathValue("name")
			if files := h.Repos[repo]; files != nil {
				serve(repo, files, r)
			} else {
				http.NotFound(w, r)
			}
		})
	}
	switch {
	case strings.HasPrefix(r.URL.Path, "/api/"):
		mux.HandleFunc("/api/models", h.list)
		mux.HandleFunc("/api/models/{owner}/{name}", h.about)
		handle("/api/models/{owner}/{name}/refs", func(string, []File, *http.Request) {
			fmt.Fprintf(w, `{"branches": [{"name": "main", "targetCommit": %q}]}`, commit)
		})
		handle("/api/models/{owner}/{name}/tree/{rest...}", func(_ string, files []File, _ *http.Request) { h.tree(w, files) })
	case strings.HasPrefix(r.URL.Path, "/v2/"):
		handle("/v2/{owner}/{name}/manifests/{tag}", func(_ string, files []File, r *http.Request) { h.manifest(w, r, files) })
		handle("/v2/{owner}/{name}/blobs/{digest}", func(repo string, files []File, r *http.Request) { h.blob(w, r, repo, files) })
	default:
		handle("/{owner}/{name}/resolve/{revision}/{path...}", func(repo string, files []File, r *http.Request) {
			h.send(w, r, repo, files, func(f File) bool { return f.Path == r.PathValue("path") })
		})
	}
	mux.ServeHTTP(w, r)
}

// describe gives a file's SHA-256 and size.
func (h *Hub) describe(f File) (digest string, size int64) {
	file, err := os.Open(f.Local)
	if err != nil {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(f.Path))), max(f.Size, 1)
	}
	defer file.Close()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.digests == nil {
		h.digests = map[string]string{}
	}
	if h.digests[f.Local] == "" {
		hash := sha256.New()
		if h.Unhashed {
			_, _ = io.WriteString(hash, f.Local)
		} else {
			_, _ = io.Copy(hash, file)
		}
		h.digests[f.Local] = fmt.Sprintf("%x", hash.Sum(nil))
	}
	size, _ = file.Seek(0, io.SeekEnd)
	return h.digests[f.Local], size
}

// tree lists the files by name, as the Hub does.
func (h *Hub) tree(w http.ResponseWriter, files []File) {
	var entries []map[string]any
	for _, f := range slices.SortedFunc(slices.Values(files), func(a, b File) int { return strings.Compare(a.Path, b.Path) }) {
		digest, size := h.describe(f)
		size = cmp.Or(f.Size, size)
		entries = append(entries, map[string]any{"type": "file", "path": f.Path, "size": size, "lfs": map[string]any{"oid": digest, "size": size}})
	}
	_ = json.NewEncoder(w).Encode(entries)
}

const config = `{"model_format":"gguf","model_family":"llama","file_type":"unknown"}`

func (h *Hub) manifest(w http.ResponseWriter, r *http.Request, files []File) {
	i := slices.IndexFunc(files, func(f File) bool { return strings.EqualFold(f.Tag, r.PathValue("tag")) })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	digest, size := h.describe(files[i])
	fmt.Fprintf(w, `{"schemaVersion": 2, "mediaType": "application/vnd.docker.distribution.manifest.v2+json",
"config": {"mediaType": "application/vnd.docker.container.image.v1+json", "digest": "sha256:%x", "size": %d},
"layers": [{"mediaType": "application/vnd.ollama.image.model", "digest": "sha256:%s", "size": %d}]}`, sha256.Sum256([]byte(config)), len(config), digest, size)
}

func (h *Hub) blob(w http.ResponseWriter, r *http.Request, repo string, files []File) {
	w.Header().Set("Location", "http://"+r.Host+r.URL.Path) // Ollama expects to be sent on
	wanted := strings.TrimPrefix(r.PathValue("digest"), "sha256:")
	if wanted == fmt.Sprintf("%x", sha256.Sum256([]byte(config))) {
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(config))
		return
	}
	h.send(w, r, repo, files, func(f File) bool {
		digest, _ := h.describe(f)
		return digest == wanted
	})
}

func (h *Hub) send(w http.ResponseWriter, r *http.Request, repo string, files []File, wanted func(File) bool) {
	i := slices.IndexFunc(files, wanted)
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	h.mu.Lock()
	h.asked = append(h.asked, path.Join(repo, files[i].Path))
	h.mu.Unlock()
	file, err := os.Open(files[i].Local)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	digest, _ := h.describe(files[i])
	w.Header().Set("ETag", `"`+digest+`"`)
	http.ServeContent(counted{w, h}, r, "", time.Time{}, file)
}

type counted struct {
	http.ResponseWriter
	hub *Hub
}

func (c counted) Write(data []byte) (int, error) {
	if rate := c.hub.BytesPerSecond; rate > 0 {
		time.Sleep(time.Duration(len(data)) * time.Second / time.Duration(rate))
	}
	n, err := c.ResponseWriter.Write(data)
	c.hub.mu.Lock()
	defer c.hub.mu.Unlock()
	c.hub.sent += int64(n)
	return n, err
}
