package synthetic

import (
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/ggml"
	"tokcast/internal/base/mix"
)

// SliceName begins the name of every slice, so that none is taken for a real model.
const SliceName = "Test slice"

// smallVocab has enough tokens for every expert to get its share, and costs nothing to read.
const smallVocab = 4096

// Cut says how much of a model a slice keeps.
type Cut struct {
	// Read is about how much a token reads, and Most the largest file.
	Read, Most catalog.Bytes
	// Vocabulary keeps the whole of that, as far as Most allows.
	Vocabulary bool
	// Encoding, unless it is empty, is given to every matrix.
	Encoding string
}

// Slice keeps a few of a model's layers, in its pattern of kinds and with encodings from all through
// its depth. Where the fewest layers are too large, it keeps fewer experts.
func Slice(model *catalog.Model, quant *catalog.Quant, cut Cut) *catalog.Model {
	sites, recipe := mix.SitesOf(model), mix.For(quant)
	encodings := func(of ...mix.Site) string {
		names := make([]string, len(of))
		for i := range of {
			encoding := recipe.Encoding(&of[i])
			if cut.Encoding != "" && encoding.Name != "F32" {
				encoding = ggml.Named(cut.Encoding).ForWidth(of[i].Width)
			}
			names[i] = encoding.Name
		}
		return strings.Join(names, " ")
	}
	slice := &catalog.Model{Name: SliceName, MaxContext: model.MaxContext, Architecture: model.Architecture}
	slice.Hidden, slice.Vocab, slice.Tied = model.Hidden, smallVocab, model.Tied
	if cut.Vocabulary {
		slice.Vocab = int(float64(model.Vocab) * min(float64(cut.Most)/float64(recipe.Size(&sites.Output)), 1))
	}
	slice.Source = &catalog.Source{Quant: quant.Name, Tables: encodings(sites.Output, sites.Output)}
	positions, share := choose(model, &sites, recipe, cut)
	for _, position := range positions {
		_ = slice.Append(withFewerExperts(model.Layers[model.KindAt(position)], share)) // it has no more kinds than the model
		slice.Source.Layers = append(slice.Source.Layers, encodings(sites.LayerAt(position)...))
	}
	written, _ := Tensors(slice, slice.Architecture, quant) // Write reports an unknown design
	for _, t := range written {
		slice.Source.Size += t.Size
	}
	return slice
}

// choose gives the positions of a slice's layers, and the share of their experts that there is room for.
func choose(model *catalog.Model, sites *mix.Sites, recipe mix.Recipe, cut Cut) (positions []int, share float64) {
	// The first few layers of a model with experts are often dense.
	first := max(slices.IndexFunc(perLayer(model, func(l *catalog.Layer) int { return l.ActiveExperts }), func(n int) bool { return n > 0 }), 0)
	order := model.Order[first:]
	period := 1
	for _, kind := range []catalog.AttentionKind{catalog.Full, catalog.Sliding, catalog.Latent, catalog.Recurrent} {
		period = max(period, 1+slices.IndexFunc([]byte(order), func(letter byte) bool {
			return model.Layers[model.KindAt(strings.IndexByte(model.Order, letter))].Kind == kind
		}))
	}
	step := period
	if period == 1 {
		period = min(2, len(order)) // a prompt skips most of the last layer
	}
	var read, stored float64
	for position := first; position < first+period; position++ {
		for _, site := range sites.LayerAt(position) {
			size := float64(recipe.Size(&site))
			if stored += size; site.Routed() {
				size *= float64(model.Layers[model.KindAt(position)].ActiveExperts) / float64(site.Count)
			}
			read += size
		}
	}
	count := max(int(float64(period)*min(float64(cut.Read)/read+0.25, float64(cut.Most)/stored))/step*step, period)
	count = min(count, len(order))
	pattern := order
	if period > 2 && 2*read > float64(cut.Most) { // too large even with the fewest experts, so each kind stands once
		pattern = string(slices.Compact([]byte(order[:period])))
		count = len(pattern)
	}
	for i := range count {
		// The next layer of the same kind, from as far through the model as this one is through the slice.
		from := (2*i + 1) * len(order) / (2 * count)
		positions = append(positions, first+(from+strings.IndexByte(order[from:]+order, pattern[i]))%len(order))
	}
	return positions, (float64(cut.Most) - read) / max(stored-read, 1)
}

func withFewerExperts(layer catalog.Layer, share float64) catalog.Layer {
	const step = 8
	all := layer.Experts()
	kept := max(int(share*float64(all))/step*step, 2*layer.ActiveExperts)
	if kept >= all {
		return layer
	}
	layer.Tensors = slices.Clone(layer.Tensors)
	for i := range layer.Tensors {
		if t := &layer.Tensors[i]; t.Routed() {
			t.Count = kept
		} else if t.Name == "ffn_gate_inp" {
			t.Rows = kept
		}
	}
	return layer
}

// OutputEncoding is that of a model's output table.
func OutputEncoding(model *catalog.Model, quant *catalog.Quant) string {
	sites := mix.SitesOf(model)
	return mix.For(quant).Encoding(&sites.Output).Name
}
