package modelfile

import (
	"cmp"
	"fmt"
	"strings"

	"tokcast/catalog"
)

// architecture is what llama.cpp knows of an architecture and its files need not say.
type architecture struct {
	// fullEvery is the period of full attention among sliding layers, and window
	// their window. A period ends with its full layer, unless fullFirst.
	fullEvery, window int
	fullFirst         bool
	// fixedWindow takes the place of any window above 0 that a file states.
	fixedWindow int
	// slidesAtDepth is the only number of layers at which a model has a window, or 0 for any.
	slidesAtDepth int
	// allSlide says that a stated window holds for every layer with attention.
	allSlide bool
	// ignoresWindow says that every layer attends to everything, whatever the file says.
	ignoresWindow  bool
	trainedInMXFP4 bool
}

// architectures is keyed by general.architecture, as in llama.cpp's
// src/llama-arch.cpp; "gptoss" and "qwen25vl" are Ollama's spellings.
var architectures = map[string]architecture{
	"llama": {ignoresWindow: true}, "phi3": {ignoresWindow: true}, "qwen2": {ignoresWindow: true},
	"mistral3": {ignoresWindow: true},

	"gemma2": {fullEvery: 2, window: 4096}, "gemma3": {fullEvery: 6}, "gemma3n": {fullEvery: 5},
	"olmo2": {fullEvery: 4}, "cohere2": {fullEvery: 4}, "mellum": {fullEvery: 4},
	"afmoe": {fullEvery: 4}, "muse-glimmer": {fullEvery: 4}, "spark2_5": {fullEvery: 4}, "plamo3": {fullEvery: 8},
	"exaone4": {fullEvery: 4, window: 4096, slidesAtDepth: 64}, "exaone-moe": {fullEvery: 4, window: 128},
	"llama4": {fullEvery: 4, window: 8192, fixedWindow: 8192}, "lfm2": {allSlide: true},
	"smallthinker": {fullEvery: 4, fullFirst: true, fixedWindow: 4096},
	"cohere2moe":   {fullEvery: 4, fullFirst: true}, "laguna": {fullEvery: 4, fullFirst: true},
	"gpt-oss": {fullEvery: 2, trainedInMXFP4: true}, "gptoss": {fullEvery: 2, trainedInMXFP4: true},

	"command-r": {}, "deepseek2": {}, "deepseek32": {}, "deepseek4": {}, "dots1": {}, "ernie4_5": {}, "ernie4_5-moe": {},
	"gemma": {}, "gemma4": {}, "glm-dsa": {}, "glm4": {}, "glm4moe": {}, "granite": {}, "granitehybrid": {}, "granitemoe": {},
	"hunyuan-dense": {}, "hunyuan-moe": {}, "hy_v3": {}, "kimi-linear": {}, "lfm2moe": {}, "mimo2": {},
	"minimax-m2": {}, "mistral4": {}, "nemotron_h": {}, "nemotron_h_moe": {}, "qwen25vl": {}, "qwen2moe": {}, "qwen2vl": {},
	"qwen3": {}, "qwen35": {}, "qwen35moe": {}, "qwen3moe": {}, "qwen3next": {}, "qwen3vl": {}, "qwen3vlmoe": {},
	"exaone": {}, "nanbeige": {}, "seed_oss": {}, "smollm3": {}, "step35": {},
}

// at reads a key that has one number for all layers, or one for each.
func (w *weights) at(key string, position int) int {
	list := w.Numbers[w.architecture+"."+key]
	if len(list) == 0 {
		return 0
	}
	return list[min(position, len(list)-1)]
}

// layerAt tells a layer's kind from its tensors, and its geometry from the metadata.
type layerAt struct {
	file     *weights
	position int
	block
}

func (l layerAt) number(key string) int { return l.file.at(key, l.position) }

func (l layerAt) attention() (a catalog.Attention) {
	heads, state := l.number("attention.head_count"), l.state()
	switch {
	case l.has("attn_output_a"): // DeepSeek V4
		width := l.find("attn_kv").Rows
		a = catalog.Attention{
			Kind: catalog.Latent, Heads: heads, KVHeads: 1, KeyDim: width, ValueDim: width,
			Window: l.number("attention.sliding_window"), Compress: l.number("attention.compress_ratios"),
		}
	case l.has("attn_k_b"): // older conversions lack it, and cache whole keys and values
		a = catalog.Attention{
			Kind: catalog.Latent, Heads: heads, KVHeads: 1,
			KeyDim: l.find("attn_kv_a_mqa").Rows, ValueDim: l.number("attention.kv_lora_rank"),
		}
	case state > 0 && (!l.has("attn_output") || l.has("ssm_beta")):
		return catalog.Attention{Kind: catalog.Recurrent, State: state}
	case l.has("attn_output") && (l.has("attn_q") || l.has("attn_qkv") || l.has("attn_q_b")):
		a = l.headed(heads)
		a.State = state
	default:
		return a
	}
	indexed := l.has("indexer.proj")
	if indexed {
		a.IndexDim = l.number("attention.indexer.key_length")
	}
	if indexed || a.Window == 0 {
		a.TopK = l.number("attention.indexer.top_k")
	}
	return a
}

func (l layerAt) headed(heads int) catalog.Attention {
	usual := l.number("embedding_length") / max(heads, 1)
	a := catalog.Attention{
		Kind: catalog.Full, Heads: heads, KVHeads: cmp.Or(l.number("attention.head_count_kv"), heads),
		KeyDim: cmp.Or(l.number("attention.key_length"), usual), ValueDim: cmp.Or(l.number("attention.value_length"), usual),
		Borrowed: l.position >= l.number("block_count")-l.number("attention.shared_kv_layers"),
	}
	a.Window = l.window()
	if a.Window > 0 {
		a.Kind = catalog.Sliding
		a.KeyDim = cmp.Or(l.number("attention.key_length_swa"), a.KeyDim)
		a.ValueDim = cmp.Or(l.number("attention.value_length_swa"), a.ValueDim)
	}
	return a
}

// window is 0 for a layer that attends to everything.
func (l layerAt) window() int {
	w := l.file
	design := architectures[w.architecture]
	switch stated := w.Numbers[w.architecture+".attention.sliding_window"]; {
	case !l.slides(design):
		return 0
	case len(stated) == 0:
		return design.window
	case stated[0] > 0:
		return cmp.Or(design.fixedWindow, stated[0])
	}
	return 0
}

// slides follows each architecture's load_arch_hparams in llama.cpp's src/models.
func (l layerAt) slides(design architecture) bool {
	w := l.file
	period, pattern := design.fullEvery, w.Numbers[w.architecture+".attention.sliding_window_pattern"]
	if len(pattern) == 1 {
		period = pattern[0]
	}
	switch {
	case design.ignoresWindow, design.slidesAtDepth > 0 && w.depth() != design.slidesAtDepth:
		return false
	case design.allSlide:
		return true
	case len(pattern) > 1:
		return l.number("attention.sliding_window_pattern") != 0
	case period < 1: // a stated period of 0 leaves no layer full
		return len(pattern) == 1
	case design.fullFirst:
		return l.position%period != 0
	}
	return (l.position+1)%period != 0
}

// state counts a recurrent layer's matrix and the last inputs of its convolutions.
func (l layerAt) state() (values int) {
	for _, t := range l.block {
		if t.Rows > 1 && (strings.HasPrefix(t.Name, "ssm_conv1d") || t.Name == "shortconv.conv") {
			values += (t.Width - 1) * t.Rows
		}
	}
	switch {
	case l.has("time_mix_key"): // RWKV
		return l.number("embedding_length") * (l.number("wkv.head_size") + 2)
	case values == 0:
		return 0
	case l.has("ssm_out"):
		return values + l.number("ssm.inner_size")*l.number("ssm.state_size")
	}
	return values + l.find("attn_output").Width*l.number("kda.head_dim")
}

// approximate labels a model of an unknown architecture. Where the catalog has
// one of the same shape, its attention is the better guess.
func approximate(model *catalog.Model, name string) {
	model.Source.Approximated = true
	basis := "its cache and speed are approximated from its tensors and the usual keys"
	if twin := catalog.ModelWithID(cmp.Or(model.Source.SameAs, model.BaseModel)); twin != nil {
		shape := model.Shape
		shape.Order, shape.Layers = "", nil
		var err error
		for position := range model.Depth() {
			layer, theirs := model.Layers[model.KindAt(position)], twin.Layers[twin.KindAt(position)]
			layer.Attention, layer.Repeats = theirs.Attention, theirs.Repeats
			err = cmp.Or(err, shape.Append(layer))
		}
		if err == nil {
			model.Shape, basis = shape, "its attention is approximated by that of "+twin.Name
		}
	}
	assume(model, fmt.Sprintf("The architecture %q is unknown to Tokcast: the sizes of its weights are exact, but %s.", plain(name), basis))
}
