package modelfile_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/internal/base/ggml"
	"tokcast/internal/model/gguf"
	"tokcast/internal/model/modelfile"
)

// These are families that package synthetic cannot write for llama.cpp. Each file has
// the catalog's tensors and the keys of llama.cpp's loader.
func TestAttentionOfOtherFamilies(t *testing.T) {
	type keys = map[string][]int
	headed := func(heads, kvHeads, width, window int, more keys) keys {
		more["attention.head_count"], more["attention.head_count_kv"] = []int{heads}, []int{kvHeads}
		more["attention.key_length"], more["attention.value_length"] = []int{width}, []int{width}
		if window > 0 {
			more["attention.sliding_window"] = []int{window}
		}
		return more
	}
	for _, c := range []struct {
		name, architecture string
		keys               keys
	}{
		{"gemma 2 9b", "gemma2", headed(16, 8, 256, 0, keys{})},
		{"gemma 3n e4b", "gemma3n", headed(8, 2, 256, 512, keys{"attention.shared_kv_layers": {15}})},
		{"llama 4 scout", "llama4", headed(40, 8, 128, 0, keys{"expert_used_count": {1}})},
		{"phi 4 mini instruct", "phi3", headed(24, 8, 128, 262144, keys{})},
		{"nemotron 3 nano 30b", "nemotron_h_moe", headed(32, 2, 128, 0, keys{"expert_used_count": {6}, "ssm.inner_size": {4096}, "ssm.state_size": {128}})},
		{"kimi linear", "kimi-linear", keys{"attention.head_count": {32}, "attention.kv_lora_rank": {512}, "kda.head_dim": {128}, "expert_used_count": {8}}},
		{"deepseek-ai/DeepSeek-V3.2", "deepseek32", keys{
			"attention.head_count": {128}, "attention.kv_lora_rank": {512}, "expert_used_count": {8},
			"attention.indexer.top_k": {2048}, "attention.indexer.key_length": {128},
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			entry := must(catalog.FindModel(c.name))
			h := &gguf.Header{Texts: map[string]string{"general.architecture": c.architecture}, Numbers: keys{}}
			c.keys["block_count"], c.keys["context_length"] = []int{entry.Depth()}, []int{entry.MaxContext}
			for key, value := range c.keys {
				h.Numbers[c.architecture+"."+key] = value
			}
			h.Tensors = append(h.Tensors, tensor("token_embd.weight", "Q1_0", entry.Hidden, entry.Vocab))
			for position := range entry.Depth() {
				for _, each := range entry.Layers[entry.KindAt(position)].Tensors {
					each.Name = fmt.Sprintf("blk.%d.%s.weight", position, each.Name)
					h.Tensors = append(h.Tensors, gguf.Tensor{Tensor: each, Encoding: ggml.Named("Q1_0")})
				}
			}
			model := must(modelfile.Open(save(t.TempDir(), entry.Name+".gguf", h)))
			if diff := cmp.Diff(attentions(entry), attentions(model)); diff != "" || model.ID != entry.ID || model.Source.Assumptions != nil {
				t.Error(model.ID, model.Source.Assumptions, diff)
			}
		})
	}
}
