package estimator

import (
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/memo"
	"tokcast/internal/mix"
	"tokcast/internal/speed"
)

// layout is what follows from a model's shape alone. It is worked out once, so
// that ranking only has to add and compare.
type layout struct {
	sites mix.Sites
	// groups are the distinct layers, as in sites.Groups.
	groups []group
	// counts holds, for each n up to the depth, how many of the first n layers are in each group.
	counts []catalog.Bytes
	depth  int
	params int64
	graph  speed.Graph
	layers []speed.Layers
	// hidden and feedForward are the widths that size the compute buffer.
	hidden, feedForward, vocab int
	tied                       bool
	expertEncoding             string
	source                     *catalog.Source
	// files are the quantizations on offer.
	files []*file
}

type group struct {
	// kind indexes layout.layers.
	kind   int
	passes float64
	// tensors matches the group's sites.
	tensors []tensorUse
}

// tensorUse is how many weights a tensor stores, and how many a token multiplies.
type tensorUse struct {
	stored, multiplied float64
	routed             bool
}

func usesOf(layer *catalog.Layer) []tensorUse {
	uses := make([]tensorUse, len(layer.Tensors))
	for i, t := range layer.Tensors {
		uses[i] = tensorUse{stored: float64(t.Params()), routed: t.Routed()}
		if t.Routed() {
			t.Count = layer.ActiveExperts
		}
		if isMatrix(t) {
			uses[i].multiplied = float64(t.Params())
		}
	}
	return uses
}

var layoutOf = memo.Of(newLayout)

func newLayout(model *catalog.Model) *layout {
	l := &layout{sites: mix.SitesOf(model), depth: model.Depth(), hidden: model.Hidden, vocab: model.Vocab, tied: model.Tied}
	l.expertEncoding, l.source = model.ExpertEncoding, model.Source
	l.params, _ = model.Params()
	l.groups = make([]group, len(l.sites.Groups))
	l.counts = make([]catalog.Bytes, (l.depth+1)*len(l.groups))
	l.layers = make([]speed.Layers, len(model.Layers))
	uses := make([][]tensorUse, len(model.Layers))
	for kind := range uses {
		uses[kind] = usesOf(&model.Layers[kind])
	}
	for position, g := range l.sites.GroupAt {
		kind := model.KindAt(position)
		layer := &model.Layers[kind]
		l.groups[g] = group{kind, float64(1 + layer.Repeats), uses[kind]}
		l.layers[kind] = speed.Layers{Attention: layer.Attention, Passes: l.layers[kind].Passes + l.groups[g].passes}
		copy(l.first(position+1), l.first(position))
		l.first(position + 1)[g]++
	}
	for kind := range model.Layers {
		l.countSteps(&model.Layers[kind], l.layers[kind].Passes)
	}
	for _, quant := range model.Quants() {
		l.files = append(l.files, l.newFile(quant, model.PublishedSize(quant)))
	}
	if !slices.ContainsFunc(l.files, func(f *file) bool { return f.quant.MLX() }) {
		// MLX loads no GGUF file, so there the model is forecast as converted.
		converted, _ := catalog.FindQuant("MLX-4BIT")
		l.files = append(l.files, l.newFile(converted, 0))
	}
	for _, f := range l.files {
		f.appeal = appealOf(model, f)
	}
	return l
}

// first counts the first n layers by group.
func (l *layout) first(n int) []catalog.Bytes {
	return l.counts[n*len(l.groups) : (n+1)*len(l.groups)]
}

func (l *layout) countSteps(layer *catalog.Layer, passes float64) {
	g := &l.graph
	g.State += passes * float64(layer.State)
	if layer.ActiveExperts > 0 {
		g.ExpertLayers += passes
		g.Sparsity = float64(layer.ActiveExperts) / float64(layer.Experts())
	}
	for _, t := range layer.Tensors {
		if t.Routed() {
			t.Count = layer.ActiveExperts
		}
		if t.Name == "ssm_in" {
			g.ScanLayers, g.ScanState = g.ScanLayers+passes, g.ScanState+passes*float64(layer.State)
		}
		if t.Name == "hc_attn" || t.Name == "hc_ffn" {
			g.Mixers += passes
		}
		if !isMatrix(t) {
			g.SmallSteps += passes
			continue
		}
		g.Activations += passes * float64(t.Rows*t.Count)
		if strings.HasPrefix(t.Name, "ffn_down") {
			l.feedForward = max(l.feedForward, t.Width*t.Count)
		}
	}
}

func isMatrix(t catalog.Tensor) bool {
	return t.Rows > 1 && !strings.Contains(t.Name, "conv1d") && !strings.HasSuffix(t.Name, ".conv") && !strings.HasSuffix(t.Name, ".bias")
}

// fileFor finds a quantization among those on offer, or sizes it afresh.
func (l *layout) fileFor(model *catalog.Model, quant *catalog.Quant, size catalog.Bytes) *file {
	if size > 0 {
		return l.newFile(quant, size)
	}
	for _, f := range l.files {
		if f.quant == quant {
			return f
		}
	}
	return l.newFile(quant, model.PublishedSize(quant))
}
