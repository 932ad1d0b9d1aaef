package hfconfig

import (
	"cmp"

	"tokcast/catalog"
)

// setRecurrentState sets the layer's state: its matrix, and the last inputs of its convolution.
func (b *builder) setRecurrentState(matrix, channels int) {
	b.layer.Attention = catalog.Attention{Kind: catalog.Recurrent, State: matrix + (b.Kernel-1)*channels}
}

// linearAttention is Transformers' name for every recurrent layer, so the other keys tell its kind.
func (b *builder) linearAttention() {
	switch {
	case b.DeltaValueHeads > 0:
		b.deltaNet()
	case b.MambaHeads > 0:
		b.mamba()
	case b.has(shortConvolutions):
		b.convolution()
	default:
		b.kimiDelta()
	}
}

// deltaNet is the Gated DeltaNet of Qwen3-Next and later.
func (b *builder) deltaNet() {
	values := b.DeltaValueHeads * b.DeltaValueDim
	channels := 2*b.DeltaKeyHeads*b.DeltaKeyDim + values
	b.setRecurrentState(values*b.DeltaKeyDim, channels)
	b.matrix("attn_qkv", b.Hidden, channels)
	b.matrix("attn_gate", b.Hidden, values)
	b.matrix("ssm_alpha", b.Hidden, b.DeltaValueHeads)
	b.matrix("ssm_beta", b.Hidden, b.DeltaValueHeads)
	b.matrix("ssm_conv1d", b.Kernel, channels)
	b.vector("ssm_norm", b.DeltaValueDim)
	b.matrix("ssm_out", values, b.Hidden)
}

// kimiDelta is Kimi Delta Attention, whose two gates may have a low rank.
func (b *builder) kimiDelta() {
	heads, dim := cmp.Or(b.Kimi.Heads, b.KimiHeads, b.Heads), cmp.Or(b.Kimi.HeadDim, b.KimiHeadDim, b.HeadDim)
	width := heads * dim
	b.setRecurrentState(width*dim, 3*width)
	for _, name := range []string{"attn_q", "attn_k", "attn_v"} {
		b.matrix(name, b.Hidden, width)
	}
	gate := func(name string, fullRank bool) {
		if fullRank {
			b.matrix(name, b.Hidden, width)
			return
		}
		b.matrix(name+"_a", b.Hidden, dim)
		b.matrix(name+"_b", dim, width)
	}
	gate("ssm_f", b.FullRankKimi)
	gate("ssm_g", b.FullRankKimi || b.Kimi.FullRankGate)
	b.matrix("ssm_beta", b.Hidden, heads)
	b.matrix("ssm_conv1d", b.Kernel, 3*width)
	b.vector("ssm_norm", dim)
	b.matrix("attn_output", width, b.Hidden)
}

// mamba is Mamba-2.
func (b *builder) mamba() {
	inner := b.MambaHeads * b.MambaHeadDim
	channels := inner + 2*b.MambaGroups*b.MambaState
	b.setRecurrentState(inner*b.MambaState, channels)
	b.matrix("ssm_in", b.Hidden, inner+channels+b.MambaHeads)
	b.matrix("ssm_conv1d", b.Kernel, channels)
	b.vector("ssm_conv1d.bias", channels)
	b.vector("ssm_norm", inner)
	b.matrix("ssm_out", inner, b.Hidden)
}

// convolution is LFM's gated short convolution.
func (b *builder) convolution() {
	b.setRecurrentState(0, b.Hidden)
	b.matrix("shortconv.in_proj", b.Hidden, 3*b.Hidden)
	b.matrix("shortconv.conv", b.Kernel, b.Hidden)
	b.matrix("shortconv.out_proj", b.Hidden, b.Hidden)
}
