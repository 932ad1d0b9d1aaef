package estimator

import (
	"strings"
	"sync"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
	"tokcast/internal/base/mix"
)

// layout is what follows from a model's shape alone. It is worked out once, so
// that ranking only has to add and compare.
type layout struct {
	sites mix.Sites
	// uses matches sites.Layered.
	uses []tensorUse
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
	// quants are those that exist or that stock tools can make.
	quants []*catalog.Quant
	// files keeps those that have been sized, by offerKey or by name.
	files sync.Map
}

type group struct {
	// kind indexes layout.layers.
	kind   int
	passes float64
}

// tensorUse is how many weights a tensor stores, how many a token multiplies, and
// how often it does so in all the layers that share the tensor's site.
type tensorUse struct {
	stored, multiplied, passes float64
	routed                     bool
}

func useOf(t catalog.Tensor, layer *catalog.Layer) tensorUse {
	use := tensorUse{stored: float64(t.Params()), routed: t.Routed()}
	if use.routed {
		t.Count = layer.ActiveExperts
	}
	if isMatrix(t) {
		use.multiplied = float64(t.Params())
	}
	return use
}

var layoutOf = catalog.Memoize(newLayout)

func newLayout(model *catalog.Model) *layout {
	l := &layout{sites: mix.SitesOf(model), depth: model.Depth(), hidden: model.Hidden, vocab: model.Vocab, tied: model.Tied}
	l.expertEncoding, l.source = model.ExpertEncoding, model.Source
	l.params, _ = model.Params()
	l.countLayers(model)
	l.countUses(model)
	for kind := range model.Layers {
		l.countSteps(&model.Layers[kind], l.layers[kind].Passes)
	}
	l.countLast(model)
	l.quants = model.Quants()
	return l
}

func (l *layout) countLayers(model *catalog.Model) {
	l.groups = make([]group, len(l.sites.Groups))
	l.counts = make([]catalog.Bytes, (l.depth+1)*len(l.groups))
	l.layers = make([]speed.Layers, len(model.Layers))
	for position, g := range l.sites.GroupAt {
		kind := model.KindAt(position)
		layer := &model.Layers[kind]
		l.groups[g] = group{kind, float64(1 + layer.Repeats)}
		l.layers[kind] = speed.Layers{Attention: layer.Attention, Passes: l.layers[kind].Passes + l.groups[g].passes}
		copy(l.first(position+1), l.first(position))
		l.first(position + 1)[g]++
	}
}

func (l *layout) countUses(model *catalog.Model) {
	l.uses = make([]tensorUse, len(l.sites.Layered))
	for g, count := range l.first(l.depth) {
		for _, i := range l.sites.Groups[g] {
			if l.uses[i].passes == 0 {
				l.uses[i] = useOf(l.sites.Layered[i].Tensor, &model.Layers[l.groups[g].kind])
			}
			l.uses[i].passes += float64(count) * l.groups[g].passes
		}
	}
}

// countLast follows the runtimes, which take only the tokens whose output is wanted beyond the last attention.
func (l *layout) countLast(model *catalog.Model) {
	var all, last [2]float64
	side := map[bool]int{true: 1}
	for _, use := range l.uses {
		all[side[use.routed]] += use.multiplied * use.passes
	}
	layer := &model.Layers[model.KindAt(l.depth-1)]
	for _, t := range layer.Tensors {
		if use := useOf(t, layer); strings.HasPrefix(t.Name, "ffn_") {
			last[side[use.routed]] += use.multiplied
		}
	}
	l.graph.LastDense, l.graph.LastExperts = last[0]/max(all[0], 1), last[1]/max(all[1], 1)
}

func (l *layout) remembered(key any, size func() []*file) []*file {
	files, known := l.files.Load(key)
	if !known {
		files, _ = l.files.LoadOrStore(key, size())
	}
	return files.([]*file)
}

// first counts the first n layers by group.
func (l *layout) first(n int) []catalog.Bytes {
	return l.counts[n*len(l.groups) : (n+1)*len(l.groups)]
}

func (l *layout) countSteps(layer *catalog.Layer, passes float64) {
	g := &l.graph
	g.Layers, g.Width = g.Layers+passes, float64(l.hidden)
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
		if t.Name == "ssm_beta" {
			g.StateLayers += passes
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
