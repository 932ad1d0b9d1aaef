package synthetic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/mix"
)

// Tensor is a tensor of a file, under its full name.
type Tensor struct {
	catalog.Tensor
	Encoding string
	Size     catalog.Bytes
}

// Tensors lists what Write puts in a file: the catalog's tensors, and the small
// ones that the catalog leaves out but llama.cpp demands.
func Tensors(model *catalog.Model, architecture string, quant *catalog.Quant) ([]Tensor, error) {
	design, known := designs[architecture]
	if !known {
		return nil, fmt.Errorf("architecture %q is not one of %s", architecture, strings.Join(slices.Sorted(maps.Keys(designs)), ", "))
	}
	sites := mix.SitesOf(model)
	embedding := sites.Embedding
	embedding.Name = "token_embd"
	tables := append([]mix.Site{embedding}, sites.Lookups...)
	if !model.Tied {
		tables = append(tables, sites.Output)
	}
	all := append(encoded(tables, quant), exact("output_norm.weight", model.Hidden, 1))
	for position := range model.Depth() {
		layer := encoded(sites.LayerAt(position), quant)
		if design.layer != nil {
			layer = design.layer(layer)
		}
		for _, t := range layer {
			t.Name = fmt.Sprintf("blk.%d.%s", position, t.Name)
			all = append(all, t)
		}
	}
	if design.whole != nil {
		all = design.whole(model, all)
	}
	return all, nil
}

func encoded(sites []mix.Site, quant *catalog.Quant) []Tensor {
	tensors, recipe := make([]Tensor, len(sites)), mix.For(quant)
	for i, site := range sites {
		if !strings.HasSuffix(site.Name, ".bias") {
			site.Name += ".weight"
		}
		tensors[i] = Tensor{site.Tensor, recipe.Encoding(&site).Name, recipe.Size(&site)}
	}
	return tensors
}

func exact(name string, width, rows int) Tensor {
	return Tensor{catalog.Tensor{Name: name, Width: width, Rows: rows, Count: 1}, "F32", catalog.Bytes(4 * width * rows)}
}

// named finds a tensor by the end of its name, or gives an empty one.
func named(tensors []Tensor, name string) *Tensor {
	if i := slices.IndexFunc(tensors, func(t Tensor) bool { return strings.HasSuffix(t.Name, name) }); i >= 0 {
		return &tensors[i]
	}
	return &Tensor{}
}

func without(tensors []Tensor, name string) []Tensor {
	return slices.DeleteFunc(tensors, func(t Tensor) bool { return strings.HasSuffix(t.Name, name) })
}
