package synthetic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
)

// tensors reads a list of the form "attn_q 4096x4096, ffn_norm 4096".
func tensors(format string, sizes ...any) (all []catalog.Tensor) {
	for text := range strings.SplitSeq(fmt.Sprintf(format, sizes...), ", ") {
		var t catalog.Tensor
		_ = t.UnmarshalText([]byte(text)) // the formats are this file's
		all = append(all, t)
	}
	return all
}

// geometryOf is that of the model's attention, or a usual one with as many heads.
func geometryOf(model *catalog.Model) catalog.Attention {
	const usualWidth = 128
	a := cmp.Or(layerOf(model, catalog.Full).Attention, layerOf(model, catalog.Sliding).Attention)
	if a.Heads == 0 {
		heads := cmp.Or(layerOf(model, catalog.Latent).Heads, max(model.Hidden/usualWidth, 1))
		a = catalog.Attention{Heads: heads, KVHeads: 1, KeyDim: usualWidth}
	}
	return catalog.Attention{Kind: catalog.Full, Heads: a.Heads, KVHeads: a.KVHeads, KeyDim: a.KeyDim, ValueDim: a.KeyDim}
}

// attention is half of a layer. Queries is 2 where each has a gate beside it.
func attention(hidden int, a catalog.Attention, queries int, normed bool) catalog.Layer {
	all := tensors("attn_norm %[1]d, attn_q %[1]dx%[2]d, attn_k %[1]dx%[3]d, attn_v %[1]dx%[3]d, attn_output %[4]dx%[1]d, ffn_norm %[1]d",
		hidden, queries*a.Heads*a.KeyDim, a.KVHeads*a.KeyDim, a.Heads*a.KeyDim)
	if normed {
		all = append(all, tensors("attn_q_norm %[1]d, attn_k_norm %[1]d", a.KeyDim)...)
	}
	return catalog.Layer{Attention: a, Tensors: all}
}

// feedForward is the other half: dense with so many rows, or that many for each expert.
type feedForward struct{ rows, experts, active, sharedRows int }

func (f feedForward) after(layer catalog.Layer, hidden int) catalog.Layer {
	gated := func(suffix string, rows, count int) []catalog.Tensor {
		return tensors("ffn_gate%[1]s %[2]dx%[3]dx%[4]d, ffn_up%[1]s %[2]dx%[3]dx%[4]d, ffn_down%[1]s %[3]dx%[2]dx%[4]d", suffix, hidden, rows, count)
	}
	if f.experts == 0 {
		layer.Tensors = slices.Concat(layer.Tensors, gated("", f.rows, 1))
		return layer
	}
	layer.ActiveExperts = f.active
	layer.Tensors = slices.Concat(layer.Tensors, tensors("ffn_gate_inp %dx%d", hidden, f.experts), gated("_exps", f.rows, f.experts))
	if f.sharedRows > 0 {
		layer.Tensors = append(layer.Tensors, gated("_shexp", f.sharedRows, 1)...)
	}
	return layer
}

// feedForwardOf has as many weights as the model's, in three matrices.
func feedForwardOf(model *catalog.Model) feedForward {
	rows := func(suffix string) int {
		gate, up, down := shapeOf(model, "ffn_gate"+suffix), shapeOf(model, "ffn_up"+suffix), shapeOf(model, "ffn_down"+suffix)
		if gate.Rows > 0 && gate.Width == model.Hidden {
			return gate.Rows
		}
		const block = 256
		return (gate.Width*gate.Rows + up.Width*up.Rows + down.Width*down.Rows + 3*model.Hidden*block - 1) / (3 * model.Hidden * block) * block
	}
	if count := shapeOf(model, "ffn_up_exps").Count; count > 0 {
		return feedForward{rows("_exps"), count, slices.Max(perLayer(model, func(l *catalog.Layer) int { return l.ActiveExperts })), rows("_shexp")}
	}
	return feedForward{rows: max(rows(""), 256)}
}

// assemble repeats a pattern of layers to about the model's depth.
func assemble(model *catalog.Model, architecture, pattern string, f feedForward, halves ...catalog.Layer) *catalog.Model {
	like := &catalog.Model{ID: model.ID, Name: model.Name, MaxContext: model.MaxContext, Architecture: architecture}
	like.Hidden, like.Vocab, like.Tied, like.ExpertEncoding = model.Hidden, model.Vocab, model.Tied, model.ExpertEncoding
	like.Order = strings.Repeat(pattern, max(model.Depth()/len(pattern), 1))
	for _, half := range halves {
		like.Layers = append(like.Layers, f.after(half, model.Hidden))
	}
	return like
}

// plainStandIn has attention in every layer. Shared experts count among the routed ones.
func plainStandIn(model *catalog.Model) *catalog.Model {
	f := feedForwardOf(model)
	if f.experts == 0 {
		return assemble(model, "llama", "A", f, attention(model.Hidden, geometryOf(model), 1, false))
	}
	f.active, f.sharedRows = min(f.active+f.sharedRows/f.rows, f.experts), 0
	return assemble(model, "qwen3moe", "A", f, attention(model.Hidden, geometryOf(model), 1, true))
}

// withDeltaNet takes Qwen3.5's design, whose recurrence is near to Kimi's.
func withDeltaNet(model *catalog.Model) *catalog.Model {
	f, architecture := feedForwardOf(model), "qwen35"
	if f.experts > 0 {
		f.sharedRows, architecture = cmp.Or(f.sharedRows, f.rows), "qwen35moe"
	}
	recurrent := deltaNetHalf(model.Hidden, shapeOf(model, "ssm_beta").Rows, shapeOf(model, "ssm_norm").Width)
	return assemble(model, architecture, "AAAB", f, recurrent, attention(model.Hidden, geometryOf(model), 2, true))
}

// convolved is how many tokens a recurrent layer's convolution covers.
const convolved = 4

func deltaNetHalf(hidden, heads, width int) catalog.Layer {
	inner := heads * width
	return catalog.Layer{
		Attention: catalog.Attention{Kind: catalog.Recurrent, State: inner*width + (convolved-1)*3*inner},
		Tensors: tensors("attn_norm %[1]d, attn_qkv %[1]dx%[2]d, attn_gate %[1]dx%[3]d, ssm_alpha %[1]dx%[4]d, ssm_beta %[1]dx%[4]d, "+
			"ssm_conv1d %[6]dx%[2]d, ssm_norm %[5]d, ssm_out %[3]dx%[1]d, ffn_norm %[1]d", hidden, 3*inner, inner, heads, width, convolved),
	}
}

// withMamba takes Granite's design, which has one group and an inner width of twice the model's.
func withMamba(model *catalog.Model) *catalog.Model {
	const headWidth, stateSize = 64, 128
	inner := 2 * model.Hidden
	mixed := inner + 2*stateSize
	recurrent := catalog.Layer{
		Attention: catalog.Attention{Kind: catalog.Recurrent, State: inner*stateSize + (convolved-1)*mixed},
		Tensors: tensors("attn_norm %[1]d, ssm_in %[1]dx%[2]d, ssm_conv1d %[5]dx%[3]d, ssm_conv1d.bias %[3]d, ssm_norm %[4]d, ssm_out %[4]dx%[1]d, ffn_norm %[1]d",
			model.Hidden, inner+mixed+inner/headWidth, mixed, inner, convolved),
	}
	return assemble(model, "granitehybrid", "AAAB", feedForwardOf(model), recurrent, attention(model.Hidden, geometryOf(model), 1, false))
}

// narrow is the width of the layers that are there for something other than their weights.
const narrow = 256

// AttentionOf has the model's attention and next to no weights, so that a long prompt is read quickly.
func AttentionOf(model *catalog.Model, layers int) *catalog.Model {
	base := &catalog.Model{MaxContext: model.MaxContext, Shape: catalog.Shape{Hidden: narrow, Vocab: smallVocab, Order: strings.Repeat("A", layers)}}
	own := layerOf(model, catalog.Latent)
	keys, values := shapeIn(&own, "attn_k_b"), shapeIn(&own, "attn_v_b")
	if keys.Rows == 0 {
		return assemble(base, "llama", "A", feedForward{rows: narrow}, attention(narrow, geometryOf(model), 1, false))
	}
	a := own.Attention
	a.TopK, a.IndexDim = 0, 0
	half := catalog.Layer{Attention: a, Tensors: append(tensors(
		"attn_norm %[1]d, attn_q_a %[1]dx%[1]d, attn_q_a_norm %[1]d, attn_q_b %[1]dx%[2]d, attn_kv_a_mqa %[1]dx%[3]d, attn_kv_a_norm %[4]d, attn_output %[5]dx%[1]d, ffn_norm %[1]d",
		narrow, a.Heads*(keys.Width+a.KeyDim-keys.Rows), a.KeyDim, keys.Rows, a.Heads*values.Rows), keys, values)}
	return assemble(base, "deepseek2", "A", feedForward{narrow, 2, 1, narrow}, half)
}

// OutputOf has the model's vocabulary over one narrow layer.
func OutputOf(model *catalog.Model) *catalog.Model {
	const headWidth = 128
	base := *model
	base.Order, base.Tied = "A", true
	a := catalog.Attention{Kind: catalog.Full, Heads: narrow / headWidth, KVHeads: narrow / headWidth, KeyDim: headWidth, ValueDim: headWidth}
	return assemble(&base, "llama", "A", feedForward{rows: narrow}, attention(model.Hidden, a, 1, false))
}

// Design is the kind of a Typical model.
type Design int

// The designs.
const (
	Dense Design = iota
	Routed
	Recurrent
	Thin
)

// Typical is a model of usual proportions, which is no publisher's.
func Typical(design Design) *catalog.Model {
	const hidden, depth = 2048, 32
	base := &catalog.Model{MaxContext: 1 << 17, Shape: catalog.Shape{Hidden: hidden, Vocab: 150_000, Order: strings.Repeat("A", depth)}}
	a := catalog.Attention{Kind: catalog.Full, Heads: 16, KVHeads: 4, KeyDim: 128, ValueDim: 128}
	switch design {
	case Routed:
		return assemble(base, "qwen3moe", "A", feedForward{rows: 768, experts: 64, active: 6}, attention(hidden, a, 1, true))
	case Recurrent:
		return assemble(base, "qwen35", "AAAB", feedForward{rows: hidden}, deltaNetHalf(hidden, 16, 128), attention(hidden, a, 2, true))
	case Thin:
		base.Hidden, a.Heads, a.KVHeads = narrow, 2, 2
		return assemble(base, "llama", "A", feedForward{rows: narrow}, attention(narrow, a, 1, false))
	}
	return assemble(base, "llama", "A", feedForward{rows: 3 * hidden}, attention(hidden, a, 1, false))
}
