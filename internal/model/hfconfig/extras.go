package hfconfig

import (
	"fmt"
	"slices"

	"tokcast/catalog"
)

// lookups are the per-layer embeddings of Gemma, and the n-gram tables of Qwen and DeepSeek.
func (b *builder) lookups() []catalog.Tensor {
	var tables []catalog.Tensor
	add := func(name string, width, rows int) {
		tables = append(tables, catalog.Tensor{Name: name, Width: width, Rows: rows, Count: 1})
	}
	if b.PerLayerWidth > 0 {
		add("per_layer_token_embd", b.PerLayerWidth*b.Layers, b.PerLayerVocab)
	}
	if heads := b.NgramHeads * (b.NgramOrder - 1); heads > 0 {
		add("ngram_token_embd", b.NgramWidth/heads, heads*b.NgramVocab)
	}
	for i, rows := range b.EngramRows {
		add(fmt.Sprintf("engram_token_embd_%d", i), b.EngramDim, rows)
	}
	return tables
}

// extras adds the small side paths that some architectures give each layer.
func (b *builder) extras() {
	if b.PerLayerWidth > 0 {
		b.matrix("per_layer_model_proj", b.Hidden, b.PerLayerWidth)
		b.matrix("inp_gate", b.Hidden, b.PerLayerWidth)
		b.matrix("proj", b.PerLayerWidth, b.Hidden)
		b.vector("post_norm", b.Hidden)
	}
	if b.LaurelRank > 0 {
		b.matrix("laurel_l", b.Hidden, b.LaurelRank)
		b.matrix("laurel_r", b.LaurelRank, b.Hidden)
	}
	if slices.Contains(b.EngramLayers, b.position) {
		b.matrix("engram_proj", b.EngramHeads*(b.EngramOrder-1)*b.EngramDim, (b.Streams+1)*b.Hidden)
	}
	if b.Streams > 0 {
		b.hyperConnection("hc_attn")
		b.hyperConnection("hc_ffn")
	}
	if b.position >= b.Loop.Start && b.position < b.Loop.End {
		b.layer.Repeats = b.Loop.Passes - 1
	}
}

// hyperConnection mixes several residual streams.
func (b *builder) hyperConnection(name string) {
	streams := b.Streams * b.Hidden
	if b.StreamRank == 0 {
		b.matrix(name, streams, (2+b.Streams)*b.Streams)
		return
	}
	b.matrix(name+"_a", streams, b.StreamRank)
	b.matrix(name+"_b", b.StreamRank, streams)
}
