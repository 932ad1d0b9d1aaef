// Package ggml knows the encodings in which llama.cpp and MLX store weights.
package ggml

import (
	_ "embed" // the encodings
	"strings"
	"sync"

	"tokcast/internal/base/csvrows"
)

// Encoding is one way to store weights.
type Encoding struct {
	Name string
	// Kernel names the group of encodings that cost about the same to unpack.
	Kernel string
	// Bits is what one weight costs.
	Bits         float64
	block, bytes int
	fallback     string
}

// Bytes is the size of so many weights.
func (e *Encoding) Bytes(weights int64) int64 { return weights / int64(e.block) * int64(e.bytes) }

// BlockBytes is the size of one block.
func (e *Encoding) BlockBytes() int { return e.bytes }

// Fills reports whether whole blocks make up a row of that width.
func (e *Encoding) Fills(width int) bool { return width&(e.block-1) == 0 } // blocks are powers of two

// ForWidth falls back to the first encoding whose blocks fill a row.
func (e *Encoding) ForWidth(width int) *Encoding {
	for !e.Fills(width) {
		e = Named(e.fallback)
	}
	return e
}

//go:embed encodings.csv
var encodingsText string

var encodings = sync.OnceValue(func() map[string]*Encoding {
	byName := map[string]*Encoding{}
	for _, r := range csvrows.Read(strings.NewReader(encodingsText)) {
		block, bytes := r.Number("block"), r.Number("bytes")
		byName[r.Text("name")] = &Encoding{r.Text("name"), r.Text("kernel"), 8 * bytes / block, int(block), int(bytes), r.Text("fallback")}
	}
	return byName
})

// Named finds an encoding by ggml's name for it, or gives nil.
func Named(name string) *Encoding { return encodings()[name] }
