package mix

import (
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/ggml"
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
	// Layered holds the sites of the layers, once for all the layers that share one.
	Layered []Site
	// Groups holds each distinct layer once, as indexes into Layered, and GroupAt
	// its index for each position.
	Groups  [][]int
	GroupAt []int
}

// LayerAt lists the sites of the layer at a position.
func (s *Sites) LayerAt(position int) []Site {
	group := s.Groups[s.GroupAt[position]]
	layer := make([]Site, len(group))
	for i, index := range group {
		layer[i] = s.Layered[index]
	}
	return layer
}

// add gives a site an index in Layered.
func (s *Sites) add(site Site) int {
	s.Layered = append(s.Layered, site)
	return len(s.Layered) - 1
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
			var indexes []int
			for _, site := range stored(s, sites.LayerAt(position), like.encodings) {
				indexes = append(indexes, own.add(site))
			}
			own.Groups = append(own.Groups, indexes)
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
