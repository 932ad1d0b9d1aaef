package cli

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/synthetic"
)

func writePirate(t *testing.T) (path string, size int64) {
	t.Helper()
	base, _ := catalog.FindModel("qwen3 0.6b")
	quant, _ := catalog.FindQuant("Q5_K_M")
	model := *base
	model.Name, path = "Pirate", filepath.Join(t.TempDir(), "Pirate 海盗-Q5_K_M.gguf")
	if err := synthetic.Write(path, &model, synthetic.Options{Architecture: "qwen3", Quant: quant}); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, info.Size()
}

// addSession runs commands on one store, and checks each one's status and output.
func addSession(t *testing.T, client hub.Client) func(status int, want string, args ...string) {
	home := store.Store{Dir: t.TempDir()}
	return func(status int, want string, args ...string) {
		t.Helper()
		var out bytes.Buffer
		world := testWorld(strings.NewReader(""), &out, &out)
		world.Store, world.Hub = home, client
		if got := Run(t.Context(), args, world); got != status || !strings.Contains(out.String(), want) {
			t.Errorf("%q: want status %d and %q, got %d and:\n%s", args, status, want, got, &out)
		}
	}
}

func TestAddAFile(t *testing.T) {
	path, size := writePirate(t)
	expect := addSession(t, hub.Client{})
	expect(0, "llama-server -m '"+path+"'", "estimate", path)
	expect(0, `'FROM "`+path+`"'`, "estimate", path, "--runtime", "ollama")
	expect(0, "inferred from Qwen/Qwen3-0.6B", "add", path)
	expect(0, fmt.Sprintf(`"Q5_K_M": %d`, size), "add", "--list", "--json")
	expect(0, "Pirate 海盗", "recommend", "pirate")
	expect(0, "the 1 that you added", "models", "pirate")
	expect(0, "taken for a fine-tune", "estimate", "pirate 海盗")
	expect(0, "size is computed", "estimate", "pirate 海盗:Q8_0")
	expect(2, "another model is called", "add", path, "--name", "qwen3 8b")
	expect(0, "Removed", "add", "--remove", path)
	expect(0, "No model is added", "add", "--list")
	expect(2, "cannot be read", "add", path+".gguf")
}

func TestAddARepository(t *testing.T) {
	path, size := writePirate(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Path, "/api/models/sea/Pirate-GGUF/tree/"):
			fmt.Fprintf(w, `[{"type": "file", "path": "Pirate-Q5_K_M.gguf", "size": %d}, {"type": "file", "path": "Pirate-Q8_0.gguf", "size": 640000000}]`, size)
		case strings.HasSuffix(r.URL.Path, "/Pirate-Q5_K_M.gguf"):
			http.ServeFile(w, r, path)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	expect := addSession(t, hub.Client{Endpoint: server.URL})
	expect(0, "0.6 GB", "add", "sea/Pirate-GGUF")
	expect(2, "sea/Other", "add", "sea/Other")
	server.Close()
	expect(0, "-hf sea/Pirate-GGUF -hff Pirate-Q8_0.gguf", "estimate", "sea/Pirate-GGUF:Q8_0")
	expect(0, "-hf sea/Pirate-GGUF -hff Pirate-Q5_K_M.gguf", "estimate", "pirate", "--quant", "Q5_K_M")
}
