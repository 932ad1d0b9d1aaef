package mix

import (
	"strings"

	"tokcast/catalog"
	"tokcast/internal/ggml"
)

// Site is a tensor together with what a quantizer asks about it. Equal sites
// get the same encoding under every quantization.
type Site struct {
	catalog.Tensor
	role  role
	facts condition
	fixed *ggml.Encoding
	// stored is the tensor's encoding in the source's file.
	source *catalog.Source
	stored *ggml.Encoding
}

// Sites lists the tensors of a model as a quantizer sees them.
type Sites struct {
	// Embedding is also the Output where the model ties them.
	Embedding, Output Site
	Lookups           []Site
	// Groups holds each distinct layer once, and GroupAt its index for each position.
	Groups  [][]Site
	GroupAt []int
}

// shape is a model's architecture, as the quantizer questions it.
type shape struct{ *catalog.Shape }

func (s shape) table(name string) catalog.Tensor {
	return catalog.Tensor{Name: name, Width: s.Hidden, Rows: s.Vocab, Count: 1}
}

// sites places every tensor of the model.
func (s shape) sites() Sites {
	facts := s.conditions()
	sites := Sites{
		Embedding: s.site(s.table("token_embd"), facts),
		Output:    s.site(s.table("output"), facts),
	}
	if s.Tied {
		sites.Embedding = sites.Output
	}
	for _, table := range s.Lookups {
		site := s.site(table, facts)
		if s.Tied && site.role == roleEmbedding {
			site.role = roleOutput // the quantizer treats all embeddings of a tied model alike
		}
		sites.Lookups = append(sites.Lookups, site)
	}
	s.placeLayers(&sites, facts)
	return sites
}

func (s shape) site(t catalog.Tensor, facts condition) Site {
	site := Site{Tensor: t, role: roleOf(t), facts: facts | when(t.Routed(), isRouted) | when(!t.Routed(), isShared)}
	switch {
	case site.role == roleExact:
		site.fixed = ggml.Named("F32")
	case t.Name == "per_layer_model_proj":
		site.fixed = ggml.Named("F16") // the quantizer leaves it as converted
	case t.Routed():
		site.fixed = ggml.Named(s.ExpertEncoding)
	}
	return site
}

// place is all that tells one layer's sites from another's.
type place struct {
	kind          int
	layer, values condition
	// leading is how many of the layer's down tensors are inLeading.
	leading int
}

func count(l *catalog.Layer, r role) (n int) {
	for _, t := range l.Tensors {
		if roleOf(t) == r {
			n++
		}
	}
	return n
}

// placeLayers counts value tensors and leading down tensors among themselves,
// as llama.cpp does, and all others by their layer.
func (s shape) placeLayers(sites *Sites, facts condition) {
	hasValues, downs := make([]bool, len(s.Layers)), make([]int, len(s.Layers))
	valueLayers := 0
	for kind := range s.Layers {
		downs[kind] = count(&s.Layers[kind], roleDown)
		hasValues[kind] = count(&s.Layers[kind], roleValue) > 0
	}
	for position := range s.Depth() {
		if hasValues[s.KindAt(position)] {
			valueLayers++
		}
	}
	groups, valuesSeen, leadingLeft := map[place]int{}, 0, s.Depth()/8
	for position := range s.Depth() {
		p := place{kind: s.KindAt(position), layer: facts | placeConditions(position, s.Depth())}
		p.leading = min(leadingLeft, downs[p.kind])
		leadingLeft -= p.leading
		if hasValues[p.kind] {
			p.values = facts | placeConditions(valuesSeen, valueLayers)
			valuesSeen++
		}
		if _, seen := groups[p]; !seen {
			groups[p] = len(sites.Groups)
			sites.Groups = append(sites.Groups, s.layerSites(p))
		}
		sites.GroupAt = append(sites.GroupAt, groups[p])
	}
}

func (s shape) layerSites(p place) []Site {
	sites := make([]Site, len(s.Layers[p.kind].Tensors))
	for i, t := range s.Layers[p.kind].Tensors {
		switch sites[i] = s.site(t, p.layer); {
		case sites[i].role == roleValue:
			sites[i] = s.site(t, p.values)
		case sites[i].role == roleDown && p.leading > 0:
			sites[i].facts |= inLeading
			p.leading--
		}
	}
	return sites
}

// SitesOf places every tensor of the model. Those of a model that was read from a
// GGUF file keep their real encodings under that file's quantization.
func SitesOf(m *catalog.Model) Sites {
	sites := shape{&m.Shape}.sites()
	s := m.Source
	if s == nil || s.Quant == "" {
		return sites
	}
	tables := stored(s, append([]Site{sites.Embedding, sites.Output}, sites.Lookups...), s.Tables)
	own := Sites{Embedding: tables[0], Output: tables[1], Lookups: tables[2:]}
	type likeness struct {
		group     int
		encodings string
	}
	groups := map[likeness]int{}
	for position, group := range sites.GroupAt {
		like := likeness{group, s.Layers[position]}
		if _, seen := groups[like]; !seen {
			groups[like] = len(own.Groups)
			own.Groups = append(own.Groups, stored(s, sites.Groups[group], like.encodings))
		}
		own.GroupAt = append(own.GroupAt, groups[like])
	}
	return own
}

func stored(s *catalog.Source, sites []Site, encodings string) []Site {
	own := make([]Site, len(sites))
	for i, name := range strings.Fields(encodings) {
		own[i] = sites[i]
		own[i].source, own[i].stored = s, ggml.Named(name)
	}
	return own
}
