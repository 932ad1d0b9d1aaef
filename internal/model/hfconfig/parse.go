package hfconfig

import (
	"cmp"
	"fmt"

	"tokcast/catalog"
)

// maxLayers keeps an absurd config from taking long to refuse.
const maxLayers = 2048

// Parse reads a config.json into a model that has a shape, a longest context
// and whatever the file says of its name and its vision.
func Parse(text []byte) (*catalog.Model, error) {
	var b builder
	outer, err := b.decode(text)
	if err != nil {
		return nil, fmt.Errorf("not a model's config.json: %w", err)
	}
	if err := b.findArchitecture(outer.ModelType); err != nil {
		return nil, err
	}
	b.fillDefaults()
	if b.Layers < 1 || b.Layers > maxLayers {
		return nil, fmt.Errorf("num_hidden_layers is %d; the limit is 1 to %d", b.Layers, maxLayers)
	}
	b.normalize()
	shape, err := b.shape()
	return &catalog.Model{ID: outer.Name, Vision: outer.Vision != nil, MaxContext: b.MaxPositions, MTPLayers: b.mtpInFile(), Shape: shape}, err
}

// builder assembles a model one layer at a time.
type builder struct {
	config
	architecture
	position int
	layer    catalog.Layer
}

func (b *builder) has(t trait) bool { return b.traits&t != 0 }

func (b *builder) mtpInFile() int {
	if b.has(mtpApart) {
		return 0
	}
	return cmp.Or(b.MTPLayers, b.mtpLayers)
}

func (b *builder) shape() (catalog.Shape, error) {
	shape := catalog.Shape{Hidden: b.Hidden, Vocab: b.Vocab, Tied: b.has(tiedByDefault), Lookups: b.lookups()}
	if b.Tied != nil {
		shape.Tied = *b.Tied
	}
	if b.has(expertsInMXFP4) {
		shape.ExpertEncoding = "MXFP4"
	}
	for b.position = 0; b.position < b.Layers; b.position++ {
		b.layer = catalog.Layer{}
		if err := b.buildLayer(); err != nil {
			return shape, err
		}
		if err := shape.Append(b.layer); err != nil {
			return shape, err
		}
	}
	return shape, nil
}

func (b *builder) buildLayer() error {
	b.vector("attn_norm", b.Hidden)
	kind := b.blockKind()
	switch kind {
	case "full_attention", "attention", "deepseek_sparse_attention", "*":
		b.attention(false)
	case "sliding_attention", "chunked_attention":
		b.attention(true)
	case "linear_attention":
		b.linearAttention()
	case "mamba", "M":
		b.mamba()
	case "conv":
		b.convolution()
	case "mlp", "-":
		b.dense("", b.denseWidth())
	case "moe", "E":
		b.experts()
	default:
		return fmt.Errorf("layers of type %q are unknown", kind)
	}
	if !b.has(singleBlock) {
		b.feedForward()
	}
	b.extras()
	return nil
}

func (b *builder) add(name string, width, rows, count int) {
	b.layer.Tensors = append(b.layer.Tensors, catalog.Tensor{Name: name, Width: width, Rows: rows, Count: count})
}

func (b *builder) matrix(name string, inputs, outputs int) { b.add(name, inputs, outputs, 1) }

func (b *builder) vector(name string, width int) { b.add(name, width, 1, 1) }
