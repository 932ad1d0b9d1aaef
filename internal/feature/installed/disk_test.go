package installed

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime"
)

const snapshot = ".cache/huggingface/hub/models--unsloth--Qwen3-8B-GGUF/snapshots/abc/"

// disk is a home folder that tests fill.
type disk struct {
	testing.TB
	Env
	variables map[string]string
}

func newDisk(t testing.TB) *disk {
	d := &disk{TB: t, variables: map[string]string{}}
	d.Env = Env{Computer: runtime.Computer{Home: filepath.Join(t.TempDir(), "Иван Ü"), OS: "linux"}, Store: store.Store{Dir: t.TempDir()}}
	d.Getenv = func(name string) string { return d.variables[name] }
	return d
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (d *disk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// at makes the folder of a path in the home folder.
func (d *disk) at(name string) string {
	path := runtime.Under(d.Home, name)
	d.check(os.MkdirAll(filepath.Dir(path), 0o700))
	return path
}

func (d *disk) text(name, text string) { d.check(os.WriteFile(d.at(name), []byte(text), 0o600)) }

func (d *disk) link(target, name string) {
	if os.Symlink(target, d.at(name)) != nil {
		d.Skip("this system makes no symbolic links")
	}
}

func (d *disk) qwen(name, quant string) string {
	options := synthetic.Options{Architecture: "qwen3", Quant: must(catalog.FindQuant(quant))}
	d.check(synthetic.Write(d.at(name), must(catalog.FindModel("Qwen/Qwen3-8B")), options))
	return d.at(name)
}

func blobOf(content string) string {
	return fmt.Sprintf(".ollama/models/blobs/sha256-%x", sha256.Sum256([]byte(content)))
}

// tag writes a manifest, and its config. Blobs are by the kind of their layer.
func (d *disk) tag(name, config string, blobs map[string]string) {
	d.text(blobOf(config), config)
	digestOf := func(blob string) string { return strings.Replace(filepath.Base(blob), "-", ":", 1) }
	var layers []map[string]any
	for kind, blob := range blobs {
		layers = append(layers, map[string]any{"mediaType": "application/vnd.ollama.image." + kind, "digest": digestOf(blob), "size": 1000})
	}
	m := map[string]any{"config": map[string]string{"digest": digestOf(blobOf(config))}, "layers": layers}
	d.text(".ollama/models/manifests/registry.ollama.ai/library/"+name, string(must(json.Marshal(m))))
}

func (d *disk) safetensors(name string, claims, has int64) {
	header := fmt.Sprintf(`{"__metadata__": {"format": "pt"}, "w": {"data_offsets": [0, %d]}}`, claims)
	d.text(name, string(binary.LittleEndian.AppendUint64(nil, uint64(len(header))))+header)
	d.check(os.Truncate(d.at(name), 8+int64(len(header))+has))
}

func qwenConfig(more string) string {
	return `{"model_type": "qwen3", "hidden_size": 4096, "intermediate_size": 12288, "num_hidden_layers": 36, "head_dim": 128,
	"num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 151936, "max_position_embeddings": 40960,
	"tie_word_embeddings": false` + more + "}"
}

func (d *disk) scan() *Inventory { return Scan(d.Context(), d.Env) }

// state changes with any write to the home folder.
func (d *disk) state() (lines []string) {
	d.check(fs.WalkDir(os.DirFS(d.Home), ".", func(path string, entry fs.DirEntry, _ error) error {
		info := must(entry.Info())
		lines = append(lines, fmt.Sprint(path, info.Size(), info.ModTime()))
		return nil
	}))
	return lines
}

func describe(inv *Inventory) (lines []string) {
	for _, it := range inv.Items {
		id := "unlisted"
		if it.Catalog != nil {
			id = it.Catalog.ID
		}
		lines = append(lines, strings.Join([]string{it.Name(), it.Quant.Name, it.ToolNames(), id}, " | "))
	}
	return lines
}
