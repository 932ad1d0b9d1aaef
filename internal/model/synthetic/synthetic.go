// Package synthetic writes GGUF files with a true header and no weights. The body
// is a hole that reads as zeros, so llama.cpp sizes, loads and runs a model of
// any size from a file that takes almost no disk.
package synthetic

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"tokcast/catalog"
	"tokcast/internal/model/gguf"
)

// Options say what kind of file to write.
type Options struct {
	// Architecture is llama.cpp's name for the model's design, such as "llama".
	Architecture string
	// Quant gives each tensor its encoding.
	Quant *catalog.Quant
	// Tokenizer adds a tokenizer of single bytes, without which no text can be run.
	Tokenizer bool
}

// Write makes a GGUF file with the model's header and no weights.
func Write(path string, model *catalog.Model, o Options) error {
	if o.Quant == nil || o.Quant.Format != catalog.GGUF {
		return errors.New("a GGUF file needs a GGUF quantization")
	}
	if o.Tokenizer && model.Vocab < firstFiller {
		return fmt.Errorf("a vocabulary of %d has no room for a token for each byte", model.Vocab)
	}
	tensors, err := Tensors(model, o.Architecture, o.Quant)
	if err != nil {
		return err
	}
	keys := describe(model, o.Architecture)
	keys.addTokenizer(model.Vocab, o.Tokenizer)
	if number, stock := gguf.QuantNumber(o.Quant.Name); stock {
		keys.whole("general.file_type", number)
	}
	return write(path, keys, tensors)
}

// WriteHeader makes a file with the given header and no weights, whether or not
// llama.cpp would load it.
func WriteHeader(path string, h *gguf.Header) error {
	var keys metadata
	for _, key := range slices.Sorted(maps.Keys(h.Texts)) {
		keys.text(key, h.Texts[key])
	}
	for _, key := range slices.Sorted(maps.Keys(h.Numbers)) {
		if list := h.Numbers[key]; len(list) == 1 {
			keys.whole(key, list[0])
		} else {
			keys.list(key, typeInt32, list)
		}
	}
	tensors := make([]Tensor, len(h.Tensors))
	for i, t := range h.Tensors {
		tensors[i] = Tensor{t.Tensor, t.Encoding.Name, t.Size()}
	}
	return write(path, &keys, tensors)
}

func write(path string, keys *metadata, tensors []Tensor) error {
	header, size := encode(keys, tensors)
	if err := os.WriteFile(path, header, 0o600); err != nil {
		return err
	}
	return os.Truncate(path, size)
}
