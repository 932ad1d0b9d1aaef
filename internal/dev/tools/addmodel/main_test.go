package main

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
)

const qwen = `{"model_type": "qwen3", "hidden_size": 4096, "intermediate_size": 12288, "head_dim": 128, "num_hidden_layers": 36,
"num_attention_heads": 32, "num_key_value_heads": 8, "max_position_embeddings": 40960, "vocab_size": 151936}`

func TestWritesTheCatalogsOwnEntry(t *testing.T) {
	folder := t.TempDir()
	config := filepath.Join(folder, "config.json")
	want, err := catalog.FindModel("Qwen/Qwen3-8B")
	if err := errors.Join(err, os.WriteFile(config, []byte(qwen), 0o600)); err != nil {
		t.Fatal(err)
	}
	args := []string{"-id", want.ID, "-family", "Qwen", "-released", "2025-04", "-license", "Apache 2.0", "-reasoning", config}
	if err := run(args, folder, io.Discard); err != nil {
		t.Fatal(err)
	}
	var got catalog.Model
	text, err := os.ReadFile(filepath.Join(folder, "qwen--qwen3-8b.json"))
	if err := errors.Join(err, json.Unmarshal(text, &got)); err != nil {
		t.Fatal(err)
	}
	got.GGUFRepo, got.Ollama, got.Downloads = want.GGUFRepo, want.Ollama, want.Downloads
	got.Traits, got.Architecture, got.Quality = want.Traits, want.Architecture, want.Quality
	if diff := cmp.Diff(want, &got); diff != "" {
		t.Error(diff)
	}
	if err := run(args, folder, io.Discard); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second run gave %v, want the entry kept", err)
	}
	if err := run(args[2:], folder, io.Discard); err == nil || !strings.Contains(err.Error(), "-id") {
		t.Errorf("without an id: %v", err)
	}
}
