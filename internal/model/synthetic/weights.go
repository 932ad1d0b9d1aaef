package synthetic

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/x448/float16"

	"tokcast/internal/base/ggml"
)

// block is where an encoding keeps its 16-bit scale, after ggml's ggml-common.h. Spread is the
// root mean square of its values at a scale of 1, when all its other bits are random.
// A second number that is centre times the scale follows it in some, and centres them on zero.
type block struct {
	scaleAt        int
	spread, centre float64
}

var blocks = map[string]block{
	"Q8_0": {0, 74, 0}, "Q5_1": {0, 9.2, -15.5}, "Q5_0": {0, 9.2, 0}, "Q4_1": {0, 4.6, -7.5}, "Q4_0": {0, 4.6, 0}, "Q2_0": {0, 1.2, 0}, "Q1_0": {0, 1, 0},
	"Q6_K": {208, 1370, 0}, "Q5_K": {0, 527, 15.5}, "Q4_K": {0, 258, 7.5}, "Q3_K": {108, 43, 0}, "Q2_K": {80, 14, 1.5},
	"IQ4_NL": {0, 68, 0}, "IQ4_XS": {0, 1260, 0}, "IQ3_S": {0, 140, 0}, "IQ3_XXS": {0, 140, 0},
	"IQ2_S": {0, 50, 0}, "IQ2_XS": {0, 50, 0}, "IQ2_XXS": {0, 50, 0}, "IQ1_S": {0, 7.5, 0}, "TQ1_0": {52, 0.8, 0}, "TQ2_0": {64, 1.2, 0},
}

func half(value float64) uint16 { return float16.Fromfloat32(float32(value)).Bits() }

// shaper turns a block of random bytes into weights with a root mean square of size. Each takes its sign from its own bits.
func shaper(encoding string, size float64) (func(block []byte), error) {
	const sign = 0x8000
	put, get := binary.LittleEndian.PutUint16, binary.LittleEndian.Uint16
	scatter := func(b []byte) float64 { return (float64(get(b)) - sign) / sign * math.Sqrt(3) * size }
	switch b, known := blocks[encoding]; {
	case known:
		scale, centre := half(size/b.spread), half(size/b.spread*b.centre)
		return func(data []byte) {
			flip := get(data[b.scaleAt:]) & sign
			if put(data[b.scaleAt:], scale^flip); b.centre != 0 {
				put(data[b.scaleAt+2:], centre^flip)
			}
		}, nil
	case encoding == "F32":
		return func(b []byte) { binary.LittleEndian.PutUint32(b, math.Float32bits(float32(scatter(b)))) }, nil
	case encoding == "F16" || encoding == "BF16":
		value := half(size)
		if encoding == "BF16" {
			value = uint16(math.Float32bits(float32(size)) >> 16)
		}
		return func(b []byte) { put(b, value^get(b)&(sign|0x7f)) }, nil
	case encoding == "MXFP4": // a power of two, over values whose spread is 5.9
		return func(b []byte) { b[0] = byte(128 + math.Round(math.Log2(size/5.9))) }, nil
	case encoding == "IQ1_M": // its scale lies in the top four bits of its last four words
		scale := half(size / blocks["IQ1_S"].spread)
		return func(b []byte) {
			for i := range 4 {
				put(b[48+2*i:], get(b[48+2*i:])&0x0fff|scale>>(4*i)<<12)
			}
		}, nil
	}
	return nil, fmt.Errorf("no random weights can be written in %s", encoding)
}

// constant gives the one value of a norm, a bias or a rate of decay.
func constant(t *Tensor) (value float32, is bool) {
	switch name := t.Name; {
	case strings.HasSuffix(name, ".bias"):
		return 0, true
	case strings.HasSuffix(name, "ssm_a"):
		return -1, true
	case strings.Contains(name, "post_") && strings.Contains(name, "ffw"):
		return faint, true
	}
	final := t.Name == "output_norm.weight" || t.Name == "token_embd_norm.weight"
	return 1, !final && !strings.Contains(t.Name, "ffn_gate_inp") && (t.Rows == 1 || strings.Contains(t.Name, "norm") || t.Width == 1)
}

// faint scales what a layer adds to a token's own embedding. In a deep stack of loud random
// layers all tokens grow alike, and go to the same experts, which then stay in the CPU's cache.
const faint = 0.1

// sizeOf keeps every activation near 1, so that none overflows or becomes denormal.
func sizeOf(t *Tensor) float64 {
	unit := 1 / math.Sqrt(float64(t.Width))
	switch name := t.Name; {
	case name == "token_embd.weight" || name == "output.weight":
		return 1
	case strings.Contains(name, "_out") && t.Rows > 1, strings.Contains(name, "_down"), strings.Contains(name, "out_proj"):
		return faint * unit
	}
	// So too the last norm, whose random signs keep a tied table from repeating its input.
	return unit
}

// fill writes a tensor's weights, and pads them.
func fill(ctx context.Context, w io.Writer, t *Tensor, random *rand.PCG) error {
	var quiet int64
	if t.Name == "token_embd.weight" || t.Name == "output.weight" {
		// Faint rows are never chosen, so no answer ends early, or holds a stray byte.
		quiet = ggml.Named(t.Encoding).Bytes(int64(firstFiller * t.Width))
	}
	return cmp.Or(pour(ctx, w, t, quiet, faint*sizeOf(t), random), pour(ctx, w, t, aligned(int64(t.Size))-quiet, sizeOf(t), random))
}

func pour(ctx context.Context, w io.Writer, t *Tensor, bytes int64, size float64, random *rand.PCG) error {
	shape, err := shaper(t.Encoding, size)
	if value, is := constant(t); is && t.Encoding == "F32" {
		shape = func(b []byte) { binary.LittleEndian.PutUint32(b, math.Float32bits(value)) }
	}
	const word, blocksAtOnce = 8, 1 << 12
	step := ggml.Named(t.Encoding).BlockBytes()
	chunk := make([]byte, step*blocksAtOnce)
	for ; bytes > 0 && err == nil; bytes -= int64(len(chunk)) {
		for i := 0; i < len(chunk); i += word {
			binary.LittleEndian.PutUint64(chunk[i:], random.Uint64())
		}
		for i := 0; i < len(chunk); i += step {
			shape(chunk[i : i+step])
		}
		_, err = w.Write(chunk[:min(bytes, int64(len(chunk)))])
		err = cmp.Or(err, ctx.Err())
	}
	return err
}
