// Package gguf reads the header of a GGUF file, as ggml's docs/gguf.md lays it out.
//
// A general parser hands over every value, and sizes its lists by counts that
// the file claims. This one only moves forwards, so it can read a download; it
// skips the tokenizer, which is most of a header; and it checks each count
// against a limit before it allocates.
package gguf

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"tokcast/catalog"
	"tokcast/internal/base/ggml"
)

// Limits on a header. The largest real ones have about 3,000 tensors, 100 keys and 16 MB.
const (
	MostTensors    = 1 << 16
	mostKeys       = 1 << 12
	mostHeaderMB   = 256
	longestName    = 1 << 10
	mostDimensions = 4
	mostWeights    = 1 << 44
)

// Header is what a GGUF file says of itself.
type Header struct {
	// Texts and Numbers hold the metadata. A single number or flag is a list of
	// one, and a fraction is dropped. Lists of texts and very long values are left out.
	Texts   map[string]string
	Numbers map[string][]int
	Tensors []Tensor
}

// Number is the first number under a key, or 0.
func (h *Header) Number(key string) int {
	if list := h.Numbers[key]; len(list) > 0 {
		return list[0]
	}
	return 0
}

// Tensor is a tensor under its full name. Dimensions of 1 are dropped.
type Tensor struct {
	catalog.Tensor
	Encoding *ggml.Encoding
}

// Size is what the tensor takes in the file.
func (t Tensor) Size() catalog.Bytes { return catalog.Bytes(t.Encoding.Bytes(t.Params())) }

// Read reads the header of a file of that size, and checks that the tensors fit
// in the file. It takes at most 64 KiB more than the header from r.
func Read(r io.Reader, size int64) (*Header, error) {
	d := &decoder{in: bufio.NewReaderSize(r, 64<<10), size: size}
	if err := d.checkMagic(); err != nil {
		return nil, err
	}
	tensors, keys := d.count("tensors", MostTensors), d.count("keys", mostKeys)
	h := &Header{Texts: map[string]string{}, Numbers: map[string][]int{}}
	for ; keys > 0 && d.err == nil; keys-- {
		d.keyValue(h)
	}
	var end int64
	for ; tensors > 0 && d.err == nil; tensors-- {
		t, tensorEnd := d.tensor()
		h.Tensors, end = append(h.Tensors, t), max(end, tensorEnd)
	}
	if d.err != nil {
		return nil, d.err
	}
	alignment := int64(32)
	if stated := h.Number("general.alignment"); stated > 0 {
		alignment = int64(stated)
	}
	if whole := (d.at+alignment-1)/alignment*alignment + end; end > 0 && whole > size {
		return nil, fmt.Errorf("it is cut off after %d of its %d bytes; finish or repeat the download", size, whole)
	}
	return h, nil
}

func (d *decoder) checkMagic() error {
	start, err := d.in.Peek(64)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !bytes.HasPrefix(start, []byte("GGUF")) {
		return notGGUF(start)
	}
	d.skip(4)
	switch version := d.unsigned(4); {
	case d.err != nil, version == 2, version == 3:
		return d.err
	case bits.ReverseBytes32(uint32(version)) <= 3 && version != 0:
		return errors.New("it is a big-endian GGUF file, for IBM mainframes; use the ordinary one")
	default:
		return fmt.Errorf("it is in GGUF version %d; Tokcast reads versions 2 and 3", version)
	}
}

// notGGUF names what people get in place of a model.
func notGGUF(start []byte) error {
	text := bytes.TrimLeft(start, "\ufeff \t\r\n")
	starts := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
	switch {
	case len(start) == 0:
		return errors.New("it is empty; repeat the download")
	case len(start) < len("GGUF"):
		return errCutOff
	case starts("<"):
		return errors.New("it is a web page, not a GGUF file; download the file itself, from an address with /resolve/ in place of /blob/")
	case starts("version https://git-lfs"):
		return errors.New("it is a Git LFS pointer, not a GGUF file; fetch the file with git lfs pull")
	case starts("lmgg"), starts("fmgg"), starts("tjgg"):
		return errors.New("it is in the old GGML format, not GGUF")
	case len(start) > 9 && string(start[8:10]) == `{"`:
		return errors.New("it is a safetensors file, not GGUF; open the config.json beside it")
	case len(bytes.Trim(start, "\x00")) == 0:
		return errors.New("it starts with zeros, as an unfinished download does, and is not a GGUF file")
	}
	return errors.New("it is not a GGUF file")
}

// tensor reads a tensor's entry, and gives where its data ends.
func (d *decoder) tensor() (t Tensor, end int64) {
	t.Name = d.name()
	sizes, placed, weights := [3]int{1, 1, 1}, 0, 1.0
	dimensions := d.unsigned(4)
	if dimensions > mostDimensions {
		d.fail(fmt.Errorf("tensor %.60q claims %d dimensions; the limit is %d", t.Name, dimensions, mostDimensions))
	}
	for ; dimensions > 0 && d.err == nil; dimensions-- {
		if n := d.unsigned(8); n != 1 {
			weights *= float64(n)
			sizes[min(placed, 2)] *= int(n)
			placed++
		}
	}
	t.Width, t.Rows, t.Count = sizes[0], sizes[1], sizes[2]
	kind, offset := d.unsigned(4), d.unsigned(8)
	t.Encoding = ggml.Named(encodingNames[kind])
	switch {
	case d.err != nil:
	case droppedEncodings[kind] != "":
		d.fail(fmt.Errorf("it is in %s, which llama.cpp no longer loads; download another quantization, such as Q4_0", droppedEncodings[kind]))
	case t.Encoding == nil:
		d.fail(fmt.Errorf("tensor %.60q has the encoding number %d, which Tokcast does not know; it may be for a fork of llama.cpp", t.Name, kind))
	case weights < 1 || weights > mostWeights || offset > 8*mostWeights:
		d.fail(fmt.Errorf("tensor %.60q has an impossible size or place", t.Name))
	default:
		end = int64(offset) + int64(t.Size())
	}
	return t, end
}
