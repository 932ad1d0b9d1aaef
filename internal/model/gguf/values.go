package gguf

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// The types of value that need more than their width to be read.
const (
	typeInt8, typeInt16, typeInt32, typeInt64 = 1, 3, 5, 11
	typeFloat32, typeFloat64                  = 6, 12
	typeString, typeArray                     = 8, 9
)

// widths holds the bytes of each type of value, and 0 for strings and arrays.
var widths = [...]int{1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8}

// Longer values are skipped. A chat template is kept, and a list with a number for each layer.
const (
	longestText = 1 << 16
	longestList = 1 << 11
)

var errCutOff = errors.New("it is cut off inside its header; finish or repeat the download")

// decoder keeps its first error, and after it gives zeros.
type decoder struct {
	in       *bufio.Reader
	at, size int64
	err      error
}

func (d *decoder) fail(err error) {
	if errors.Is(err, io.EOF) {
		err = errCutOff
	}
	if d.err == nil {
		d.err = err
	}
}

// has reports whether the header may be n bytes longer.
func (d *decoder) has(n uint64) bool {
	const most = mostHeaderMB * 1_000_000
	switch {
	case d.err != nil:
	case n > uint64(most-d.at):
		d.fail(fmt.Errorf("its header claims to be over the limit of %d MB; the file is damaged", mostHeaderMB))
	case int64(n) > d.size-d.at:
		d.fail(errCutOff)
	}
	return d.err == nil
}

func (d *decoder) skip(n uint64) {
	if d.has(n) {
		d.at += int64(n)
		if _, err := d.in.Discard(int(n)); err != nil {
			d.fail(err)
		}
	}
}

// take gives the next bytes, which last until the next read.
func (d *decoder) take(n uint64) []byte {
	if !d.has(n) {
		return nil
	}
	next, err := d.in.Peek(int(n))
	if err != nil {
		d.fail(err)
		return nil
	}
	d.skip(n)
	return next
}

func (d *decoder) unsigned(width int) uint64 {
	var wide [8]byte
	copy(wide[:], d.take(uint64(width)))
	return binary.LittleEndian.Uint64(wide[:])
}

func (d *decoder) count(what string, most uint64) uint64 {
	n := d.unsigned(8)
	if n > most {
		d.fail(fmt.Errorf("its header claims %d %s; the limit is %d", n, what, most))
		return 0
	}
	return n
}

func (d *decoder) name() string { return string(d.take(d.count("bytes in a name", longestName))) }

func (d *decoder) valueType() int {
	kind := d.unsigned(4)
	if kind >= uint64(len(widths)) {
		d.fail(fmt.Errorf("its header holds a value of the unknown type %d; the file is damaged", kind))
		return 0
	}
	return int(kind)
}

func (d *decoder) keyValue(h *Header) {
	key := d.name()
	switch kind := d.valueType(); kind {
	case typeString:
		if n := d.unsigned(8); n > longestText {
			d.skip(n)
		} else {
			h.Texts[key] = string(d.take(n))
		}
	case typeArray:
		h.Numbers[key] = d.array()
	default:
		h.Numbers[key] = []int{d.number(kind)}
	}
}

func (d *decoder) array() (list []int) {
	kind, n := d.valueType(), d.count("entries in a list", 1<<24)
	switch {
	case kind == typeArray:
		d.fail(errors.New("its header holds a list of lists, which llama.cpp does not read either"))
	case kind == typeString:
		for ; n > 0 && d.err == nil; n-- {
			d.skip(d.unsigned(8))
		}
	case n > longestList:
		d.skip(n * uint64(widths[kind]))
	default:
		for ; n > 0 && d.err == nil; n-- {
			list = append(list, d.number(kind))
		}
	}
	return list
}

// number is held to 32 bits, so that a product of two cannot overflow.
func (d *decoder) number(kind int) int {
	raw := d.unsigned(widths[kind])
	value := float64(raw)
	switch kind {
	case typeInt8, typeInt16, typeInt32, typeInt64:
		spare := 64 - 8*widths[kind]
		value = float64(int64(raw<<spare) >> spare)
	case typeFloat32:
		value = float64(math.Float32frombits(uint32(raw)))
	case typeFloat64:
		value = math.Float64frombits(raw)
	}
	if math.IsNaN(value) {
		return 0
	}
	return int(min(max(value, math.MinInt32), math.MaxInt32))
}
