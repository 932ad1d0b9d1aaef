package hfconfig

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
)

const llama = `{"model_type": "llama", "hidden_size": 4096, "intermediate_size": 14336, "num_hidden_layers": 32,
	"num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 128256, "max_position_embeddings": 131072}`

func TestParse(t *testing.T) {
	for _, c := range []struct {
		name, config string
		// params is the maker's count, which the shape must meet within 0.1%.
		params float64
		order  string
		kinds  []catalog.Attention
	}{
		{
			"Llama 3.1 8B", llama, 8.03e9, strings.Repeat("A", 32),
			[]catalog.Attention{{Kind: catalog.Full, Heads: 32, KVHeads: 8, KeyDim: 128, ValueDim: 128}},
		},
		{
			"Mixtral 8x7B", `{"model_type": "mixtral", "hidden_size": 4096, "intermediate_size": 14336, "num_hidden_layers": 32,
			"num_attention_heads": 32, "num_key_value_heads": 8, "vocab_size": 32000, "max_position_embeddings": 32768,
			"num_local_experts": 8, "num_experts_per_tok": 2, "sliding_window": null}`, 46.7e9, strings.Repeat("A", 32),
			[]catalog.Attention{{Kind: catalog.Full, Heads: 32, KVHeads: 8, KeyDim: 128, ValueDim: 128}},
		},
		{
			"Gemma 3 1B", `{"model_type": "gemma3_text", "hidden_size": 1152, "intermediate_size": 6912, "num_hidden_layers": 26,
			"num_attention_heads": 4, "num_key_value_heads": 1, "head_dim": 256, "vocab_size": 262144,
			"max_position_embeddings": 32768, "sliding_window": 512}`, 1e9, strings.Repeat("AAAAAB", 4) + "AA",
			[]catalog.Attention{
				{Kind: catalog.Sliding, Heads: 4, KVHeads: 1, KeyDim: 256, ValueDim: 256, Window: 512},
				{Kind: catalog.Full, Heads: 4, KVHeads: 1, KeyDim: 256, ValueDim: 256},
			},
		},
		{
			"DeepSeek V3", `{"model_type": "deepseek_v3", "hidden_size": 7168, "intermediate_size": 18432, "num_hidden_layers": 61,
			"num_attention_heads": 128, "vocab_size": 129280, "max_position_embeddings": 163840, "kv_lora_rank": 512,
			"q_lora_rank": 1536, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128, "first_k_dense_replace": 3,
			"moe_intermediate_size": 2048, "n_routed_experts": 256, "n_shared_experts": 1, "num_experts_per_tok": 8}`,
			671e9, "AAA" + strings.Repeat("B", 58),
			[]catalog.Attention{
				{Kind: catalog.Latent, Heads: 128, KVHeads: 1, KeyDim: 576, ValueDim: 512},
				{Kind: catalog.Latent, Heads: 128, KVHeads: 1, KeyDim: 576, ValueDim: 512},
			},
		},
		{
			"Qwen3 Next", `{"model_type": "qwen3_next", "hidden_size": 2048, "intermediate_size": 5120, "num_hidden_layers": 48,
			"num_attention_heads": 16, "num_key_value_heads": 2, "head_dim": 256, "vocab_size": 151936,
			"max_position_embeddings": 262144, "full_attention_interval": 4, "linear_conv_kernel_dim": 4,
			"linear_key_head_dim": 128, "linear_value_head_dim": 128, "linear_num_key_heads": 16, "linear_num_value_heads": 32,
			"moe_intermediate_size": 512, "shared_expert_intermediate_size": 512, "num_experts": 512, "num_experts_per_tok": 10}`,
			79.67e9, strings.Repeat("AAAB", 12),
			[]catalog.Attention{
				{Kind: catalog.Recurrent, State: 32*128*128 + 3*(2*16*128+32*128)},
				{Kind: catalog.Full, Heads: 16, KVHeads: 2, KeyDim: 256, ValueDim: 256},
			},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			m, err := Parse([]byte(c.config))
			if err != nil {
				t.Fatal(err)
			}
			m.ID, m.Name = c.name, c.name
			if err := m.Validate(); err != nil {
				t.Error(err)
			}
			if total, _ := m.Params(); float64(total) < 0.999*c.params || float64(total) > 1.001*c.params || m.Order != c.order {
				t.Errorf("%d weights in the order %s; want %g and %s", total, m.Order, c.params, c.order)
			}
			var kinds []catalog.Attention
			for _, layer := range m.Layers {
				kinds = append(kinds, layer.Attention)
			}
			if diff := cmp.Diff(c.kinds, kinds); diff != "" {
				t.Errorf("attention (-want +got):\n%s", diff)
			}
		})
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	layers := func(text string) string {
		return strings.Replace(llama, `"num_hidden_layers": 32`, `"num_hidden_layers": `+text, 1)
	}
	for config, want := range map[string]string{
		"<html>":                  "not a model's config.json",
		`{"model_type": "novel"}`: `"novel" is unknown`,
		layers(`4, "sliding_window_pattern": "LLXG"`): `the letter 'X'`,
		layers("0"):                              "num_hidden_layers is 0",
		layers("1000000000"):                     "the limit is 1 to 2048",
		layers(`1, "layer_types": ["telepath"]`): `"telepath" are unknown`,
	} {
		if _, err := Parse([]byte(config)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
}

func TestPredictionLayersAreThoseThatTheConversionKeeps(t *testing.T) {
	for keys, want := range map[string]int{
		`"llama"`: 0, `"mimo_v2_flash"`: 3,
		`"glm4_moe", "num_nextn_predict_layers": 1`:    1,
		`"qwen3_5_text", "mtp_num_hidden_layers": 1`:   1,
		`"deepseek_v3", "num_nextn_predict_layers": 1`: 0,
	} {
		m, err := Parse([]byte(strings.Replace(llama, `"llama"`, keys, 1)))
		if err != nil || m.MTPLayers != want || m.Depth() != 32 {
			t.Errorf("%s: got %+v, %v; want %d after 32 layers", keys, m, err, want)
		}
	}
}
