// Package hfconfig turns a Hugging Face config.json into a model's shape.
// Tensors take the names and dimensions of llama.cpp's conversion.
package hfconfig

import (
	"cmp"
	"slices"
)

// config holds the keys that decide a model's size, each under the first of its
// synonyms.
type config struct {
	Hidden       int   `json:"hidden_size"`
	Layers       int   `json:"num_hidden_layers"`
	Vocab        int   `json:"vocab_size"`
	Tied         *bool `json:"tie_word_embeddings"`
	MaxPositions int   `json:"max_position_embeddings"`
	MTPLayers    int   `json:"num_nextn_predict_layers"`

	attentionKeys
	recurrentKeys
	feedForwardKeys
	lookupKeys
}

type attentionKeys struct {
	Heads         int   `json:"num_attention_heads"`
	HeadsPerLayer []int `json:"num_attention_heads_per_layer"`
	KVHeads       int   `json:"num_key_value_heads"`
	HeadDim       int   `json:"head_dim"`
	ValueDim      int   `json:"v_head_dim"`

	LayerTypes       []string      `json:"layer_types"`
	BlockPattern     string        `json:"hybrid_override_pattern"`
	SlidingFlags     []int         `json:"hybrid_layer_pattern"`
	SlidingLayers    []int         `json:"local_layer_ids"`
	FullLayers       []int         `json:"full_attn_idxs"`
	SlidingPattern   windowPattern `json:"sliding_window_pattern"`
	FullInterval     int           `json:"full_attention_interval"`
	Window           int           `json:"sliding_window"`
	SlidingKVHeads   int           `json:"swa_num_key_value_heads"`
	GlobalHeadDim    int           `json:"global_head_dim"`
	GlobalKVHeads    int           `json:"num_global_key_value_heads"`
	KeysAreValues    bool          `json:"attention_k_eq_v"`
	BorrowingLayers  int           `json:"num_kv_shared_layers"`
	SlidingAttention struct {
		Heads int `json:"num_attention_heads"`
	} `json:"attention_other_setting"`
	Loop struct {
		Start  int `json:"core_start"`
		End    int `json:"core_end"`
		Passes int `json:"num_passes"`
	} `json:"loop_config"`
	Loops int `json:"num_loops"`
	// PerLayer is keyed by position, and lists only what differs from the keys above.
	PerLayer map[int]heads `json:"per_layer_config"`

	KVRank     int  `json:"kv_lora_rank"`
	QueryRank  int  `json:"q_lora_rank"`
	PlainDim   int  `json:"qk_nope_head_dim"`
	RopeDim    int  `json:"qk_rope_head_dim"`
	LatentGate bool `json:"mla_use_output_gate"`
	OutGroups  int  `json:"o_groups"`
	OutRank    int  `json:"o_lora_rank"`

	CompressRatios []int        `json:"compress_ratios"`
	CacheSources   []int        `json:"kv_source_layer_ids"`
	IndexSources   []int        `json:"index_source_layer_ids"`
	IndexerTypes   []string     `json:"indexer_types"`
	IndexDim       int          `json:"index_head_dim"`
	IndexHeads     int          `json:"index_n_heads"`
	TopK           int          `json:"index_topk"`
	TopBlocks      int          `json:"index_topk_blocks"`
	BlockSize      int          `json:"index_block_size"`
	IndexPattern   indexPattern `json:"index_topk_pattern"`
	Sparse         struct {
		Layers    []int `json:"sparse_attention_freq"`
		BlockSize int   `json:"sparse_block_size"`
		Blocks    int   `json:"sparse_topk_blocks"`
		Dim       int   `json:"sparse_index_dim"`
		Heads     int   `json:"sparse_num_index_heads"`
	} `json:"sparse_attention_config"`
}

type heads struct {
	Heads   int `json:"num_attention_heads"`
	KVHeads int `json:"num_key_value_heads"`
	HeadDim int `json:"head_dim"`
}

type recurrentKeys struct {
	DeltaKeyHeads   int `json:"linear_num_key_heads"`
	DeltaValueHeads int `json:"linear_num_value_heads"`
	DeltaKeyDim     int `json:"linear_key_head_dim"`
	DeltaValueDim   int `json:"linear_value_head_dim"`
	Kimi            struct {
		FullLayers   []int `json:"full_attn_layers"`
		Heads        int   `json:"num_heads"`
		HeadDim      int   `json:"head_dim"`
		Kernel       int   `json:"short_conv_kernel_size"`
		FullRankGate bool  `json:"use_full_rank_gate"`
	} `json:"linear_attn_config"`
	KimiHeads    int  `json:"linear_num_heads"`
	KimiHeadDim  int  `json:"linear_head_dim"`
	FullRankKimi bool `json:"no_kda_lora"`

	MambaHeads   int     `json:"mamba_num_heads"`
	MambaExpand  float64 `json:"expand"`
	MambaHeadDim int     `json:"mamba_head_dim"`
	MambaState   int     `json:"ssm_state_size"`
	MambaGroups  int     `json:"n_groups"`
	Kernel       int     `json:"conv_kernel"`
}

type feedForwardKeys struct {
	Width           perLayer `json:"intermediate_size"`
	DenseWidth      int      `json:"intermediate_size_mlp"`
	DoubleWide      bool     `json:"use_double_wide_mlp"`
	AdjustWidth     bool     `json:"block_auto_adjust_ff_dim"`
	BlockWidth      int      `json:"block_ff_dim"`
	BlockMultiplier float64  `json:"block_ffn_dim_multiplier"`
	BlockMultiple   int      `json:"block_multiple_of"`

	Experts     int      `json:"num_experts"`
	Active      perLayer `json:"num_experts_per_tok"`
	ExpertWidth perLayer `json:"moe_intermediate_size"`
	ExpertInput int      `json:"moe_latent_size"`

	SharedWidth int      `json:"shared_expert_intermediate_size"`
	Shared      perLayer `json:"n_shared_experts"`

	FirstDense   int       `json:"first_k_dense_replace"`
	DenseLayers  []int     `json:"mlp_only_layers"`
	ExpertFlags  perLayer  `json:"moe_layer_freq"`
	MLPTypes     []string  `json:"mlp_layer_types"`
	ExpertLayers layerList `json:"moe_layers_enum"`
	ExpertStep   int       `json:"interleave_moe_layer_step"`
}

type lookupKeys struct {
	PerLayerWidth int   `json:"hidden_size_per_layer_input"`
	PerLayerVocab int   `json:"vocab_size_per_layer_input"`
	LaurelRank    int   `json:"laurel_rank"`
	EngramLayers  []int `json:"engram_layer_ids"`
	EngramRows    []int `json:"engram_num_embeddings"`
	EngramDim     int   `json:"engram_head_dim"`
	EngramHeads   int   `json:"engram_n_heads"`
	EngramOrder   int   `json:"engram_max_ngram_size"`
	NgramVocab    int   `json:"ngram_vocab_size_base"`
	NgramOrder    int   `json:"ngram_size"`
	NgramHeads    int   `json:"heads_per_ngram"`
	NgramWidth    int   `json:"ple_embed_dim"`
	Streams       int   `json:"hc_mult"`
	StreamRank    int   `json:"hc_lowrank"`
}

// normalize derives what follows from other keys.
func (c *config) normalize() {
	c.Layers = cmp.Or(c.Layers, len(c.LayerTypes), len(c.BlockPattern))
	c.KVHeads = cmp.Or(c.KVHeads, c.Heads)
	c.HeadDim = cmp.Or(c.HeadDim, c.Hidden/max(c.Heads, 1))
	c.IndexDim = cmp.Or(c.IndexDim, c.Sparse.Dim)
	c.IndexHeads = cmp.Or(c.IndexHeads, c.Sparse.Heads)
	c.TopK = cmp.Or(c.TopK, c.Sparse.Blocks*c.Sparse.BlockSize, c.TopBlocks*c.BlockSize)
	if c.IndexerTypes == nil {
		c.IndexerTypes = c.IndexPattern
	}
	if c.Loops > 1 {
		c.Loop.End, c.Loop.Passes = c.Layers, c.Loops
	}
	if c.CompressRatios == nil && slices.ContainsFunc(c.LayerTypes, func(kind string) bool { return compression[kind] > 0 }) {
		for _, kind := range c.LayerTypes {
			c.CompressRatios = append(c.CompressRatios, compression[kind])
		}
	}
	c.MambaHeadDim = cmp.Or(c.MambaHeadDim, int(c.MambaExpand*float64(c.Hidden))/max(c.MambaHeads, 1))
	c.Kernel = cmp.Or(c.Kernel, c.Kimi.Kernel)
	c.SharedWidth = cmp.Or(c.SharedWidth, c.Shared.at(0)*c.expertWidth(0))
	c.ExpertStep = cmp.Or(c.ExpertStep, 1)
}

// compression is DeepSeek V4's compress_ratios, as Transformers names them in layer_types.
var compression = map[string]int{"compressed_sparse_attention": 4, "heavily_compressed_attention": 128}

func (c *config) expertWidth(layer int) int {
	return cmp.Or(c.ExpertWidth.at(layer), c.Width.at(layer))
}

// listed reports whether a list of layers is absent, meaning all, or holds the layer.
func listed(layers []int, layer int) bool { return layers == nil || slices.Contains(layers, layer) }
