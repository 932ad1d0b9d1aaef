package hfconfig

import (
	"cmp"
	"slices"
)

func (b *builder) feedForward() {
	b.vector("ffn_norm", b.Hidden)
	routed := b.routesExperts()
	if !routed || b.has(denseBeside) {
		b.dense("", b.denseWidth())
	}
	if routed {
		b.experts()
	}
	if b.has(sandwichNorms) {
		b.vector("post_attention_norm", b.Hidden)
		b.vector("post_ffw_norm", b.Hidden)
	}
	if routed && b.has(denseBeside) {
		for _, name := range []string{"pre_ffw_norm_2", "post_ffw_norm_1", "post_ffw_norm_2"} {
			b.vector(name, b.Hidden)
		}
	}
}

func (b *builder) routesExperts() bool {
	i := b.position
	switch {
	case b.Experts < 2:
		return false
	case i < len(b.MLPTypes):
		return b.MLPTypes[i] != "dense"
	case i < b.FirstDense, slices.Contains(b.DenseLayers, i), (i+1)%b.ExpertStep != 0:
		return false
	case len(b.ExpertLayers) > 0:
		return slices.Contains(b.ExpertLayers, i)
	}
	return len(b.ExpertFlags) < 2 || b.ExpertFlags.at(i) == 1
}

func (b *builder) denseWidth() int {
	width := cmp.Or(b.DenseWidth, b.Width.at(b.position))
	switch {
	case b.AdjustWidth: // LFM2 states the width before the usual two-thirds rule
		multiple := max(b.BlockMultiple, 1)
		width = int(cmp.Or(b.BlockMultiplier, 1) * float64(2*cmp.Or(b.BlockWidth, width)/3))
		return (width + multiple - 1) / multiple * multiple
	case b.DoubleWide && b.layer.Borrowed:
		return 2 * width
	}
	return width
}

func (b *builder) dense(suffix string, width int) { b.mlp(suffix, b.Hidden, width, 1) }

func (b *builder) mlp(suffix string, inputs, width, count int) {
	switch {
	case b.has(fusedGateUp):
		b.add("ffn_up"+suffix, inputs, 2*width, count)
	case b.has(ungated):
		b.add("ffn_up"+suffix, inputs, width, count)
	default:
		b.add("ffn_gate"+suffix, inputs, width, count)
		b.add("ffn_up"+suffix, inputs, width, count)
	}
	b.add("ffn_down"+suffix, width, inputs, count)
}

func (b *builder) experts() {
	inputs, width := cmp.Or(b.ExpertInput, b.Hidden), b.expertWidth(b.position)
	b.layer.ActiveExperts = b.Active.at(b.position)
	b.matrix("ffn_gate_inp", b.Hidden, b.Experts)
	if inputs != b.Hidden {
		b.matrix("ffn_latent_in", b.Hidden, inputs)
		b.matrix("ffn_latent_out", inputs, b.Hidden)
	}
	b.mlp("_exps", inputs, width, b.Experts)
	if b.has(expertBias) {
		b.matrix("ffn_exps.bias", 2*width+inputs, b.Experts)
	}
	if b.has(sharedExpert) {
		b.dense("_shexp", width)
	} else if b.SharedWidth > 0 {
		b.dense("_shexp", b.SharedWidth)
	}
}
