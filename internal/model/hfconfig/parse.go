package hfconfig

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"tokcast/catalog"
)

// maxLayers keeps an absurd config from taking long to refuse.
const maxLayers = 2048

// Parse reads a config.json into a model that has a shape, a longest context
// and whatever the file says of its name and its vision. For something that does
// not chat, the error is a purpose.Other.
func Parse(text []byte) (*catalog.Model, error) {
	f, err := readFile(text)
	if err != nil {
		return nil, fmt.Errorf("not a model's config.json: %w", err)
	}
	modelType, layout, err := f.layout()
	if other := f.purpose(err == nil); other != "" {
		return nil, other
	} else if err != nil {
		return nil, err
	}
	b, defaulted := builder{architecture: layout}, f.text.fillDefaults(modelType)
	if err := b.decode(f.text); err != nil {
		return nil, fmt.Errorf("not a model's config.json: %w", err)
	}
	if slices.Contains(defaulted, "num_hidden_layers") {
		b.Layers = cmp.Or(len(b.LayerTypes), b.Layers)
	}
	b.normalize()
	if b.Layers < 1 || b.Layers > maxLayers {
		return nil, fmt.Errorf("num_hidden_layers is %d; the limit is 1 to %d", b.Layers, maxLayers)
	}
	shape, err := b.shape()
	return &catalog.Model{
		ID: f.top.text("_name_or_path"), Vision: f.text.has("vision_config"), MaxContext: b.MaxPositions, MTPLayers: b.mtpInFile(),
		Shape: shape, Source: &catalog.Source{Assumptions: assumptions(defaulted, &shape)},
	}, err
}

// assumptions speaks only of the main sizes, since nearly every file leaves out some lesser key.
func assumptions(defaulted []string, shape *catalog.Shape) []string {
	main := []string{"hidden_size", "num_hidden_layers", "num_attention_heads", "vocab_size", "max_position_embeddings"}
	if !shape.HasExperts() {
		main = append(main, "intermediate_size")
	}
	main = slices.DeleteFunc(main, func(key string) bool { return !slices.Contains(defaulted, key) })
	if len(main) == 0 {
		return nil
	}
	return []string{"Its config.json leaves out " + english.OxfordWordSeries(main, "and") + ", so the defaults of Transformers are used."}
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
	case "full_attention", "attention", "*", "deepseek_sparse_attention", "qwen_sparse_attention", "minimax_m3_sparse",
		"compressed_sparse_attention", "heavily_compressed_attention":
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
