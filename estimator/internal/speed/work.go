// Package speed turns the work that a token asks for into time on a device.
// The formulas are here; their coefficients are data, in coefficients.csv.
package speed

import (
	"slices"

	"tokcast/catalog"
	"tokcast/internal/base/ggml"
)

// Kernel is a group of encodings that cost about the same to unpack.
type Kernel int

// The kernels, under their names in ggml's table of encodings.
const (
	Float Kernel = iota
	BFloat
	Byte   // Q8_0
	Nibble // Q4_0 and IQ4_NL
	FP4
	Block  // other plain blocks, such as Q5_0
	Table4 // IQ4_XS
	KQuant4
	KQuant5
	KQuant6
	LowKQuant
	Codebook
	kernelCount
)

var kernelNames = [kernelCount]string{"float", "bfloat", "byte", "nibble", "fp4", "block", "table", "k4", "k5", "k", "low-k", "codebook"}

// KernelOf gives an encoding's kernel.
func KernelOf(e *ggml.Encoding) Kernel { return Kernel(slices.Index(kernelNames[:], e.Kernel)) }

// byKernel holds a figure for each.
type byKernel [kernelCount]float64

// kernelCosts gives each kernel's factor in generation and in prefill.
func kernelCosts(c *Coefficients) (unpack, multiply byKernel) {
	for k := range kernelCount {
		unpack[k], multiply[k] = 1, 1
	}
	unpack[Float], unpack[BFloat], unpack[LowKQuant], unpack[Codebook] = c[UnpackFloat], c[UnpackBFloat], c[UnpackLowKQuant], c[UnpackCodebook]
	multiply[Float], multiply[BFloat], multiply[LowKQuant], multiply[Codebook] = c[MultiplyFloat], c[MultiplyBFloat], c[MultiplyLowKQuant], c[MultiplyCodebook]
	unpack[Byte], unpack[FP4], unpack[Table4], multiply[Byte] = c[UnpackByte], c[UnpackFP4], c[UnpackTable], c[MultiplyByte]
	unpack[KQuant4], unpack[KQuant5], unpack[KQuant6] = c[UnpackKQuant], c[UnpackKQuant], c[UnpackKQuant]
	wide := c[MultiplyKQuant] * c[MultiplyWideKQuant]
	multiply[KQuant4], multiply[KQuant5], multiply[KQuant6] = c[MultiplyKQuant], wide, wide
	return unpack, multiply
}

// Matrices sums the matrices that one token is multiplied by.
type Matrices struct {
	Count, Bytes float64
	Weights      byKernel
}

// at sums the weights, each at its kernel's cost.
func (m *Matrices) at(costs *byKernel) (sum float64) {
	for k := range m.Weights {
		sum += m.Weights[k] * costs[k]
	}
	return sum
}

func (m *Matrices) total() (sum float64) {
	for k := range m.Weights {
		sum += m.Weights[k]
	}
	return sum
}

// Weights is what a token reads of a quantized model.
type Weights struct {
	// Experts holds only those that one token uses.
	Dense, Experts, Output Matrices
}

// Graph counts what a token passes through, whatever the quantization.
type Graph struct {
	// Layers counts the passes through any layer, and Width the values between two.
	Layers, Width float64
	ExpertLayers  float64
	// ScanLayers are the recurrent layers that are Mamba's, and ScanState their part of State.
	ScanLayers, ScanState float64
	// StateLayers are the other layers with a large recurrent state.
	StateLayers float64
	// Mixers counts the hyper-connections, which mix several residual streams.
	Mixers float64
	// SmallSteps counts the norms, biases and other steps too small to fill a device.
	SmallSteps float64
	// Activations is the number of values that the matrices write for one token.
	Activations float64
	// State is the number of recurrent values that each token rewrites.
	State float64
	// LastDense and LastExperts are the shares of the weights in the last layer's feed-forward part, which a prompt's tokens skip.
	LastDense, LastExperts float64
	// Sparsity is the share of the experts that one token uses.
	Sparsity float64
}

// AttentionWork is the work that one token does to attend to those before it.
type AttentionWork struct {
	// Elements is the cache that it reads, and Scores its entries times the heads.
	Elements, Scores float64
	// Products is the multiplications that it makes.
	Products float64
	// Index is the index keys that sparse attention reads to choose its entries.
	Index float64
}

// Add adds the work of a number of layers, averaged over the tokens between the
// positions from and to.
func (r *AttentionWork) Add(a *catalog.Attention, layers, from, to float64) {
	if a.Kind == catalog.NoAttention || a.Kind == catalog.Recurrent {
		return
	}
	entries := (from + to) / 2
	distant := entries
	if a.Window > 0 {
		entries, distant = meanUpTo(float64(a.Window), from, to), 0
	}
	if a.Compress > 0 {
		distant = (from + to) / 2 / float64(a.Compress)
	}
	r.Index += layers * distant * float64(a.IndexDim)
	if a.TopK > 0 {
		distant = min(distant, float64(a.TopK))
	}
	if a.Window == 0 {
		entries = 0
	}
	entries = layers * (entries + distant)
	r.Elements += entries * float64(a.EntryWidth())
	r.Scores += entries * float64(a.Heads)
	r.Products += entries * float64(a.Heads*(a.KeyDim+a.ValueDim))
}

// meanUpTo is the mean of min(x, limit) for x between from and to.
func meanUpTo(limit, from, to float64) float64 {
	switch {
	case to <= limit:
		return (from + to) / 2
	case from >= limit:
		return limit
	}
	return ((limit-from)*(from+limit)/2 + (to-limit)*limit) / (to - from)
}
