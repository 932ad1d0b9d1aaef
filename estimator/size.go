package estimator

import (
	"math"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
	"tokcast/internal/base/ggml"
	"tokcast/internal/base/mix"
)

// file is a model in one quantization.
type file struct {
	quant *catalog.Quant
	// download is nil where the runtime can fetch none.
	download *catalog.Download
	size     catalog.Bytes
	// exact says that the size is a real file's.
	exact bool
	// input is the tables that stay in RAM. A tied model has its embedding table
	// in output too, and duplicate is then its size.
	input, output, duplicate catalog.Bytes
	// groups holds one layer of each of the layout's groups, and layers the sum of all.
	groups []layerSize
	layers layerSize
	// largest is the largest tensor of any layer.
	largest catalog.Bytes
	weights speed.Weights
	// loss is what the quantization costs, in rating points, and bits what it spends on a weight.
	loss, bits float64
	// bonus is what it adds to the rating when a quantization is chosen.
	bonus float64
}

type layerSize struct{ dense, experts catalog.Bytes }

func (s layerSize) plus(count catalog.Bytes, each layerSize) layerSize {
	return layerSize{s.dense + count*each.dense, s.experts + count*each.experts}
}

// headerPerToken is what the tokenizer adds to a GGUF file for each token.
const headerPerToken = 40

// newFile sizes every tensor. A known size, if not 0, then scales them. It includes so many
// MTP blocks, which are not loaded, and are taken to be as large as other layers.
func (l *layout) newFile(quant *catalog.Quant, known catalog.Bytes, mtpLayers int) *file {
	f := &file{quant: quant, exact: known > 0, groups: make([]layerSize, len(l.groups))}
	recipe := mix.For(quant)
	f.input = recipe.Size(&l.sites.Embedding)
	f.output = recipe.Size(&l.sites.Output)
	addMatrix(&f.weights.Output, recipe.Encoding(&l.sites.Output), float64(l.sites.Output.Params()), 1)
	if l.tied {
		f.duplicate = f.output
	}
	var lookups catalog.Bytes
	var lookupWeights int64
	for i := range l.sites.Lookups {
		lookups += recipe.Size(&l.sites.Lookups[i])
		lookupWeights += l.sites.Lookups[i].Params()
	}
	f.input += lookups
	f.addLayers(l, recipe)
	header := catalog.Bytes(l.vocab * headerPerToken)
	f.size = header + f.tensors()
	if l.source.Holds(quant) && known == l.source.Size {
		// These are the file's own tensors. What else it holds is never loaded.
		f.output, f.size = f.output+l.source.Rest, known
	} else if f.exact {
		unused := (f.layers.dense + f.layers.experts).Times(float64(mtpLayers) / float64(l.depth))
		tensors := max(known-header-unused, known/2)
		f.input += resized(lookups, lookupWeights, tensors-f.tensors()) - lookups
		f.scaleTo(l, tensors)
		f.size = known
	}
	f.bits = 8 * float64(f.tensors()) / float64(l.params)
	f.loss = quant.Loss(l.params, f.bits, l.expertEncoding)
	return f
}

func (f *file) tensors() catalog.Bytes {
	return f.input + f.output - f.duplicate + f.layers.dense + f.layers.experts
}

// addLayers sizes each site once, however many layers share it.
func (f *file) addLayers(l *layout, recipe mix.Recipe) {
	sizes := make([]layerSize, 0, 128) // on the stack, for nearly every model
	for i, use := range l.uses {
		encoding := recipe.Encoding(&l.sites.Layered[i])
		bytes := catalog.Bytes(use.stored * encoding.Bits / 8)
		f.largest = max(f.largest, bytes)
		size, matrices := layerSize{dense: bytes}, &f.weights.Dense
		if use.routed {
			size, matrices = layerSize{experts: bytes}, &f.weights.Experts
		}
		sizes = append(sizes, size)
		if use.multiplied > 0 {
			addMatrix(matrices, encoding, use.multiplied, use.passes)
		}
	}
	for g, count := range l.first(l.depth) {
		var sum layerSize
		for _, i := range l.sites.Groups[g] {
			sum = sum.plus(1, sizes[i])
		}
		f.groups[g], f.layers = sum, f.layers.plus(count, sum)
	}
}

func addMatrix(m *speed.Matrices, encoding *ggml.Encoding, weights, passes float64) {
	m.Count += passes
	m.Bytes += passes * weights * encoding.Bits / 8
	m.Weights[speed.KernelOf(encoding)] += passes * weights
}

// resized lets lookup tables take up a surplus first, within 4.5 to 8.5 bits: they
// are half of such a model, and publishers' choices for them differ most.
func resized(lookups catalog.Bytes, weights int64, surplus catalog.Bytes) catalog.Bytes {
	least, most := catalog.Bytes(weights*9/16), catalog.Bytes(weights*17/16)
	return min(max(lookups+surplus, min(least, lookups)), max(most, lookups))
}

// scaleTo makes the tensors add up to a real file's. Publishers mostly vary the
// layers, so the tables change only when the file is far from its kind.
func (f *file) scaleTo(l *layout, tensors catalog.Bytes) {
	if surplus := tensors - f.tensors(); f.duplicate > f.tensors()/20 && surplus > f.duplicate*6/10 {
		// The file stores the tied table twice.
		f.input -= f.duplicate - min(surplus, f.duplicate)
		f.duplicate = 0
	}
	layers := f.layers.dense + f.layers.experts
	factor := float64(layers+tensors-f.tensors()) / float64(layers)
	if math.Abs(factor-1) > 0.3 {
		factor = float64(tensors) / float64(f.tensors())
		f.input, f.output, f.duplicate = f.input.Times(factor), f.output.Times(factor), f.duplicate.Times(factor)
		f.weights.Output.Bytes *= factor
	}
	f.scaleLayers(l, factor)
}

// widen stores the share of the 8-bit weights in 16 bits that explains their
// bytes, as Unsloth's UD-Q8_K_XL does.
func widen(m *speed.Matrices, factor float64) {
	const extraBytes = 2 - 34.0/32
	wider := min(max(m.Bytes*(factor-1)/extraBytes, 0), m.Weights[speed.Byte])
	m.Weights[speed.Byte] -= wider
	m.Weights[speed.BFloat] += wider
}

func (f *file) scaleLayers(l *layout, factor float64) {
	if f.quant.Kind == "Q8_0" {
		widen(&f.weights.Dense, factor)
		widen(&f.weights.Experts, factor)
	}
	f.layers = layerSize{}
	for g, count := range l.first(l.depth) {
		f.groups[g] = layerSize{f.groups[g].dense.Times(factor), f.groups[g].experts.Times(factor)}
		f.layers = f.layers.plus(count, f.groups[g])
	}
	f.largest = f.largest.Times(factor)
	f.weights.Dense.Bytes *= factor
	f.weights.Experts.Bytes *= factor
}

func (f *file) mtpLayers() int {
	if f.download == nil {
		return 0
	}
	return f.download.MTPLayers
}
