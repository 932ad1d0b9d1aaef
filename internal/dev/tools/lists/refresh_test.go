package main

import (
	"bytes"
	"errors"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/internal/dev/fakehub"
	"tokcast/internal/model/hub"
)

func TestARefreshAddsANewModelAndKeepsTheRest(t *testing.T) {
	out, stand := t.TempDir(), &fakehub.Hub{}
	about := hub.Repo{ID: "Qwen/Qwen9-8B-GGUF", Created: catalog.Start().AddDate(0, 1, 0), Tags: []string{"conversational"}}
	server := httptest.NewServer(stand)
	defer server.Close()
	err := errors.Join(stand.Publish(about, catalog.ModelWithID("Qwen/Qwen3-8B"), t.TempDir()), os.Mkdir(filepath.Join(out, "models"), 0o700))
	if err := errors.Join(err, refresh(t.Context(), &hub.Client{Endpoint: server.URL}, out, io.Discard)); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(out, "models", "qwen--qwen9-8b.json")); err != nil {
		t.Error(err)
	}
	for _, table := range []string{"files.csv", "traits.csv"} {
		before, _ := os.ReadFile(filepath.Join("..", "..", "..", "..", "catalog", "data", table))
		after, _ := os.ReadFile(filepath.Join(out, table))
		if added, kept := bytes.CutPrefix(after, before); !kept || !bytes.HasPrefix(added, []byte("Qwen/Qwen9-8B,")) {
			t.Errorf("%s has changed otherwise:\n%.2000s", table, cmp.Diff(string(before), string(after)))
		}
	}
}
