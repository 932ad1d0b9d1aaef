package hfconfig

import (
	"cmp"
	"slices"

	"tokcast/catalog"
)

// blockKind gives the layer's type in the words of layer_types, from whichever
// key the architecture uses to say it.
func (b *builder) blockKind() string {
	i := b.position
	pattern := b.SlidingPattern
	pattern.fullEvery = cmp.Or(pattern.fullEvery, b.fullEvery)
	switch {
	case i < len(b.LayerTypes):
		return b.LayerTypes[i]
	case i < len(b.BlockPattern):
		return b.BlockPattern[i : i+1]
	case b.Kimi.FullLayers != nil && b.has(countsFromOne) && !slices.Contains(b.Kimi.FullLayers, i+1),
		!listed(b.FullLayers, i), b.FullInterval > 0 && (i+1)%b.FullInterval != 0:
		return "linear_attention"
	case b.has(ignoredWindow), b.Window == 0:
		return "full_attention"
	case i < len(b.SlidingFlags) && b.SlidingFlags[i] == 1, slices.Contains(b.SlidingLayers, i), pattern.slidesAt(i):
		return "sliding_attention"
	}
	return "full_attention"
}

func (b *builder) attention(sliding bool) {
	switch {
	case b.CompressRatios != nil:
		b.compressedAttention()
	case b.KVRank > 0:
		b.latentAttention()
		b.indexer(cmp.Or(b.QueryRank, b.Hidden))
	default:
		b.layer.Attention = b.geometry(sliding)
		b.headedAttention(sliding)
		b.indexer(b.Hidden)
	}
}

func (b *builder) geometry(sliding bool) catalog.Attention {
	a := catalog.Attention{
		Kind: catalog.Full, Heads: cmp.Or(perLayer(b.HeadsPerLayer).at(b.position), b.Heads),
		KVHeads: cmp.Or(b.GlobalKVHeads, b.KVHeads), KeyDim: cmp.Or(b.GlobalHeadDim, b.HeadDim),
		Borrowed: b.position >= b.Layers-b.BorrowingLayers,
	}
	if sliding {
		a.Kind, a.Window, a.KeyDim = catalog.Sliding, b.Window, b.HeadDim
		a.Heads, a.KVHeads = cmp.Or(b.SlidingAttention.Heads, a.Heads), cmp.Or(b.SlidingKVHeads, b.KVHeads)
	}
	own := b.PerLayer[b.position]
	a.Heads, a.KVHeads, a.KeyDim = cmp.Or(own.Heads, a.Heads), cmp.Or(own.KVHeads, a.KVHeads), cmp.Or(own.HeadDim, a.KeyDim)
	a.ValueDim = cmp.Or(b.ValueDim, a.KeyDim)
	return a
}

func (b *builder) headedAttention(sliding bool) {
	a := b.layer.Attention
	queries, keys, values := a.Heads*a.KeyDim, a.KVHeads*a.KeyDim, a.KVHeads*a.ValueDim
	if b.has(gatedQuery) {
		queries *= 2
	}
	if b.has(fusedQKV) {
		b.matrix("attn_qkv", b.Hidden, queries+keys+values)
	} else {
		b.matrix("attn_q", b.Hidden, queries)
		b.matrix("attn_k", b.Hidden, keys)
		if sliding || !b.KeysAreValues {
			b.matrix("attn_v", b.Hidden, values)
		}
	}
	if b.has(attentionBias) {
		b.vector("attn_q.bias", queries)
		b.vector("attn_k.bias", keys)
		b.vector("attn_v.bias", values)
	}
	if b.has(queryKeyNorms) {
		b.vector("attn_q_norm", a.KeyDim)
		b.vector("attn_k_norm", a.KeyDim)
	}
	b.output(a.ValueDim)
}

func (b *builder) output(valueDim int) {
	if b.has(gatedOutput) || b.LatentGate {
		b.matrix("attn_gate", b.Hidden, b.layer.Heads*valueDim)
	} else if b.has(gatedHeads) {
		b.matrix("attn_gate", b.Hidden, b.layer.Heads)
	}
	b.matrix("attn_output", b.layer.Heads*valueDim, b.Hidden)
}

// latentAttention is DeepSeek's MLA, with the up-projection split as llama.cpp stores it.
func (b *builder) latentAttention() {
	b.layer.Attention = catalog.Attention{
		Kind: catalog.Latent, Heads: b.Heads, KVHeads: 1, KeyDim: b.KVRank + b.RopeDim, ValueDim: b.KVRank,
	}
	b.lowRankQuery(b.Heads * (b.PlainDim + b.RopeDim))
	b.matrix("attn_kv_a_mqa", b.Hidden, b.KVRank+b.RopeDim)
	b.vector("attn_kv_a_norm", b.KVRank)
	b.add("attn_k_b", b.PlainDim, b.KVRank, b.Heads)
	b.add("attn_v_b", b.KVRank, b.ValueDim, b.Heads)
	b.output(b.ValueDim)
}

func (b *builder) lowRankQuery(outputs int) {
	if b.QueryRank == 0 {
		b.matrix("attn_q", b.Hidden, outputs)
		return
	}
	b.matrix("attn_q_a", b.Hidden, b.QueryRank)
	b.vector("attn_q_a_norm", b.QueryRank)
	b.matrix("attn_q_b", b.QueryRank, outputs)
}

// indexer adds what sparse attention needs to choose the entries that it reads.
func (b *builder) indexer(queryInputs int) {
	i := b.position
	if b.TopK == 0 || (i < len(b.Sparse.Layers) && b.Sparse.Layers[i] == 0) || (b.TopBlocks > 0 && b.Sparse.Layers == nil && b.blockKind() == "full_attention") {
		return
	}
	b.layer.TopK = b.TopK
	if (i < len(b.IndexerTypes) && b.IndexerTypes[i] == "shared") || !listed(b.IndexSources, i) {
		return
	}
	b.layer.IndexDim = b.IndexDim
	b.matrix("indexer.attn_q_b", queryInputs, b.IndexHeads*b.IndexDim)
	b.matrix("indexer.attn_k", b.Hidden, b.IndexDim)
	b.matrix("indexer.proj", b.Hidden, b.IndexHeads)
}

// compressedAttention is DeepSeek V4's: a short window, and one entry for every few tokens.
func (b *builder) compressedAttention() {
	const finestUnindexed = 128 // entries this coarse are all read
	ratio := perLayer(b.CompressRatios).at(b.position)
	b.layer.Attention = catalog.Attention{
		Kind: catalog.Latent, Heads: b.Heads, KVHeads: 1, KeyDim: b.HeadDim, ValueDim: b.HeadDim,
		Window: b.Window, Compress: ratio, Borrowed: ratio > 0 && !listed(b.CacheSources, b.position),
	}
	b.lowRankQuery(b.Heads * b.HeadDim)
	b.matrix("attn_kv", b.Hidden, b.HeadDim)
	b.vector("attn_kv_a_norm", b.HeadDim)
	b.add("attn_output_a", b.Heads*b.HeadDim/max(b.OutGroups, 1), b.OutRank, b.OutGroups)
	b.matrix("attn_output_b", b.OutGroups*b.OutRank, b.Hidden)
	if ratio == 0 {
		return
	}
	width := b.HeadDim
	if ratio < finestUnindexed {
		width *= 2 // neighbouring entries overlap
		b.indexer(b.QueryRank)
	}
	if !b.layer.Borrowed {
		b.matrix("attn_compressor_kv", b.Hidden, width)
		b.matrix("attn_compressor_gate", b.Hidden, width)
	}
}
