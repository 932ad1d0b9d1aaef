// Package hfconfig turns a Hugging Face config.json into a model's shape.
// Tensors take the names and dimensions of llama.cpp's conversion.
package hfconfig

import (
	"cmp"
	"encoding/json"
	"slices"
)

// config holds the keys that decide a model's size. Architectures use
// different names for one thing; normalize settles each on its first field.
type config struct {
	ModelType      string `json:"model_type"`
	Hidden         int    `json:"hidden_size"`
	Layers         int    `json:"num_hidden_layers"`
	Vocab          int    `json:"vocab_size"`
	Tied           *bool  `json:"tie_word_embeddings"`
	MaxPositions   int    `json:"max_position_embeddings"`
	ModelMaxLength int    `json:"model_max_length"`
	MTPLayers      int    `json:"num_nextn_predict_layers"`
	MTPLayers2     int    `json:"mtp_num_hidden_layers"`

	attentionKeys
	recurrentKeys
	feedForwardKeys
	lookupKeys
}

type attentionKeys struct {
	Heads         int   `json:"num_attention_heads"`
	HeadsPerLayer []int `json:"num_attention_heads_per_layer"`
	KVHeads       int   `json:"num_key_value_heads"`
	KVGroups      int   `json:"num_attention_groups"`
	HeadDim       int   `json:"head_dim"`
	ValueDim      int   `json:"v_head_dim"`

	LayerTypes       []string `json:"layer_types"`
	BlockTypes       []string `json:"layers_block_type"`
	BlockPattern     string   `json:"hybrid_override_pattern"`
	SlidingFlags     []int    `json:"hybrid_layer_pattern"`
	SlidingLayers    []int    `json:"local_layer_ids"`
	SlidingPeriod    int      `json:"sliding_window_pattern"`
	FullInterval     int      `json:"full_attention_interval"`
	LayerGroup       int      `json:"layer_group_size"`
	Window           int      `json:"sliding_window"`
	WindowSize       int      `json:"sliding_window_size"`
	Chunk            int      `json:"attention_chunk_size"`
	SlidingKVHeads   int      `json:"swa_num_key_value_heads"`
	GlobalHeadDim    int      `json:"global_head_dim"`
	GlobalKVHeads    int      `json:"num_global_key_value_heads"`
	KeysAreValues    bool     `json:"attention_k_eq_v"`
	BorrowingLayers  int      `json:"num_kv_shared_layers"`
	SlidingAttention struct {
		Heads int `json:"num_attention_heads"`
	} `json:"attention_other_setting"`
	Loop struct {
		Start  int `json:"core_start"`
		End    int `json:"core_end"`
		Passes int `json:"num_passes"`
	} `json:"loop_config"`
	Loops int `json:"num_loops"`

	KVRank     int  `json:"kv_lora_rank"`
	QueryRank  int  `json:"q_lora_rank"`
	PlainDim   int  `json:"qk_nope_head_dim"`
	RopeDim    int  `json:"qk_rope_head_dim"`
	LatentGate bool `json:"mla_use_output_gate"`
	OutGroups  int  `json:"o_groups"`
	OutRank    int  `json:"o_lora_rank"`

	CompressRatios []int    `json:"compress_ratios"`
	CacheSources   []int    `json:"kv_source_layer_ids"`
	IndexSources   []int    `json:"index_source_layer_ids"`
	IndexerTypes   []string `json:"indexer_types"`
	IndexDim       int      `json:"index_head_dim"`
	IndexerDim     int      `json:"indexer_head_dim"`
	IndexHeads     int      `json:"index_n_heads"`
	IndexerHeads   int      `json:"indexer_n_heads"`
	TopK           int      `json:"index_topk"`
	IndexerBudget  int      `json:"indexer_budget"`
	Sparse         struct {
		Layers    []int `json:"sparse_attention_freq"`
		BlockSize int   `json:"sparse_block_size"`
		Blocks    int   `json:"sparse_topk_blocks"`
		Dim       int   `json:"sparse_index_dim"`
		Heads     int   `json:"sparse_num_index_heads"`
	} `json:"sparse_attention_config"`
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
	FullRankKimi bool `json:"no_kda_lora"`

	MambaHeads   int `json:"mamba_num_heads"`
	MambaNHeads  int `json:"mamba_n_heads"`
	MambaHeadDim int `json:"mamba_head_dim"`
	MambaDHead   int `json:"mamba_d_head"`
	MambaState   int `json:"ssm_state_size"`
	MambaDState  int `json:"mamba_d_state"`
	MambaGroups  int `json:"n_groups"`
	MambaNGroups int `json:"mamba_n_groups"`
	Kernel       int `json:"conv_kernel"`
	MambaKernel  int `json:"mamba_d_conv"`
	DeltaKernel  int `json:"linear_conv_kernel_dim"`
	ShortKernel  int `json:"short_conv_kernel_size"`
	LiquidKernel int `json:"conv_L_cache"`
}

type feedForwardKeys struct {
	Width           perLayer `json:"intermediate_size"`
	DenseWidth      int      `json:"intermediate_size_mlp"`
	DenseWidth2     int      `json:"dense_intermediate_size"`
	DenseWidth3     int      `json:"prefix_dense_intermediate_size"`
	DoubleWide      bool     `json:"use_double_wide_mlp"`
	AdjustWidth     bool     `json:"block_auto_adjust_ff_dim"`
	BlockWidth      int      `json:"block_ff_dim"`
	BlockMultiplier float64  `json:"block_ffn_dim_multiplier"`
	BlockMultiple   int      `json:"block_multiple_of"`

	Experts       int      `json:"num_experts"`
	LocalExperts  int      `json:"num_local_experts"`
	RoutedExperts int      `json:"n_routed_experts"`
	MoEExperts    int      `json:"moe_num_experts"`
	Active        int      `json:"num_experts_per_tok"`
	Active2       int      `json:"num_experts_per_token"`
	Active3       int      `json:"top_k_experts"`
	Active4       int      `json:"moe_k"`
	Active5       int      `json:"moe_top_k"`
	Active6       perLayer `json:"moe_topk"`
	ExpertWidth   perLayer `json:"moe_intermediate_size"`
	ExpertInput   int      `json:"moe_latent_size"`
	ExpertInput2  int      `json:"routed_expert_hidden_size"`
	ExpertInput3  int      `json:"moe_hidden_size"`

	SharedWidth  int      `json:"shared_expert_intermediate_size"`
	SharedWidth2 int      `json:"moe_shared_expert_intermediate_size"`
	SharedWidth3 int      `json:"shared_intermediate_size"`
	SharedWidth4 int      `json:"share_expert_dim"`
	Shared       int      `json:"n_shared_experts"`
	Shared2      int      `json:"num_shared_experts"`
	Shared3      int      `json:"moe_num_shared_experts"`
	Shared4      perLayer `json:"num_shared_expert"`

	FirstDense   int      `json:"first_k_dense_replace"`
	FirstDense2  int      `json:"num_dense_layers"`
	FirstDense3  int      `json:"moe_layer_start_index"`
	DenseLayers  []int    `json:"mlp_only_layers"`
	ExpertFlags  perLayer `json:"moe_layer_freq"`
	ExpertLayers string   `json:"moe_layers_enum"`
	ExpertStep   int      `json:"interleave_moe_layer_step"`
	ExpertStep2  int      `json:"decoder_sparse_step"`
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
	Streams2      int   `json:"hc_count"`
	StreamRank    int   `json:"hc_lowrank"`
}

// perLayer is a figure given once for all layers, or as a list with one for each.
type perLayer []int

func (p *perLayer) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, (*[]int)(p))
	}
	if string(text) == "null" {
		return nil
	}
	*p = perLayer{0}
	return json.Unmarshal(text, &(*p)[0])
}

func (p perLayer) at(layer int) int {
	if len(p) == 0 {
		return 0
	}
	return p[min(layer, len(p)-1)]
}

func (c *config) normalize() {
	c.MaxPositions = cmp.Or(c.MaxPositions, c.ModelMaxLength)
	c.MTPLayers = cmp.Or(c.MTPLayers, c.MTPLayers2)
	c.KVHeads = cmp.Or(c.KVHeads, c.KVGroups, c.Heads)
	c.HeadDim = cmp.Or(c.HeadDim, c.Hidden/max(c.Heads, 1))
	c.Window = cmp.Or(c.Window, c.WindowSize, c.Chunk)
	c.FullInterval = cmp.Or(c.FullInterval, c.LayerGroup)
	c.IndexDim = cmp.Or(c.IndexDim, c.IndexerDim, c.Sparse.Dim)
	c.IndexHeads = cmp.Or(c.IndexHeads, c.IndexerHeads, c.Sparse.Heads)
	c.TopK = cmp.Or(c.TopK, c.IndexerBudget, c.Sparse.Blocks*c.Sparse.BlockSize)
	if c.Loops > 1 {
		c.Loop.End, c.Loop.Passes = c.Layers, c.Loops
	}
	if len(c.LayerTypes) == 0 {
		c.LayerTypes = c.BlockTypes
	}

	c.MambaHeads = cmp.Or(c.MambaHeads, c.MambaNHeads)
	c.MambaHeadDim = cmp.Or(c.MambaHeadDim, c.MambaDHead)
	c.MambaState = cmp.Or(c.MambaState, c.MambaDState)
	c.MambaGroups = cmp.Or(c.MambaGroups, c.MambaNGroups)
	c.Kernel = cmp.Or(c.Kernel, c.MambaKernel, c.DeltaKernel, c.ShortKernel, c.Kimi.Kernel, c.LiquidKernel)

	c.DenseWidth = cmp.Or(c.DenseWidth, c.DenseWidth2, c.DenseWidth3)
	c.Experts = cmp.Or(c.Experts, c.LocalExperts, c.RoutedExperts, c.MoEExperts)
	c.Active = cmp.Or(c.Active, c.Active2, c.Active3, c.Active4, c.Active5, c.Active6.at(0))
	c.ExpertInput = cmp.Or(c.ExpertInput, c.ExpertInput2, c.ExpertInput3)
	c.SharedWidth = cmp.Or(c.SharedWidth, c.SharedWidth2, c.SharedWidth3, c.SharedWidth4,
		cmp.Or(c.Shared, c.Shared2, c.Shared3, c.Shared4.at(0))*c.expertWidth(0))
	c.FirstDense = cmp.Or(c.FirstDense, c.FirstDense2, c.FirstDense3)
	c.ExpertStep = cmp.Or(c.ExpertStep, c.ExpertStep2, 1)
	c.Streams = cmp.Or(c.Streams, c.Streams2)
}

func (c *config) expertWidth(layer int) int {
	return cmp.Or(c.ExpertWidth.at(layer), c.Width.at(layer))
}

// listed reports whether a list of layers is absent, meaning all, or holds the layer.
func listed(layers []int, layer int) bool { return layers == nil || slices.Contains(layers, layer) }
