package installed

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tokcast/internal/runtime/runtimes"
)

func TestScanFindsEveryTool(t *testing.T) {
	d := newDisk(t)
	blob := d.qwen(blobOf("weights"), "Q4_K_M")
	d.tag("qwen3/8b", "{}", map[string]string{"model": blob})
	d.tag("qwen3/latest", "{}", map[string]string{"model": blob})
	d.tag("qwen3/8b-instruct", "{}", map[string]string{"model": blob, "adapter": blobOf("lora")})
	d.link(blob, ".lmstudio/models/qwen/Qwen3-8B-GGUF/linked.gguf")
	d.qwen(".lmstudio/models/me/Qwen3-8B-Pirate-GGUF/Qwen3-8B-Pirate-Q5_K_M.GGUF", "Q5_K_M")
	flat := d.qwen(".cache/llama.cpp/unsloth_Qwen3-8B-GGUF_Qwen3-8B-Q6_K.gguf", "Q6_K")
	d.check(os.Link(flat, d.at(snapshot+"Qwen3-8B-Q6_K.gguf")))
	d.qwen(snapshot+"../../blobs/123", "Q8_0")
	d.link("../../blobs/123", snapshot+"Qwen3-8B-Q8_0.gguf")
	d.link("../../blobs/123", snapshot+"../def/Qwen3-8B-Q8_0.gguf")
	d.text(snapshot+"mmproj-F16.gguf", "damaged")
	d.text(".lmstudio/models/mlx-community/Qwen3-8B-4bit/config.json", qwenConfig(`, "quantization": {"bits": 4}`))
	d.safetensors(".lmstudio/models/mlx-community/Qwen3-8B-4bit/model.safetensors", 46e8, 46e8)
	d.text(".cache/huggingface/hub/models--Qwen--Qwen3-8B/snapshots/a/config.json", qwenConfig(""))
	d.safetensors(".cache/huggingface/hub/models--Qwen--Qwen3-8B/snapshots/a/model.safetensors", 16e9, 16e9)
	d.text(".cache/huggingface/hub/models--Qwen--No-Weights/snapshots/a/config.json", qwenConfig(""))
	before := d.state()
	want := []string{
		"me/Qwen3-8B-Pirate-GGUF/Qwen3-8B-Pirate-Q5_K_M.GGUF | Q5_K_M | LM Studio | unlisted",
		"mlx-community/Qwen3-8B-4bit | MLX-4BIT | LM Studio | Qwen/Qwen3-8B",
		"Qwen/Qwen3-8B | BF16 | Hugging Face cache | Qwen/Qwen3-8B",
		"qwen3:8b | Q4_K_M | Ollama, LM Studio | Qwen/Qwen3-8B",
		"qwen3:8b-instruct | Q4_K_M | Ollama | unlisted",
		"unsloth/Qwen3-8B-GGUF/Qwen3-8B-Q8_0.gguf | Q8_0 | Hugging Face cache | Qwen/Qwen3-8B",
		"unsloth_Qwen3-8B-GGUF_Qwen3-8B-Q6_K.gguf | Q6_K | llama.cpp, Hugging Face cache | Qwen/Qwen3-8B",
	}
	for _, round := range []string{"first", "cached"} {
		inv := d.scan()
		if diff := cmp.Diff(want, describe(inv)); diff != "" || len(inv.Problems)+len(inv.Skipped) > 0 {
			t.Errorf("%s: %v %v\n%s", round, inv.Problems, inv.Skipped, diff)
		}
	}
	if diff := cmp.Diff(before, d.state()); diff != "" {
		t.Errorf("the scan wrote to the home folder:\n%s", diff)
	}
}

func TestWhatIsBadStopsNothingElse(t *testing.T) {
	d := newDisk(t)
	const lm = ".lmstudio/models/a/b/"
	d.qwen(lm+"good.gguf", "Q4_K_M")
	d.check(os.Truncate(d.qwen(lm+"cut.gguf", "Q4_K_M"), 1e9))
	d.text(lm+"page.gguf", "<!DOCTYPE html><html><body>Not found</body></html>")
	d.text(lm+"._good.gguf", "a Mac's note on good.gguf")
	d.text(lm+"split-00002-of-00003.gguf", "")
	d.text(snapshot+"../../blobs/9.incomplete", "")
	d.link("loop.gguf", lm+"loop.gguf")
	d.link("..", lm+"up")
	d.link("nowhere", lm+"gone\x1b[2J.gguf")
	d.tag("big/cloud", `{"remote_host": "x"}`, nil)
	d.tag("lost/1b", "{}", map[string]string{"model": blobOf("lost")})
	d.tag("short/1b", "{}", map[string]string{"model": blobOf("{}")})
	d.tag("escape/1b", "{}", map[string]string{"model": "sha256-.."})
	d.text(".ollama/models/manifests/h/n/broken/1b", "{")
	for name, config := range map[string]string{"bert": `{"model_type": "bert"}`, "short": qwenConfig(""), "awq": qwenConfig(`, "quantization_config": {"quant_method": "awq"}`)} {
		d.text(".lmstudio/models/st/"+name+"/config.json", config)
		d.safetensors(".lmstudio/models/st/"+name+"/model.safetensors", 100, 99)
	}
	d.text(".lmstudio/models/st/half/config.json", qwenConfig(""))
	d.safetensors(".lmstudio/models/st/half/model-00001-of-00002.safetensors", 9, 9)
	problems := map[string]string{
		"cut.gguf": "cut off", "page.gguf": "web page", "split.gguf": "1 of its 3", "Qwen3-8B-GGUF": "not finished", "loop.gguf": "loop", "up:": "loop",
		"gone [2J": "is gone", "lost:1b": "missing", "short:1b": "cut off", "escape:1b": "SHA-256", "h/n/broken:1b": "damaged",
		"st/short": "cut off", "st/half": "1 of its 2",
	}
	locked := filepath.Dir(d.at(lm + "locked/x"))
	d.check(os.Chmod(locked, 0))
	defer func() { d.check(os.Chmod(locked, 0o700)) }()
	if _, err := os.ReadDir(locked); err != nil { // root reads everything
		problems["locked"] = "no permission"
	}
	for range 2 {
		inv := d.scan()
		if len(inv.Items) != 1 {
			t.Errorf("found %q", describe(inv))
		}
		wantCauses(t, inv.Problems, problems)
		wantCauses(t, inv.Skipped, map[string]string{"big:cloud": "cloud model", "st/bert": "an encoder", "st/awq": "awq"})
	}
}

func wantCauses(t *testing.T, got []Problem, want map[string]string) {
	t.Helper()
	for name, cause := range want {
		if !slices.ContainsFunc(got, func(p Problem) bool { return strings.Contains(p.String(), name) && strings.Contains(p.Cause, cause) }) {
			t.Errorf("nothing says %q of %s", cause, name)
		}
	}
	if len(got) != len(want) || t.Failed() {
		t.Errorf("got %d, want %d: %q", len(got), len(want), got)
	}
}

func TestPlacesFollowTheToolsSettings(t *testing.T) {
	d := newDisk(t)
	dirs := func() (dirs []string) {
		for _, place := range runtimes.Folders(d.Computer) {
			dirs = append(dirs, filepath.ToSlash(must(filepath.Rel(d.Home, place.Path))))
		}
		return dirs
	}
	d.OS = "darwin"
	if diff := cmp.Diff([]string{".ollama/models", ".lmstudio/models", ".cache/lm-studio/models", "Library/Caches/llama.cpp", ".cache/huggingface/hub"}, dirs()); diff != "" {
		t.Error(diff)
	}
	d.OS, d.variables = "windows", map[string]string{"OLLAMA_MODELS": ` "~/o" `, "LOCALAPPDATA": d.at("local"), "HF_HOME": "~/hf", "XDG_CACHE_HOME": "~/x"}
	d.text(".lmstudio-home-pointer", d.at("lm")+"\r\n")
	d.text("lm/settings.json", fmt.Sprintf("\ufeff"+`{"downloadsFolder": %q}`, d.at("big disk")))
	if diff := cmp.Diff([]string{"o", "big disk", ".cache/lm-studio/models", "local/llama.cpp", "hf/hub"}, dirs()); diff != "" {
		t.Error(diff)
	}
	if places := runtimes.Folders(Env{}.Computer); len(places) > 0 {
		t.Errorf("the zero Env looks in %v", places)
	}
}

func TestTheCacheIsOnlyAShortCut(t *testing.T) {
	d := newDisk(t)
	path := d.qwen(snapshot+"m.gguf", "Q4_K_M")
	want := describe(d.scan())
	cached := filepath.Join(d.Store.Dir, cacheName)
	sound := string(must(os.ReadFile(cached)))
	for _, damage := range []string{sound[:100], "null", strings.Replace(sound, `"hidden":4096`, `"hidden":0`, 1), strings.Replace(sound, `"model":`, `"x":`, 1)} {
		d.check(os.WriteFile(cached, []byte(damage), 0o600))
		if got := describe(d.scan()); !slices.Equal(got, want) {
			t.Errorf("with a damaged cache: %q", got)
		}
	}
	unwritable := d.Env
	unwritable.Store.Dir = filepath.Join(cached, "in a file")
	if got := describe(Scan(t.Context(), unwritable)); !slices.Equal(got, want) {
		t.Errorf("with no cache: %q", got)
	}

	info := must(os.Stat(path))
	d.text(snapshot+"m.gguf", "spoilt")
	d.check(os.Truncate(path, info.Size()))
	d.check(os.Chtimes(path, time.Time{}, info.ModTime()))
	if got := describe(d.scan()); !slices.Equal(got, want) {
		t.Errorf("a file of the same size and time was read again: %q", got)
	}
	d.check(os.Chtimes(path, time.Time{}, info.ModTime().Add(time.Hour)))
	if inv := d.scan(); len(inv.Problems) != 1 {
		t.Errorf("a changed file was not read again: %q", describe(inv))
	}
}

func TestScanCanBeCancelled(t *testing.T) {
	d := newDisk(t)
	d.qwen(snapshot+"m.gguf", "Q4_K_M")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if inv := Scan(ctx, d.Env); len(inv.Items) > 0 {
		t.Errorf("found %q", describe(inv))
	}
}

// BenchmarkThousandFiles lists 1,000 GGUF files. The goal is two seconds once cached.
func BenchmarkThousandFiles(b *testing.B) {
	d := newDisk(b)
	for i := range 1000 {
		d.qwen(fmt.Sprintf(".lmstudio/models/p%d/r%d/Qwen3-8B-Q4_K_M.gguf", i/50, i), "Q4_K_M")
	}
	uncached := d.Env
	uncached.Store.Dir = ""
	d.scan()
	for name, env := range map[string]Env{"first": uncached, "cached": d.Env} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if inv := Scan(b.Context(), env); len(inv.Items) != 1000 {
					b.Fatalf("found %d", len(inv.Items))
				}
			}
		})
	}
}
