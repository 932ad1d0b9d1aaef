package standin

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// lms plays LM Studio's program. Its server stays in the foreground, and learns of a load from a file.
func lms(args []string) {
	note := filepath.Join(os.Getenv("HOME"), "loaded")
	switch args[0] + " " + args[1] {
	case "server status":
		fmt.Println(`{"running": false}`)
	case "server start":
		listen(flag(args, "--bind")+":"+flag(args, "--port"), lmStudio(note))
	case "server stop":
	default:
		failAsTold(args)
		_ = os.WriteFile(note, []byte(instance(flag(args, "--identifier"), number(flag(args, "-c")))), 0o600)
	}
}

func instance(id string, context int) string {
	return fmt.Sprintf(`{"id": %q, "config": {"context_length": %d, "parallel": 1}}`, id, context)
}

// LMStudio is its server, which keeps what is loaded in a folder.
func LMStudio(dir string) http.Handler { return lmStudio(filepath.Join(dir, "loaded")) }

func lmStudio(note string) http.Handler {
	var fetched atomic.Pointer[request]
	fetched.Store(&request{})
	mux := openAI()
	reply(mux, "/api/v0/models", fixed(`{"data": []}`))
	reply(mux, "GET /api/v1/models", func(request) string {
		loaded, _ := os.ReadFile(note)
		file := fetched.Load()
		key := strings.TrimSuffix(strings.ToLower(path.Base(file.Model)), "-gguf")
		return fmt.Sprintf(`{"models": [{"key": %q, "quantization": {"name": %q}, "loaded_instances": [%s]}]}`, key, file.Quantization, loaded)
	})
	reply(mux, "POST /api/v1/models/download", func(r request) string {
		fetched.Store(&r)
		return `{"job_id": "job_1", "status": "downloading"}`
	})
	reply(mux, "/api/v1/models/download/status/job_1", fixed(`{"status": "completed", "downloaded_bytes": 9, "total_size_bytes": 9}`))
	reply(mux, "POST /api/v1/models/load", func(r request) string {
		_ = os.WriteFile(note, []byte(instance(r.Model, r.Context)), 0o600)
		return fmt.Sprintf(`{"instance_id": %q}`, r.Model)
	})
	reply(mux, "POST /api/v1/models/unload", func(request) string {
		_ = os.Remove(note)
		return "{}"
	})
	return mux
}
