package hub

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDraftersAreListedApart(t *testing.T) {
	h := newHub(t)
	h.model("Qwen3-8B-Q6_K.gguf", "Q6_K")
	h.sized("Qwen3-8B-MTP-Q8_0.gguf", 9e6*1000)
	for _, name := range []string{"MTP/mtp-Qwen3-8B-Q4_K_M.gguf", "eagle3-Qwen3-8B-F16.gguf", "Qwen3-8B-DFlash-Q8_0.gguf"} {
		h.sized(name, 5e8)
	}
	found := must(clientOf(h.api, "").Lookup(t.Context(), testRepo+":Q6_K"))
	if l := found.Listing; len(l.Files) != 2 || len(l.Drafters) != 3 || !strings.Contains(strings.Join(found.Notes, " "), "3 drafters") {
		t.Errorf("files %v, drafters %v, notes %q", l.Files, l.Drafters, found.Notes)
	}
	_, err := clientOf(h.api, "").Lookup(t.Context(), testRepo+":Q4_K_M")
	wantError(t, err, "no Q4_K_M file")

	h = newHub(t)
	h.sized("dspark-Qwen3-8B-Q8_0.gguf", 5e8)
	_, err = clientOf(h.api, "").Lookup(t.Context(), testRepo)
	wantError(t, err, "only drafters")
}

func TestAnEmbeddingModelsRepositoryIsNamed(t *testing.T) {
	h := newHub(t)
	h.text("config.json", `{"model_type": "qwen3"}`)
	h.text("modules.json", "[]")
	_, err := clientOf(h.api, "").Lookup(t.Context(), testRepo)
	wantError(t, err, "an embedding model")
}

// loggedIn is an environment whose home folder holds files, by their paths in it.
func loggedIn(t *testing.T, files, variables map[string]string) func(string) string {
	home := t.TempDir()
	for name, text := range files {
		path := filepath.Join(home, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return func(name string) string {
		return cmp.Or(variables[name], map[string]string{"HOME": home, "USERPROFILE": home}[name])
	}
}

func TestWhereTheTokenIsFound(t *testing.T) {
	type env = map[string]string
	files := env{".cache/huggingface/token": "\ufeffusual\r\n", "x/huggingface/token": "xdg", "hf/token": "home", "own": "path", "bad": "two words"}
	for _, c := range []struct {
		want string
		env  env
	}{
		{"usual", nil},
		{"xdg", env{"XDG_CACHE_HOME": "~/x"}},
		{"home", env{"XDG_CACHE_HOME": "~/x", "HF_HOME": "~/hf"}},
		{"path", env{"HF_HOME": "~/hf", "HF_TOKEN_PATH": "~/own"}},
		{"old", env{"HUGGING_FACE_HUB_TOKEN": "old"}},
		{"set", env{"HUGGING_FACE_HUB_TOKEN": "old", "HF_TOKEN": "set"}},
		{"", env{"HF_HUB_DISABLE_IMPLICIT_TOKEN": "true"}},
		{"", env{"HF_HOME": "~/none"}},
		{"", env{"HF_TOKEN_PATH": "~/bad"}},
	} {
		if got := findToken(loggedIn(t, files, c.env)).value; got != c.want {
			t.Errorf("%v: got %q, want %q", c.env, got, c.want)
		}
	}
}

// The fake Hub fails a test in which the token follows a redirect to its other host.
func TestTheSavedTokenOpensAGatedRepository(t *testing.T) {
	h := newHub(t)
	h.model("Qwen3-8B-Q8_0.gguf", "Q8_0")
	h.gated = true
	lookup := func(saved string) error {
		getenv := loggedIn(t, map[string]string{".cache/huggingface/token": saved}, map[string]string{"HF_ENDPOINT": h.api.URL})
		_, err := FromEnv(getenv).Lookup(t.Context(), testRepo)
		return err
	}
	if err := lookup(testToken + "\n"); err != nil {
		t.Error(err)
	}
	wantError(t, lookup("hf_other"), "the token that hf auth login saved has no access")
}

func TestAnExpiredSavedTokenLeavesPublicRepositoriesOpen(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, "[]")
	})
	getenv := loggedIn(t, map[string]string{".cache/huggingface/token": testToken}, map[string]string{"HF_ENDPOINT": server.URL})
	if _, err := FromEnv(getenv).List(t.Context(), Ref{Repo: testRepo}); err != nil {
		t.Error(err)
	}
}
