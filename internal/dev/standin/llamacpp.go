package standin

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
)

func llamaServer(args []string) {
	switch args[0] {
	case "--version":
		fmt.Println("version: 99999 (abcdef0)")
		return
	case "--list-devices":
		fmt.Println("Available devices:\n  CUDA0: NVIDIA GeForce RTX 4070")
		return
	}
	failAsTold(args)
	context := number(flag(args, "-c"))
	if os.Getenv(Mood) == Shrinks {
		context /= 2
		fmt.Println("load_tensors: offloaded 3/33 layers to GPU")
	}
	mux := llamaAPI(fmt.Sprintf(`"total_slots": %s, "default_generation_settings": {"n_ctx": %d}`, flag(args, "-np"), context))
	reply(mux, "/v1/models", fixed(fmt.Sprintf(`{"data": [{"id": %q}]}`, flag(args, "--alias"))))
	listen(flag(args, "--host")+":"+flag(args, "--port"), mux)
}

func llamaAPI(properties string) *http.ServeMux {
	mux := openAI()
	reply(mux, "/health", fixed(`{"status": "ok"}`))
	reply(mux, "/props", fixed(`{"build_info": "b99999", `+properties+`}`))
	reply(mux, "POST /completion", func(r request) string {
		return strings.Repeat("data: {\"stop\": false}\n\n", r.Predict) + fmt.Sprintf(`data: {"stop": true, `+timings+"}\n", r.tokens(), r.Predict)
	})
	return mux
}

// Router is llama-server with no model of its own. Status gives that of the one that it was last told of.
func Router() (handler http.Handler, status func() string) {
	type model struct{ id, status string }
	var last atomic.Pointer[model]
	last.Store(&model{"other", "unloaded"})
	mux := llamaAPI(`"role": "router", "total_slots": 1, "default_generation_settings": {"n_ctx": 4096}`)
	list := func(request) string {
		return fmt.Sprintf(`{"data": [{"id": %q, "status": {"value": %q}}]}`, last.Load().id, last.Load().status)
	}
	reply(mux, "GET /models", list)
	reply(mux, "GET /v1/models", list)
	for path, status := range map[string]string{"/models": "unloaded", "/models/load": "loaded", "/models/unload": "unloaded"} {
		reply(mux, "POST "+path, func(r request) string {
			last.Store(&model{r.Model, status})
			return `{"success": true}`
		})
	}
	return mux, func() string { return last.Load().status }
}
