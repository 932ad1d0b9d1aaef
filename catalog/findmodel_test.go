package catalog

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tokcast/internal/base/names"
)

func TestATagIsOneFile(t *testing.T) {
	for tag, want := range map[string]string{
		"qwen3:32b":                   "Qwen3 32B Q4_K_M",
		" Qwen3:4B ":                  "Qwen3 4B Thinking 2507 Q4_K_M", //nolint:gocritic // the spaces are the point
		"deepseek-r1:latest":          "DeepSeek R1 0528 Qwen3 8B Q4_K_M",
		"qwen3.5:2b":                  "Qwen3.5 2B Q8_0",
		"qwen3.5:9b-mlx":              "Qwen3.5 9B MLX-NVFP4",
		"laguna-xs-2.1:nvfp4":         "Laguna XS 2.1 MLX-NVFP4",
		"mlx-community/Qwen3-8B-8bit": "Qwen3 8B MLX-8BIT",
		"https://ollama.com/library/gemma3:12b-it-qat": "Gemma 3 12B Q4_0",
	} {
		if model, quant, err := FindFile(tag); err != nil || model.Name+" "+quant != want {
			t.Errorf("%s: got %v %s, %v; want %s", tag, model, quant, err, want)
		}
	}
}

func TestAModelThatIsNotListedIsNotItsSibling(t *testing.T) {
	for _, name := range []string{"glm-4.5", "ministral 8b", "kimi k2.7", "deepseek-coder-v2 236b", "glm-4.5:latest", "qwen3.8"} {
		if model, err := FindModel(name); err == nil {
			t.Errorf("%s is taken for %s", name, model.Name)
		}
	}
}

// Leaving out any word of a name gives that model, the candidates, or a model that has the rest for its own name.
func TestNoNameResolvesToAnotherModel(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 2))
	for _, m := range Models() {
		words := strings.Fields(m.Name)
		i := random.IntN(len(words))
		name := strings.Join(slices.Delete(slices.Clone(words), i, i+1), []string{" ", "-", "_"}[random.IntN(3)])
		found, err := FindModel(name)
		if err != nil || found == m {
			continue
		}
		all := names.Words(found.Name + " " + found.ID + " " + found.Ollama)
		if slices.ContainsFunc(names.Words(name), func(word string) bool { return !slices.Contains(all, word) }) || found.Family != m.Family {
			t.Errorf("%q, of %s, is taken for %s", name, m.Name, found.Name)
		}
	}
}
