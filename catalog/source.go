package catalog

import (
	"errors"
	"fmt"
	"strings"

	"tokcast/internal/base/ggml"
)

// Source says where a model that is not in the catalog was read.
type Source struct {
	// Path is a GGUF file or config.json on this computer, and Projector the
	// vision projector that goes with it.
	Path      string `json:"path,omitempty"`
	Projector string `json:"projector,omitempty"`
	// File is the GGUF file's name.
	File string `json:"file,omitempty"`
	// SameAs is the id of the catalog's model of which this is a copy.
	SameAs string `json:"same_as,omitempty"`
	// Assumptions says what the file did not tell.
	Assumptions []string `json:"assumptions,omitempty"`

	// The rest describes a GGUF file, and is empty for a config.json.

	// Quant names its quantization, and Size sums its parts.
	Quant string `json:"quant,omitempty"`
	Size  Bytes  `json:"size,omitempty"`
	// Tables lists, between spaces, the encodings of the embedding table, the
	// output table and the Lookups. Layers does so for the tensors at each position.
	Tables string   `json:"tables,omitempty"`
	Layers []string `json:"layers,omitempty"`
	// Rest is the size of the small tensors that are loaded but are not in the Shape.
	Rest Bytes `json:"rest,omitempty"`

	// What only a header that has just been read tells: that it has a chat template, that the
	// template offers tools, and that its architecture is unknown.
	Chats, OffersTools, Approximated bool `json:"-"`
}

// Holds reports whether the source, which may be nil, is a GGUF file in that quantization.
func (s *Source) Holds(q *Quant) bool { return s != nil && s.Quant == q.Name }

// ownQuants lists the file that was read, and the others of its repository.
func (m *Model) ownQuants() (offered []*Quant) {
	own, _ := NearestQuant(m.Source.Quant) // Validate has seen to it
	for _, q := range allQuants() {
		if q == own && q.Name != m.Source.Quant {
			renamed := *q
			renamed.Name, renamed.offer = m.Source.Quant, "known"
			offered = append(offered, &renamed)
		}
		if m.PublishedSize(q) > 0 {
			offered = append(offered, q)
		}
	}
	return offered
}

func (s *Source) validate(shape *Shape) error {
	if s == nil || s.Quant == "" {
		return nil
	}
	if q, err := NearestQuant(s.Quant); err != nil || q.Format != GGUF {
		return fmt.Errorf("its quantization, %.40q, is unknown", s.Quant)
	}
	if s.Size < 1 || s.Rest < 0 || s.Rest > s.Size || len(s.Layers) != shape.Depth() {
		return errors.New("its file has an impossible size or number of layers")
	}
	err := checkEncodings(s.Tables, 2+len(shape.Lookups))
	for position := 0; err == nil && position < shape.Depth(); position++ {
		err = checkEncodings(s.Layers[position], len(shape.Layers[shape.KindAt(position)].Tensors))
	}
	return err
}

func checkEncodings(list string, tensors int) error {
	for name := range strings.FieldsSeq(list) {
		tensors--
		if ggml.Named(name) == nil {
			return fmt.Errorf("the encoding %.40q is unknown", name)
		}
	}
	if tensors != 0 {
		return errors.New("its encodings do not match its tensors")
	}
	return nil
}
