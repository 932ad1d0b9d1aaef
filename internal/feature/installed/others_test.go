package installed

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDraftersGoWithTheirModel(t *testing.T) {
	d := newDisk(t)
	d.qwen(snapshot+"Qwen3-8B-Q4_K_M.gguf", "Q4_K_M")
	d.qwen(".lmstudio/models/me/Pirate-GGUF/Qwen3-8B-Pirate-Q4_K_M.gguf", "Q4_K_M")
	mtp := d.qwen(snapshot+"MTP/mtp-Qwen3-8B-Q8_0.gguf", "Q8_0")
	dflash := d.qwen(".lmstudio/models/other/drafts/dflash-qwen3-8b-BF16.gguf", "BF16")
	unnamed := d.qwen(".lmstudio/models/me/Pirate-GGUF/eagle3-v2.gguf", "Q8_0")
	d.qwen(".lmstudio/models/other/drafts/dspark-Gone-70B.gguf", "Q8_0")
	small := d.qwen(blobOf("small"), "Q2_K")
	d.tag("mine/1", "{}", map[string]string{"model": d.qwen(blobOf("big"), "Q8_0"), "draft": small})
	want := map[string][]string{
		"unsloth/Qwen3-8B-GGUF/Qwen3-8B-Q4_K_M.gguf": {"dflash " + dflash, "mtp " + mtp},
		"me/Pirate-GGUF/Qwen3-8B-Pirate-Q4_K_M.gguf": {"eagle3 " + unnamed},
		"mine:1": {"draft " + small, "dflash " + dflash, "mtp " + mtp},
	}
	for range 2 {
		inv, got := d.scan(), map[string][]string{}
		for _, it := range inv.Items {
			for _, drafter := range it.Drafters {
				got[it.Name()] = append(got[it.Name()], drafter.Method+" "+drafter.Path)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || len(inv.Items) != len(want) {
			t.Error(describe(inv), diff)
		}
		wantCauses(t, inv.Skipped, map[string]string{"dspark-Gone": "for Gone-70B, which is not installed"})
	}
}

func TestModelsThatDoNotChatAreSkipped(t *testing.T) {
	d := newDisk(t)
	for name, more := range map[string]string{"Qwen3-Reranker-8B": "", "vectors": "", "judge": `, "architectures": ["Qwen3ForSequenceClassification"]`} {
		d.text(".lmstudio/models/a/"+name+"/config.json", qwenConfig(more))
		d.safetensors(".lmstudio/models/a/"+name+"/model.safetensors", 9, 9)
	}
	d.text(".lmstudio/models/a/vectors/modules.json", "[]")
	d.tag("qwen3-embedding/8b", "{}", map[string]string{"model": d.qwen(blobOf("e"), "Q8_0")})
	wantCauses(t, d.scan().Skipped, map[string]string{"Reranker": "a reranker,", "vectors": "an embedding model", "judge": "classifier", "embedding:8b": "an embedding model"})
}

func TestOllamasSecondFolderOfManifests(t *testing.T) {
	d := newDisk(t)
	// stored keeps a manifest as a blob, and gives a reference to it.
	stored := func(runner, kind, weights string) (blob, reference string) {
		text := fmt.Sprintf(`{"layers": [{"mediaType": "application/vnd.ollama.image.%s", "digest": %q, "size": 1}]}`, kind, filepath.Base(weights))
		d.text(blobOf(text), text)
		return d.at(blobOf(text)), fmt.Sprintf(`{"runner": %q, "digest": %q}`, runner, strings.Replace(filepath.Base(blobOf(text)), "-", ":", 1))
	}
	const v2 = ".ollama/models/manifests-v2/"
	d.tag("qwen3/8b", "{}", map[string]string{"model": d.qwen(blobOf("outdated"), "Q2_K")})
	d.tag("qwen3/8b-q8_0", "{}", map[string]string{"model": d.qwen(blobOf("old"), "Q8_0")})
	linked, _ := stored("ggml", "model", d.qwen(blobOf("new"), "Q4_K_M"))
	d.link(linked, v2+"ollama.com/library/qwen3/8b")
	d.text(blobOf("tensor"), "x")
	_, mlx := stored("mlx", "tensor", blobOf("tensor"))
	_, gguf := stored("ggml", "model", d.qwen(blobOf("listed"), "Q6_K"))
	_, unpulled := stored("llamacpp", "model", blobOf("never pulled"))
	d.text(v2+"localhost%3A5000/me/qwen3/8b", `{"manifests": [`+mlx+","+unpulled+","+gguf+"]}")
	d.text(v2+"ollama.com/library/mac/1", `{"manifests": [`+unpulled+","+mlx+"]}")
	d.text(v2+"ollama.com/library/none/1", `{"manifests": [{"digest": "../../x"}]}`)
	inv := d.scan()
	want := []string{
		"localhost:5000/me/qwen3:8b | Q6_K | Ollama | Qwen/Qwen3-8B", "qwen3:8b | Q4_K_M | Ollama | Qwen/Qwen3-8B", "qwen3:8b-q8_0 | Q8_0 | Ollama | Qwen/Qwen3-8B",
	}
	if diff := cmp.Diff(want, describe(inv)); diff != "" {
		t.Error(diff)
	}
	wantCauses(t, inv.Skipped, map[string]string{"mac:1": "separate tensors"})
	wantCauses(t, inv.Problems, map[string]string{"none:1": "none of its builds"})
}
