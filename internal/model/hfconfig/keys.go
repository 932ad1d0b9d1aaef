package hfconfig

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"tokcast/internal/base/csvrows"
)

// keys is one JSON object of a config.json.
type keys map[string]json.RawMessage

// text is empty for a key that is absent or holds something else.
func (k keys) text(key string) (text string) {
	_ = json.Unmarshal(k[key], &text)
	return text
}

func (k keys) has(key string) bool { return !isNothing(k[key]) }

func isNothing(value json.RawMessage) bool {
	return slices.Contains([]string{"", "null", "0", "false", "[]", `""`, `"auto"`}, string(value))
}

// synonyms are the names that architectures give to one thing. Of those that have a value, the first counts.
var synonyms = [][]string{
	{"max_position_embeddings", "model_max_length"},
	{"tie_word_embeddings", "tie_embedding"},
	{"num_nextn_predict_layers", "mtp_num_hidden_layers"},
	{"num_key_value_heads", "num_attention_groups"},
	{"layer_types", "layers_block_type"},
	{"sliding_window", "sliding_window_size", "attention_chunk_size"},
	{"full_attention_interval", "layer_group_size"},
	{"index_head_dim", "indexer_head_dim"},
	{"index_n_heads", "indexer_n_heads"},
	{"index_topk", "indexer_budget"},
	{"mamba_num_heads", "mamba_n_heads"},
	{"mamba_head_dim", "mamba_d_head"},
	{"expand", "mamba_expand"},
	{"ssm_state_size", "mamba_d_state"},
	{"n_groups", "mamba_n_groups"},
	{"conv_kernel", "mamba_d_conv", "linear_conv_kernel_dim", "short_conv_kernel_size", "conv_L_cache"},
	{"intermediate_size_mlp", "dense_intermediate_size", "prefix_dense_intermediate_size"},
	{"num_experts", "num_local_experts", "n_routed_experts", "moe_num_experts"},
	{"num_experts_per_tok", "num_experts_per_token", "top_k_experts", "moe_k", "moe_top_k", "moe_topk"},
	{"moe_latent_size", "routed_expert_hidden_size", "moe_hidden_size"},
	{"shared_expert_intermediate_size", "moe_shared_expert_intermediate_size", "shared_intermediate_size", "share_expert_dim", "share_expert_dims"},
	{"n_shared_experts", "num_shared_experts", "moe_num_shared_experts", "num_shared_expert"},
	{"first_k_dense_replace", "num_dense_layers", "moe_layer_start_index"},
	{"interleave_moe_layer_step", "decoder_sparse_step"},
	{"hc_mult", "hc_count"},
}

// settleNames puts each value under the first of its synonyms.
func (k keys) settleNames() {
	for _, names := range synonyms {
		for _, name := range names {
			if value, stated := k[name]; stated && !k.has(names[0]) && string(value) != `"auto"` {
				k[names[0]] = value
			}
		}
	}
}

//go:embed defaults.csv
var defaultsText string

// fillDefaults adds what the file leaves to its class in Transformers, and names those keys.
// A key that is stated as null or 0 stays so, except a head's width, which cannot be nothing.
func (k keys) fillDefaults(modelType string) (filled []string) {
	for _, row := range csvrows.Read(strings.NewReader(defaultsText)) {
		if row.Text("model_type") != modelType {
			continue
		}
		for pair := range strings.FieldsSeq(row.Text("defaults")) {
			if key, value, _ := strings.Cut(pair, "="); k[key] == nil || (key == "head_dim" && !k.has(key)) {
				k[key], filled = json.RawMessage(value), append(filled, key)
			}
		}
	}
	return filled
}
