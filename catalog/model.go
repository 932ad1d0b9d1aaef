package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tokcast/internal/base/ggml"
)

// Model is everything that a forecast needs to know of a language model.
type Model struct {
	ID        string `json:"id"` // on Hugging Face
	Name      string `json:"name"`
	Family    string `json:"family"`
	Released  string `json:"released,omitempty"` // YYYY-MM
	License   string `json:"license,omitempty"`
	BaseModel string `json:"base_model,omitempty"` // set for a fine-tune
	// Specialty names the one task of a model that is not for general use.
	Specialty  string `json:"specialty,omitempty"`
	MaxContext int    `json:"max_context"`
	Vision     bool   `json:"vision,omitempty"`
	// VisionParams is the size of the vision projector; 0 where it is unknown.
	VisionParams int64 `json:"vision_params,omitempty"`
	Reasoning    bool  `json:"reasoning,omitempty"`
	// MTPLayers is the number of blocks for multi-token prediction that the GGUF file holds
	// after the Shape's last layer. llama.cpp counts them in block_count and -ngl.
	MTPLayers int `json:"mtp_layers,omitempty"`

	Shape

	// Architecture is llama.cpp's name for it, where that is known.
	Architecture string `json:"architecture,omitempty"`

	// Downloads has the preferred one of each quantization first. GGUFRepo and Ollama
	// are the usual repository and tag among them.
	Downloads []Download `json:"downloads,omitempty"`
	GGUFRepo  string     `json:"gguf_repo,omitempty"`
	Ollama    string     `json:"ollama,omitempty"`

	// Source is nil for the catalog's own models.
	Source *Source `json:"source,omitempty"`

	Quality Quality `json:"-"`
	Traits  Traits  `json:"-"`
}

// Shape is a model's architecture: its tables and its layers.
type Shape struct {
	Hidden int `json:"hidden"`
	Vocab  int `json:"vocab"`
	// Tied says that the embedding table is the output table too.
	Tied bool `json:"tied,omitempty"`
	// Lookups are further tables of which a token reads only a few rows.
	Lookups []Tensor `json:"lookups,omitempty"`
	// ExpertEncoding is set where the experts keep one encoding under every
	// quantization, as gpt-oss's keep MXFP4.
	ExpertEncoding string `json:"expert_encoding,omitempty"`
	// Order has a letter for each layer: A is Layers[0], B is Layers[1].
	Order  string  `json:"order"`
	Layers []Layer `json:"layers"`
}

const layerLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// Depth is the number of layers.
func (s *Shape) Depth() int { return len(s.Order) }

// KindAt gives the index in Layers of the layer at a position.
func (s *Shape) KindAt(position int) int {
	return strings.IndexByte(layerLetters, s.Order[position])
}

// Append adds a layer at the end, sharing the entry of a like one.
func (s *Shape) Append(layer Layer) error {
	kind := slices.IndexFunc(s.Layers, layer.equal)
	if kind < 0 {
		kind = len(s.Layers)
		if kind == len(layerLetters) {
			return fmt.Errorf("it has more than %d kinds of layer", len(layerLetters))
		}
		s.Layers = append(s.Layers, layer)
	}
	s.Order += layerLetters[kind : kind+1]
	return nil
}

// Params counts the weights of the text model, and those that one token uses.
func (s *Shape) Params() (total, active int64) {
	total = int64(s.Hidden) * int64(s.Vocab)
	if !s.Tied {
		total *= 2
	}
	active = total
	for _, table := range s.Lookups {
		total += table.Params()
	}
	for kind, layer := range s.Layers {
		count := int64(strings.Count(s.Order, layerLetters[kind:kind+1]))
		for _, tensor := range layer.Tensors {
			total += count * tensor.Params()
			if tensor.Routed() {
				tensor.Count = layer.ActiveExperts
			}
			active += count * tensor.Params()
		}
	}
	return total, active
}

// HasExperts reports whether the model is a mixture of experts.
func (s *Shape) HasExperts() bool {
	return slices.ContainsFunc(s.Layers, func(l Layer) bool { return l.ActiveExperts > 0 })
}

// Limits on a shape. The largest real models are a tenth of them or less.
const (
	maxDepth  = 2048
	maxWidth  = 1 << 24
	maxParams = 1e14
)

// Validate reports the first thing that makes the model impossible.
func (m *Model) Validate() error {
	switch {
	case m.ID == "" || m.Name == "":
		return errors.New("it has no name")
	case m.MaxContext < 1 || m.MaxContext > 1<<30:
		return fmt.Errorf("its longest context, %d, is impossible", m.MaxContext)
	case m.Hidden < 1 || m.Hidden > maxWidth || m.Vocab < 1 || m.Vocab > maxWidth:
		return fmt.Errorf("its width, %d, or its vocabulary, %d, is impossible", m.Hidden, m.Vocab)
	case m.Depth() < 1 || m.Depth() > maxDepth:
		return fmt.Errorf("it has %d layers; the limit is 1 to %d", m.Depth(), maxDepth)
	case m.MTPLayers < 0 || m.MTPLayers > maxDepth:
		return fmt.Errorf("it has %d layers for multi-token prediction, which is impossible", m.MTPLayers)
	case len(m.Layers) > len(layerLetters) || strings.Trim(m.Order, layerLetters[:len(m.Layers)]) != "":
		return errors.New("its order names a layer that it does not describe")
	case m.ExpertEncoding != "" && ggml.Named(m.ExpertEncoding) == nil:
		return fmt.Errorf("its experts' encoding, %q, is unknown", m.ExpertEncoding)
	}
	weights, err := checkTensors(m.Lookups)
	for _, layer := range m.Layers {
		each, layerErr := checkTensors(layer.Tensors)
		weights, err = max(weights, each), errors.Join(err, layerErr, layer.validate())
	}
	if err == nil && weights*float64(m.Depth()) > maxParams {
		return errors.New("it has more than 100 trillion weights")
	}
	return cmp.Or(err, m.Source.validate(&m.Shape))
}
