package catalog

import (
	"slices"
	"strings"
)

// Format is a kind of model file.
type Format string

// GGUF is the format of llama.cpp, and of the runtimes that are built on it.
const GGUF Format = "gguf"

// Title is the format's name in a sentence.
func (f Format) Title() string { return strings.ToUpper(string(f)) }

// Formats lists the formats, the default runtime's first.
func Formats() (formats []Format) {
	for _, r := range allRuntimes() {
		if !slices.Contains(formats, r.Format) {
			formats = append(formats, r.Format)
		}
	}
	return formats
}

// Runtime is the one that the format was made for.
func (f Format) Runtime() *RuntimeFacts {
	runtimes := allRuntimes()
	return runtimes[slices.IndexFunc(runtimes, func(r *RuntimeFacts) bool { return r.Format == f })]
}

// Quants lists the format's quantizations.
func (f Format) Quants() []*Quant {
	return slices.DeleteFunc(slices.Clone(allQuants()), func(q *Quant) bool { return q.Format != f })
}

// Usual is the format's quantization that most people download.
func (f Format) Usual() *Quant {
	quants := allQuants()
	return quants[slices.IndexFunc(quants, func(q *Quant) bool { return q.Format == f && q.offer == "usual" })]
}
