package gguf

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

type file []byte

func (f file) u32(n uint32) file  { return binary.LittleEndian.AppendUint32(f, n) }
func (f file) u64(n uint64) file  { return binary.LittleEndian.AppendUint64(f, n) }
func (f file) text(s string) file { return append(f.u64(uint64(len(s))), s...) }

func start(version uint32, tensors, keys uint64) file {
	return file("GGUF").u32(version).u64(tensors).u64(keys)
}

func sample(version uint32) file {
	return start(version, 1, 4).
		text("name").u32(typeString).text("Tiny").
		text("tokens").u32(typeArray).u32(typeString).u64(2).text("a").text("bc").
		text("heads").u32(typeArray).u32(typeInt32).u64(2).u32(8).u32(0xffffffff).
		text("ten").u32(typeFloat32).u32(0x41200000).
		text("t").u32(3).u64(256).u64(1).u64(4).u32(12).u64(0)
}

func TestReadsVersions2And3(t *testing.T) {
	for _, version := range []uint32{2, 3} {
		h, err := Read(iotest.OneByteReader(bytes.NewReader(sample(version))), 1000)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(map[string][]int{"tokens": nil, "heads": {8, -1}, "ten": {10}}, h.Numbers); diff != "" {
			t.Error(diff)
		}
		if got := h.Tensors[0]; h.Texts["name"] != "Tiny" || got.Rows != 4 || got.Size() != 4*144 {
			t.Errorf("got %+v", h)
		}
	}
}

func TestEveryCutIsNamed(t *testing.T) {
	whole := sample(3)
	for n := 1; n <= len(whole); n++ {
		if _, err := Read(bytes.NewReader(whole[:n]), int64(n)); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("after %d bytes: %v", n, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, data := range map[string]file{
		"empty":                         nil,
		"zeros":                         make(file, 100),
		"safetensors":                   append(file{}.u64(99), `{"a"`...),
		"version 1":                     sample(1),
		"big-endian":                    sample(3 << 24),
		"claims 1099511627776 tensors":  start(3, 1<<40, 0),
		"claims 1099511627776 keys":     start(3, 0, 1<<40),
		"1099511627776 bytes in a name": start(3, 0, 1).u64(1 << 40),
		"limit of 256 MB":               start(3, 0, 1).text("k").u32(typeString).u64(1 << 63),
		"1099511627776 entries":         start(3, 0, 1).text("k").u32(typeArray).u32(typeString).u64(1 << 40),
		"list of lists":                 start(3, 0, 1).text("k").u32(typeArray).u32(typeArray).u64(1),
		"unknown type 13":               start(3, 0, 1).text("k").u32(13),
		"9 dimensions":                  start(3, 1, 0).text("t").u32(9),
		"encoding number 139":           start(3, 1, 0).text("t").u32(1).u64(32).u32(139).u64(0),
		`"\x1b" has an impossible size`: start(3, 1, 0).text("\x1b").u32(2).u64(1 << 40).u64(1 << 40).u32(0).u64(0),
	} {
		if _, err := Read(bytes.NewReader(data), 1<<50); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample(3)))
	f.Fuzz(func(t *testing.T, data []byte) {
		const size = 1 << 40
		h, err := Read(bytes.NewReader(data), size)
		if err != nil {
			return
		}
		for _, tensor := range h.Tensors {
			if tensor.Size() < 0 || tensor.Size() > size {
				t.Errorf("accepted %+v", tensor)
			}
		}
	})
}
