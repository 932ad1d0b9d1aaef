package standin

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// Ollama is its server.
type Ollama struct {
	Version string
	// Refuses has an error for some paths.
	Refuses map[string]string

	mu       sync.Mutex
	contexts map[string]int
	loaded   string
}

func ollama(args []string) {
	if args[0] == "--version" {
		fmt.Println("client version is 99.0.0")
		return
	}
	failAsTold(args)
	listen(os.Getenv("OLLAMA_HOST"), &Ollama{Version: "99.0.0"})
}

// Models lists what has been pulled or created.
func (o *Ollama) Models() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Sorted(maps.Keys(o.contexts))
}

func (o *Ollama) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.contexts == nil {
		o.contexts = map[string]int{}
	}
	if said := o.Refuses[r.URL.Path]; said != "" {
		fmt.Fprintf(w, "{\"error\": %q}\n", said)
		return
	}
	mux := openAI()
	reply(mux, "/api/version", fixed(fmt.Sprintf(`{"version": %q}`, o.Version)))
	reply(mux, "/api/show", fixed("{}"))
	reply(mux, "/api/blobs/", fixed(""))
	reply(mux, "/api/tags", func(request) string { return o.list(slices.Collect(maps.Keys(o.contexts))...) })
	reply(mux, "/api/ps", func(request) string { return o.list(strings.Fields(o.loaded)...) })
	reply(mux, "/api/pull", func(r request) string {
		o.contexts[r.Model] = 0
		return `{"status": "pulling", "digest": "a", "total": 1000, "completed": 500}` + "\n" + `{"status": "success"}`
	})
	reply(mux, "/api/create", func(r request) string {
		o.contexts[r.Model+":latest"] = r.Parameters["num_ctx"]
		return `{"status": "success"}`
	})
	reply(mux, "DELETE /api/delete", func(r request) string {
		delete(o.contexts, r.Model+":latest")
		return ""
	})
	reply(mux, "/api/generate", o.generate)
	mux.ServeHTTP(w, r)
}

func (o *Ollama) list(names ...string) string {
	for i, name := range names {
		names[i] = fmt.Sprintf(`{"name": %q, "size": 9, "size_vram": 9, "context_length": %d}`, name, o.contexts[name])
	}
	return `{"models": [` + strings.Join(names, ",") + "]}"
}

func (o *Ollama) generate(r request) string {
	if o.loaded = strings.TrimSuffix(r.Model, ":latest") + ":latest"; r.KeepAlive != nil {
		o.loaded = ""
	}
	const token = time.Second / Speed
	tokens := r.Options.Predict
	return strings.Repeat("{\"response\": \"a\", \"done\": false}\n", tokens) +
		fmt.Sprintf(`{"done": true, "prompt_eval_count": %d, "prompt_eval_duration": %d, "eval_count": %d, "eval_duration": %d}`, r.tokens(), time.Duration(r.tokens())*token/10, tokens, time.Duration(tokens)*token)
}
