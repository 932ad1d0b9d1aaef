// Package synthetic writes GGUF files with a true header, and either random weights or
// none. With none the body is a hole that reads as zeros, so llama.cpp sizes, loads and
// runs a model of any size from a file that takes almost no disk.
package synthetic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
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
	keys, tensors, err := contents(model, o)
	if err != nil {
		return err
	}
	return write(path, keys, tensors)
}

// WriteRandom makes a file that takes as long to run as a trained one, and writes nonsense.
func WriteRandom(ctx context.Context, path string, model *catalog.Model, o Options) error {
	o.Tokenizer = true
	keys, tensors, err := contents(model, o)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	header, _ := encode(keys, tensors)
	_, err = file.Write(append(header, make([]byte, aligned(int64(len(header)))-int64(len(header)))...))
	random := rand.NewPCG(1, 2)
	for i := 0; i < len(tensors) && err == nil; i++ {
		err = fill(ctx, file, &tensors[i], random)
	}
	return cmp.Or(err, file.Close())
}

func contents(model *catalog.Model, o Options) (*metadata, []Tensor, error) {
	if o.Quant == nil || o.Quant.Format != catalog.GGUF {
		return nil, nil, errors.New("a GGUF file needs a GGUF quantization")
	}
	if o.Tokenizer && model.Vocab < firstFiller {
		return nil, nil, fmt.Errorf("a vocabulary of %d has no room for a token for each byte", model.Vocab)
	}
	tensors, err := Tensors(model, o.Architecture, o.Quant)
	if err != nil {
		return nil, nil, err
	}
	keys := describe(model, o.Architecture)
	keys.addTokenizer(model.Vocab, o.Tokenizer)
	if number, stock := gguf.QuantNumber(o.Quant.Name); stock {
		keys.whole("general.file_type", number)
	}
	return keys, tensors, nil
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
