package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/model/gguf"
	"tokcast/internal/model/purpose"
)

// Part is one GGUF file. It is read forwards from its start, and at most 64 KiB
// past its header.
type Part struct {
	// Name is its path on a disk or in a repository, and Size that of the whole file.
	Name string
	Size int64
	io.Reader
}

// FromGGUF reads a model from all its parts, in order, and its projector if it
// has one. The name is what the model goes by: its repository, an Ollama tag, or
// "" for the file's own. For a repository, the caller then sets its downloads.
func FromGGUF(name string, parts ...Part) (*catalog.Model, error) {
	var w weights
	for _, part := range parts {
		if err := w.add(part); err != nil {
			return nil, err
		}
	}
	return w.model(name)
}

// weights gathers the parts of a model: the first one's metadata, and the tensors of all.
type weights struct {
	*gguf.Header
	first        string
	architecture string
	parts        int
	size         catalog.Bytes
	projector    projector
}

type projector struct {
	name string
	size catalog.Bytes
	// widths are those of the tensors that lead into the text model.
	widths []int
}

func (w *weights) add(part Part) error {
	h, err := gguf.Read(part, part.Size)
	if err != nil {
		return fmt.Errorf("%s: %w", part.Name, err)
	}
	switch number := h.Number("split.no"); {
	case h.Texts["general.architecture"] == "clip":
		w.projector = newProjector(part.Name, h)
		return nil
	case number != w.parts:
		return fmt.Errorf("%s: it is part %d of a split file, where part %d is needed; keep the parts together under their own names", part.Name, number+1, w.parts+1)
	case w.parts == 0:
		w.Header, w.first, w.architecture = h, part.Name, h.Texts["general.architecture"]
	case len(w.Tensors)+len(h.Tensors) > gguf.MostTensors:
		return fmt.Errorf("%s: the parts have over the limit of %d tensors", part.Name, gguf.MostTensors)
	default:
		w.Tensors = append(w.Tensors, h.Tensors...)
	}
	w.parts, w.size = w.parts+1, w.size+catalog.Bytes(part.Size)
	return nil
}

func newProjector(name string, h *gguf.Header) projector {
	p := projector{name: name, widths: []int{h.Number("clip.vision.projection_dim")}}
	for _, t := range h.Tensors {
		p.size += t.Size()
		if strings.HasPrefix(t.Name, "mm.") {
			p.widths = append(p.widths, t.Width, t.Rows)
		}
	}
	return p
}

// prefers takes a projector that fits the model's width and whose name, if it
// names a model, names this one. Of several, it takes one in 16 bits, as llama.cpp's
// publishers advise.
func (w *weights) prefers(p projector) bool {
	if w.Header == nil || !slices.Contains(p.widths, w.own("embedding_length")) {
		return false
	}
	if theirs, ours := key(Stem(p.name)), key(Stem(w.first)); !strings.Contains(ours, theirs) && !strings.Contains(theirs, ours) {
		return false
	}
	return w.projector.name == "" || strings.HasSuffix(QuantOf(p.name), "F16")
}

// own reads a key of the model's architecture.
func (w *weights) own(key string) int { return w.Number(w.architecture + "." + key) }

func (w *weights) model(name string) (*catalog.Model, error) {
	if w.Header == nil {
		return nil, fmt.Errorf("%s: %w; open the model that goes with it", cmp.Or(w.projector.name, name), purpose.Projector)
	}
	model, err := w.build(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.first, err)
	}
	return model, nil
}

func (w *weights) build(name string) (*catalog.Model, error) {
	if err := w.check(name); err != nil {
		return nil, err
	}
	c := w.knownNames(name)
	template := w.Texts["tokenizer.chat_template"]
	model := &catalog.Model{
		ID: c.id(), Name: c.title(), License: plain(w.Texts["general.license"]), MaxContext: w.own("context_length"),
		Reasoning: strings.Contains(template, "<think>") || strings.Contains(template, "reasoning_effort"),
		Source:    &catalog.Source{File: w.first, Quant: w.quant(), Size: w.size, Chats: template != "", OffersTools: strings.Contains(template, "tools")},
	}
	if err := cmp.Or(w.fillShape(model), model.Validate()); err != nil {
		return nil, fmt.Errorf("its architecture, %.60q, cannot be forecast: %w", w.architecture, err)
	}
	c.identify(model)
	if _, known := architectures[w.architecture]; !known {
		approximate(model, w.architecture)
	}
	return model, model.Validate()
}

func (w *weights) check(name string) error {
	switch count, tensors := w.Number("split.count"), w.Number("split.tensors.count"); {
	case count > w.parts:
		return fmt.Errorf("part %d of its %d is missing; keep the parts together under their own names", w.parts+1, count)
	case count > 1 && tensors > 0 && tensors != len(w.Tensors):
		return fmt.Errorf("its parts hold %d tensors, not %d; they are not of one file", len(w.Tensors), tensors)
	}
	if drafter := w.drafter(name); drafter != nil {
		return drafter
	}
	if other := w.purpose().Narrowed(name, Stem(w.first), w.Texts["general.name"]); other != "" {
		return other
	}
	if w.architecture == "" {
		return errors.New("it names no architecture")
	}
	return nil
}

// purpose is empty for what may be a chat model.
func (w *weights) purpose() purpose.Other {
	const poolsForRank = 4 // llama_pooling_type in llama.h
	switch kind, pooling, family := w.Texts["general.type"], w.own("pooling_type"), purpose.OfArchitecture(w.architecture); {
	case kind == "adapter":
		return purpose.Adapter
	case kind == "imatrix":
		return purpose.Statistics
	case pooling == poolsForRank:
		return purpose.Reranker
	case w.hasTensor("cls."):
		return purpose.Classifier
	case pooling > 0:
		return purpose.Embedding
	case slices.Equal(w.Numbers[w.architecture+".attention.causal"], []int{0}):
		return cmp.Or(family, purpose.Encoder)
	default:
		return family
	}
}

func (w *weights) hasTensor(prefix string) bool {
	return slices.ContainsFunc(w.Tensors, func(t gguf.Tensor) bool { return strings.HasPrefix(t.Name, prefix) })
}

// quant believes the header, except that only a file's name tells a publisher's own mix.
func (w *weights) quant() string {
	named, stated := QuantOf(w.first), w.Quant()
	if _, stock := gguf.QuantNumber(named); named != "" && !stock {
		return named
	}
	if name := cmp.Or(stated, named); name != "" {
		return name
	}
	sizes, commonest := map[string]catalog.Bytes{}, "F16"
	for _, t := range w.Tensors {
		sizes[t.Encoding.Name] += t.Size()
		if sizes[t.Encoding.Name] > sizes[commonest] {
			commonest = t.Encoding.Name
		}
	}
	return cmp.Or(QuantOf(commonest), commonest)
}

func (w *weights) knownNames(name string) knownNames {
	return knownNames{
		name: name, file: Stem(w.first), stated: w.Texts["general.name"],
		base: cmp.Or(w.Texts["general.base_model.0.repo_url"], w.Texts["general.base_model.0.name"]),
	}
}
