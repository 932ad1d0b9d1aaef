package cli

import (
	"bytes"
	"cmp"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/dev/fakehub"
	"tokcast/internal/dev/replay"
	"tokcast/internal/dev/standin"
	"tokcast/internal/feature/installed"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// sandbox is a user's computer in which every command has something to work on.
// Its home folder is the working one, and its Hub and Ollama are the test's own.
type sandbox struct {
	t                 *testing.T
	home, hub, ollama string
}

const (
	sampleName = "Qwen3-8B-Q5_K_M.gguf"
	benchTable = `| model | size | params | backend | ngl | test | t/s |
| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | tg128 | 60.00 ± 0.10 |`
)

func newSandbox(t *testing.T) sandbox {
	t.Helper()
	replies, err := os.ReadFile("../dev/replay/recordings/ollama.txtar")
	s := sandbox{t: t, home: t.TempDir(), ollama: replay.Serve(t, string(replies)).URL}
	t.Chdir(s.home)
	t.Setenv("HOME", s.home)
	model, _ := catalog.FindModel("Qwen/Qwen3-8B")
	quant, _ := catalog.FindQuant("Q5_K_M")
	const studio = ".lmstudio/models/unsloth/Qwen3-8B-GGUF"
	for _, dir := range []string{"Downloads", studio} {
		err = cmp.Or(err, os.MkdirAll(dir, 0o700), synthetic.Write(filepath.Join(dir, sampleName), model, synthetic.Options{Architecture: "qwen3", Quant: quant}))
	}
	if err := cmp.Or(err, os.WriteFile(studio+"/bad.gguf", []byte("<html>"), 0o600), os.WriteFile("bench.md", []byte(benchTable), 0o600)); err != nil {
		t.Fatal(err)
	}
	s.hub = serveRepository(t, "unsloth/Qwen3-8B-GGUF", filepath.Join(s.home, "Downloads", sampleName))
	return s
}

// serveRepository starts a Hub with a known repository of one file and a new model, and gives its address.
func serveRepository(t *testing.T, repo, file string) string {
	stand := &fakehub.Hub{Repos: map[string][]fakehub.File{repo: {{Path: filepath.Base(file), Local: file}}}}
	soon := catalog.Start().AddDate(0, 1, 0)
	stand.About = []hub.Repo{{ID: repo, Modified: soon}}
	for _, id := range []string{"Qwen/Qwen9-8B-GGUF", "Qwen/Qwen9-8B-Base-GGUF"} {
		if err := stand.Publish(hub.Repo{ID: id, Created: soon, Tags: []string{"conversational"}}, catalog.ModelWithID("Qwen/Qwen3-8B"), t.TempDir()); err != nil {
			t.Fatal(err)
		}
	}
	server := httptest.NewServer(stand)
	t.Cleanup(server.Close)
	t.Cleanup(func() { catalog.Use(catalog.BuiltIn) })
	return server.URL
}

// run gives the output of a command that must succeed. As a shell would, it
// expands ~. A typed address gives way to the sandbox's own server.
func (s sandbox) run(in string, args ...string) string {
	s.t.Helper()
	for i, arg := range args {
		switch {
		case strings.HasPrefix(arg, "~/"):
			args[i] = filepath.Join(s.home, arg[2:])
		case strings.HasPrefix(arg, "--address="):
			args[i] = "--address=" + s.ollama
		case i > 0 && args[i-1] == "--address":
			args[i] = s.ollama
		}
	}
	var out, errOut bytes.Buffer
	world := testWorld(strings.NewReader(in), &out, &errOut)
	world.Store.Dir = filepath.Join(s.home, "tokcast")
	world.Installed = installed.Env{Computer: runtime.Computer{Home: s.home}}
	world.Hub = hub.Client{Endpoint: s.hub}
	world.Runtimes = runtimes.Finder(s.ollama)
	if len(args) > 0 && args[0] == "run" {
		server := httptest.NewServer(&standin.Ollama{Version: "99.0"})
		defer server.Close()
		world.Hub = hub.Client{} // which has none of the files that the stand-in pretends to fetch
		world.Runtimes, world.Interactive, world.In = runtimes.Finder(server.URL), true, strings.NewReader("y\ny\n")
	}
	if len(args) > 0 && args[0] == "testdrive" {
		world.Installed.Computer, world.Runtimes = standin.Computer(s.t), runtimes.Finder()
		standin.Install(s.t, world.Installed.Computer, "llama-server")
	}
	if status := Run(s.t.Context(), args, world); status != succeeded {
		s.t.Errorf("%q: status %d: %s", args, status, &errOut)
	}
	return out.String()
}
