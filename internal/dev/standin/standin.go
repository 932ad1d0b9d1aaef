// Package standin has a test's own binary play the runtimes' programs and servers, after
// their docs. It downloads nothing, and its models write the same words for ever.
package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tokcast/internal/base/guard"
	"tokcast/internal/runtime"
)

// The variables that steer a program. One that is told to Say something prints it and fails,
// but with Unless only where that is not among its arguments.
const (
	Say    = "STANDIN_SAY"
	Unless = "STANDIN_UNLESS"
	// Mood is one of the moods below.
	Mood = "STANDIN_MOOD"
)

// The ways in which a server misbehaves.
const (
	Hangs   = "hangs"
	Babbles = "babbles"
	Crashes = "crashes"
	Shrinks = "shrinks"
)

// Word is each token of an answer. It tries to clear the terminal.
const Word = "la\x1b[2J "

// Main comes first in TestMain. It returns unless this process is a stand-in or a guardian.
func Main() {
	if play := programs[filepath.Base(os.Args[0])]; play != nil {
		play(os.Args[1:])
		os.Exit(0)
	}
	guard.Serve()
}

var programs = map[string]func(args []string){"llama-server": llamaServer, "ollama": ollama, "lms": lms, "mlx_lm.server": mlxServer}

// Computer has an empty home, and the given variables, which are written NAME=VALUE.
func Computer(t testing.TB, variables ...string) runtime.Computer {
	home := t.TempDir()
	environ := append([]string{"PATH=" + home, "HOME=" + home}, variables...)
	return runtime.Computer{Home: home, OS: "linux", Environ: environ, Getenv: func(name string) string {
		for _, variable := range environ {
			if value, found := strings.CutPrefix(variable, name+"="); found {
				return value
			}
		}
		return ""
	}}
}

// Install puts a program on a computer's PATH.
func Install(t testing.TB, c runtime.Computer, program string) {
	self, err := os.Executable()
	if err == nil {
		err = os.Symlink(self, filepath.Join(c.Home, program))
	}
	if err != nil {
		t.Skipf("a stand-in needs a link: %v", err)
	}
}

// Addresses lists where the servers of a computer's programs have listened.
func Addresses(c runtime.Computer) []string {
	data, _ := os.ReadFile(filepath.Join(c.Home, "addresses"))
	return strings.Fields(string(data))
}

func flag(args []string, name string) string {
	if i := slices.Index(args, name); i >= 0 && i+1 < len(args) {
		return args[i+1]
	}
	return ""
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func failAsTold(args []string) {
	if said, unless := os.Getenv(Say), os.Getenv(Unless); said != "" && (unless == "" || !slices.Contains(args, unless)) {
		fmt.Println(said)
		os.Exit(1)
	}
}

func listen(address string, handler http.Handler) {
	if file, err := os.OpenFile(filepath.Join(os.Getenv("HOME"), "addresses"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		fmt.Fprintln(file, address)
		_ = file.Close()
	}
	if os.Getenv(Mood) == Hangs {
		handler = http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	}
	fmt.Println((&http.Server{Addr: address, Handler: handler, ReadHeaderTimeout: time.Minute}).ListenAndServe())
	os.Exit(1)
}

// request has every key that a stand-in reads.
type request struct {
	Model, From  string
	Instance     string `json:"instance_id"`
	Prompt       string
	Most         int  `json:"max_tokens"`
	Predict      int  `json:"n_predict"`
	Context      int  `json:"context_length"`
	KeepAlive    *int `json:"keep_alive"`
	Quantization string
	Options      struct {
		Predict int `json:"num_predict"`
	}
	Parameters map[string]int
	Stream     bool
}

// tokens counts a synthetic prompt's, and takes any other for 200.
func (r *request) tokens() int { return cmp.Or(strings.Count(r.Prompt, "["), 200) }

func read(r *http.Request) (body request) {
	_ = json.NewDecoder(r.Body).Decode(&body)
	return body
}

// reply registers a handler that answers with a format and its values.
func reply(mux *http.ServeMux, pattern string, answer func(request) string) {
	mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { fmt.Fprintln(w, answer(read(r))) })
}

func fixed(text string) func(request) string { return func(request) string { return text } }

// Speed is the tok/s that a stand-in reports. It reads ten times as fast.
const Speed = 50

var timings = `"timings": {"prompt_n": %d, "predicted_n": %d, "prompt_per_second": ` + strconv.Itoa(10*Speed) + `, "predicted_per_second": ` + strconv.Itoa(Speed) + `}`

// openAI is a server with OpenAI's chat completions.
func openAI() *http.ServeMux {
	mux := http.NewServeMux()
	reply(mux, "POST /v1/chat/completions", func(r request) string {
		switch mood := os.Getenv(Mood); {
		case !r.Stream:
			return "{}"
		case mood == Babbles:
			return "data: <html>"
		case mood == Crashes:
			fmt.Println("ggml_abort: fatal error")
			os.Exit(134)
		}
		word, _ := json.Marshal(Word)
		return strings.Repeat(`data: {"choices": [{"delta": {"content": `+string(word)+"}}]}\n\n", r.Most) +
			fmt.Sprintf(`data: {"choices": [{"finish_reason": "length"}], `+timings+"}\n\ndata: [DONE]\n", r.tokens(), r.Most)
	})
	return mux
}

func mlxServer(args []string) {
	failAsTold(args)
	mux := openAI()
	reply(mux, "/health", fixed(`{"status": "ok"}`))
	reply(mux, "/v1/models", fixed(fmt.Sprintf(`{"data": [{"id": %q}]}`, flag(args, "--model"))))
	listen(flag(args, "--host")+":"+flag(args, "--port"), mux)
}
