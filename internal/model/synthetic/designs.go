package synthetic

import (
	"slices"
	"strings"

	"tokcast/catalog"
)

// design is what llama.cpp's loader wants for an architecture beyond the usual.
type design struct {
	keys  func(*metadata, *catalog.Model)
	layer func([]Tensor) []Tensor
	whole func(*catalog.Model, []Tensor) []Tensor
}

var designs = map[string]design{
	"llama": {}, "qwen2": {}, "qwen3": {}, "qwen3moe": {}, "gemma3": {},
	"gpt-oss":       {layer: gptOSSLayer},
	"deepseek2":     {keys: latentKeys},
	"qwen35":        {keys: deltaNetKeys, layer: deltaNetLayer},
	"qwen35moe":     {keys: deltaNetKeys, layer: deltaNetLayer},
	"granitehybrid": {keys: mambaKeys, layer: mambaLayer},
	"lfm2":          {keys: convolutionKeys, whole: lfmWhole},
	"gemma4":        {keys: gemma4Keys, whole: gemma4Whole},
}

// shapeOf finds the first tensor of that name in any layer, or gives an empty one.
func shapeOf(model *catalog.Model, name string) catalog.Tensor {
	for _, layer := range model.Layers {
		if t := shapeIn(&layer, name); t.Name != "" {
			return t
		}
	}
	return catalog.Tensor{}
}

func shapeIn(layer *catalog.Layer, name string) catalog.Tensor {
	if i := slices.IndexFunc(layer.Tensors, func(t catalog.Tensor) bool { return t.Name == name }); i >= 0 {
		return layer.Tensors[i]
	}
	return catalog.Tensor{}
}

// layerOf finds the first layer of one of the kinds, or gives an empty one.
func layerOf(model *catalog.Model, kinds ...catalog.AttentionKind) catalog.Layer {
	if i := slices.IndexFunc(model.Layers, func(l catalog.Layer) bool { return slices.Contains(kinds, l.Kind) }); i >= 0 {
		return model.Layers[i]
	}
	return catalog.Layer{}
}

func perLayer(model *catalog.Model, value func(*catalog.Layer) int) []int {
	values := make([]int, model.Depth())
	for position := range values {
		values[position] = value(&model.Layers[model.KindAt(position)])
	}
	return values
}

// varying writes one number where all layers agree, as converters do.
func (m *metadata) varying(key string, values []int) {
	if slices.Min(values) == slices.Max(values) {
		m.number(key, values[0])
	} else {
		m.array(key, typeInt32, values)
	}
}

func describe(model *catalog.Model, architecture string) *metadata {
	m := &metadata{architecture: architecture}
	m.text("general.architecture", architecture)
	m.text("general.name", model.Name)
	m.number("vocab_size", model.Vocab)
	m.number("context_length", model.MaxContext)
	m.number("embedding_length", model.Hidden)
	m.number("block_count", model.Depth())
	m.float("attention.layer_norm_rms_epsilon", 1e-5)
	m.float("rope.freq_base", 1e6) // without it, Ollama's own engine gives NaN
	attentionKeys(m, model)
	feedForwardKeys(m, model)
	if keys := designs[architecture].keys; keys != nil {
		keys(m, model)
	}
	return m
}

func attentionKeys(m *metadata, model *catalog.Model) {
	attention := layerOf(model, catalog.Full, catalog.Latent)
	if attention.Heads == 0 {
		attention = layerOf(model, catalog.Sliding)
	}
	m.number("attention.head_count", attention.Heads)
	if strings.HasPrefix(m.architecture, "qwen35") { // it marks recurrent layers by an interval
		m.number("attention.head_count_kv", attention.KVHeads)
	} else {
		m.varying("attention.head_count_kv", perLayer(model, func(l *catalog.Layer) int { return l.KVHeads }))
	}
	m.number("attention.key_length", attention.KeyDim)
	m.number("attention.value_length", attention.ValueDim)
	if window := layerOf(model, catalog.Sliding).Window; window > 0 {
		m.number("attention.sliding_window", window)
	}
}

func feedForwardKeys(m *metadata, model *catalog.Model) {
	dense, expert := shapeOf(model, "ffn_up"), shapeOf(model, "ffn_up_exps")
	if expert.Count == 0 {
		m.varying("feed_forward_length", perLayer(model, func(l *catalog.Layer) int { return shapeIn(l, "ffn_up").Rows }))
		return
	}
	m.number("feed_forward_length", max(dense.Rows, expert.Rows))
	m.number("expert_feed_forward_length", expert.Rows)
	m.number("expert_count", expert.Count)
	m.number("expert_used_count", slices.Max(perLayer(model, func(l *catalog.Layer) int { return l.ActiveExperts })))
	if shared := shapeOf(model, "ffn_up_shexp").Rows; shared > 0 {
		m.number("expert_shared_feed_forward_length", shared)
		m.number("expert_shared_count", shared/expert.Rows)
	}
}

func gptOSSLayer(layer []Tensor) []Tensor {
	const headWidth = 64
	up, heads := *named(layer, "ffn_up_exps.weight"), named(layer, "attn_q.weight").Rows/headWidth
	named(layer, "ffn_norm.weight").Name = "post_attention_norm.weight"
	return append(without(layer, "ffn_exps.bias"),
		exact("attn_sinks.weight", heads, 1), exact("attn_output.bias", up.Width, 1), exact("ffn_gate_inp.bias", up.Count, 1),
		exact("ffn_gate_exps.bias", up.Rows, up.Count), exact("ffn_up_exps.bias", up.Rows, up.Count),
		exact("ffn_down_exps.bias", up.Width, up.Count))
}

func latentKeys(m *metadata, model *catalog.Model) {
	keys := shapeOf(model, "attn_k_b")
	rotated := shapeOf(model, "attn_kv_a_mqa").Rows - keys.Rows
	m.number("rope.dimension_count", rotated)
	m.float("expert_weights_scale", 1)
	m.number("attention.q_lora_rank", shapeOf(model, "attn_q_a").Rows)
	m.number("attention.kv_lora_rank", keys.Rows)
	m.number("attention.key_length_mla", keys.Width+rotated)
	m.number("attention.value_length_mla", shapeOf(model, "attn_v_b").Rows)
	m.number("leading_dense_block_count", slices.Index(perLayer(model, func(l *catalog.Layer) int { return min(l.ActiveExperts, 1) }), 1))
}

// stateKeys describes a layer whose convolution covers its inner width and two
// vectors of the state's size for each group.
func stateKeys(m *metadata, model *catalog.Model, stateSize, heads int) {
	convolution, inner := shapeOf(model, "ssm_conv1d"), shapeOf(model, "ssm_out").Width
	m.number("ssm.conv_kernel", convolution.Width)
	m.number("ssm.inner_size", inner)
	m.number("ssm.state_size", stateSize)
	m.number("ssm.time_step_rank", heads)
	m.number("ssm.group_count", (convolution.Rows-inner)/max(2*stateSize, 1))
}

func deltaNetKeys(m *metadata, model *catalog.Model) {
	stateKeys(m, model, shapeOf(model, "ssm_norm").Width, shapeOf(model, "ssm_beta").Rows)
	m.number("full_attention_interval", 1+slices.Index(perLayer(model, func(l *catalog.Layer) int { return l.State }), 0))
	m.number("rope.dimension_count", 64) // Qwen3.5's; no size depends on these
	m.array("rope.dimension_sections", typeInt32, []int{11, 11, 10, 0})
}

func deltaNetLayer(layer []Tensor) []Tensor {
	named(layer, "ffn_norm.weight").Name = "post_attention_norm.weight"
	if heads := named(layer, "ssm_beta.weight").Rows; heads > 0 {
		layer = append(layer, exact("ssm_dt.bias", heads, 1), exact("ssm_a", heads, 1))
	}
	if up := named(layer, "ffn_up_shexp.weight"); up.Width > 0 && named(layer, "ffn_gate_inp_shexp.weight").Width == 0 {
		layer = append(layer, exact("ffn_gate_inp_shexp.weight", up.Width, 1))
	}
	return layer
}

// mambaKeys takes the state's size from the convolution: Granite has one group.
func mambaKeys(m *metadata, model *catalog.Model) {
	convolved, inner := shapeOf(model, "ssm_conv1d").Rows, shapeOf(model, "ssm_out").Width
	stateKeys(m, model, (convolved-inner)/2, shapeOf(model, "ssm_in").Rows-inner-convolved)
}

func mambaLayer(layer []Tensor) []Tensor {
	heads := named(layer, "ssm_in.weight").Rows - named(layer, "ssm_out.weight").Width - named(layer, "ssm_conv1d.weight").Rows
	if heads <= 0 {
		return layer
	}
	return append(layer, exact("ssm_dt.bias", heads, 1), exact("ssm_a", 1, heads), exact("ssm_d", 1, heads))
}

func convolutionKeys(m *metadata, model *catalog.Model) {
	m.number("shortconv.l_cache", shapeOf(model, "shortconv.conv").Width)
}

func lfmWhole(_ *catalog.Model, all []Tensor) []Tensor {
	named(all, "output_norm.weight").Name = "token_embd_norm.weight"
	return all
}

func gemma4Keys(m *metadata, model *catalog.Model) {
	sliding, borrowed := layerOf(model, catalog.Sliding), 0
	for position := range model.Depth() {
		if model.Layers[model.KindAt(position)].Borrowed {
			borrowed++
		}
	}
	m.array("attention.sliding_window_pattern", typeBool, perLayer(model, func(l *catalog.Layer) int { return min(l.Window, 1) }))
	m.number("attention.key_length_swa", sliding.KeyDim)
	m.number("attention.value_length_swa", sliding.ValueDim)
	m.number("attention.shared_kv_layers", borrowed)
	m.number("embedding_length_per_layer_input", shapeOf(model, "inp_gate").Rows)
}

// gemma4Whole joins the projection that the catalog shares out among the layers.
func gemma4Whole(model *catalog.Model, all []Tensor) []Tensor {
	const name = "per_layer_model_proj.weight"
	all = append(all, exact("rope_freqs.weight", layerOf(model, catalog.Full).KeyDim/2, 1))
	joined := *named(all, name)
	if joined.Name == "" {
		return all
	}
	norm := exact("per_layer_proj_norm.weight", joined.Rows, 1)
	joined.Name, joined.Rows, joined.Size = name, joined.Rows*model.Depth(), joined.Size*catalog.Bytes(model.Depth())
	return append(without(all, name), joined, norm)
}
