package synthetic

import (
	"maps"
	"slices"
	"strings"

	"tokcast/catalog"
)

// The tensors of the designs, in groups.
const (
	plainAttention = "attn_norm attn_q attn_k attn_v attn_output ffn_norm "
	headNorms      = "attn_q_norm attn_k_norm "
	biases         = "attn_q.bias attn_k.bias attn_v.bias "
	dense          = "ffn_gate ffn_up ffn_down "
	experts        = "ffn_gate_inp ffn_gate_exps ffn_up_exps ffn_down_exps "
	sharedExperts  = "ffn_gate_shexp ffn_up_shexp ffn_down_shexp "
	deltaNet       = "attn_qkv attn_gate ssm_alpha ssm_beta ssm_conv1d ssm_norm ssm_out "
	mamba          = "ssm_in ssm_conv1d ssm_conv1d.bias ssm_norm ssm_out "
	latent         = "attn_norm attn_q_a attn_q_a_norm attn_q_b attn_kv_a_mqa attn_kv_a_norm attn_k_b attn_v_b attn_output ffn_norm "
)

// architectures goes by the tensors that a model has, since those decide what is computed.
var architectures = map[string]string{
	plainAttention + dense:                                                                     "llama",
	plainAttention + biases + dense:                                                            "qwen2",
	plainAttention + headNorms + dense:                                                         "qwen3",
	plainAttention + headNorms + experts:                                                       "qwen3moe",
	plainAttention + headNorms + dense + "post_attention_norm post_ffw_norm":                   "gemma3",
	plainAttention + biases + experts + "ffn_exps.bias":                                        "gpt-oss",
	latent + dense + experts + sharedExperts:                                                   "deepseek2",
	plainAttention + headNorms + deltaNet + dense:                                              "qwen35",
	plainAttention + headNorms + deltaNet + experts + sharedExperts:                            "qwen35moe",
	plainAttention + mamba + dense:                                                             "granitehybrid",
	plainAttention + mamba + experts + sharedExperts:                                           "granitehybrid",
	plainAttention + headNorms + dense + "shortconv.conv shortconv.in_proj shortconv.out_proj": "lfm2",
}

// architectureOf is "" where the model cannot be written as it is.
func architectureOf(model *catalog.Model) string {
	names, geometries := map[string]bool{}, map[[4]int]bool{}
	for _, layer := range model.Layers {
		for _, t := range layer.Tensors {
			names[t.Name] = true
		}
		if layer.Heads > 0 && layer.Kind != catalog.Recurrent {
			geometries[[4]int{layer.Heads, layer.KVHeads, layer.KeyDim, layer.ValueDim}] = true
		}
		if layer.Borrowed || layer.Repeats > 0 || (layer.Kind != catalog.Latent && layer.KeyDim != layer.ValueDim) {
			return ""
		}
	}
	own := slices.Sorted(maps.Keys(names))
	for tensors, architecture := range architectures {
		if len(geometries) == 1 && slices.Equal(own, slices.Compact(slices.Sorted(strings.FieldsSeq(tensors)))) {
			return architecture
		}
	}
	return ""
}

// Likeness is a model that can be written, with its Architecture.
type Likeness struct {
	*catalog.Model
	// StandIn says that it has the sizes of the model's tensors, in another design.
	StandIn bool
}

// Likenesses lists what can be timed for a model, the truest first. Every runtime has the last one's design.
func Likenesses(model *catalog.Model) (all []Likeness) {
	own := withUsualNorms(model)
	switch own.Architecture = architectureOf(&own); {
	case own.Architecture != "":
		all = append(all, Likeness{&own, false})
	case shapeOf(model, "ssm_beta").Rows > 0:
		all = append(all, Likeness{withDeltaNet(model), true})
	case shapeOf(model, "ssm_in").Rows > 0:
		all = append(all, Likeness{withMamba(model), true})
	}
	return append(all, Likeness{plainStandIn(model), true})
}

// withUsualNorms names the norm before the feed-forward as the catalog does. Some designs' files call it otherwise.
func withUsualNorms(model *catalog.Model) catalog.Model {
	own := *model
	own.Layers = slices.Clone(model.Layers)
	for i := range own.Layers {
		all := slices.Clone(own.Layers[i].Tensors)
		at := func(name string) int {
			return slices.IndexFunc(all, func(t catalog.Tensor) bool { return t.Name == name })
		}
		if other := at("post_attention_norm"); other >= 0 && at("ffn_norm") < 0 {
			all[other].Name = "ffn_norm"
		}
		own.Layers[i].Tensors = all
	}
	return own
}
