package synthetic

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"tokcast/internal/model/gguf"
)

// The numbers here are from ggml's docs/gguf.md.
const (
	version   = 3
	alignment = 32

	typeUint32 = 4
	typeInt32  = 5
	typeFloat  = 6
	typeBool   = 7
	typeString = 8
	typeArray  = 9
)

func append32(b []byte, n int) []byte   { return binary.LittleEndian.AppendUint32(b, uint32(n)) }
func append64(b []byte, n int64) []byte { return binary.LittleEndian.AppendUint64(b, uint64(n)) }

func appendString(b []byte, s string) []byte { return append(append64(b, int64(len(s))), s...) }

// metadata is a header's keys and values, already encoded.
type metadata struct {
	architecture string
	count        int64
	bytes        []byte
}

func (m *metadata) begin(key string, kind int) {
	m.count++
	m.bytes = append32(appendString(m.bytes, key), kind)
}

func (m *metadata) beginArray(key string, kind, length int) {
	m.begin(key, typeArray)
	m.bytes = append64(append32(m.bytes, kind), int64(length))
}

func (m *metadata) text(key, value string) {
	m.begin(key, typeString)
	m.bytes = appendString(m.bytes, value)
}

// own names a key of the architecture, as number, float and array do.
func (m *metadata) own(key string) string { return m.architecture + "." + key }

func (m *metadata) number(key string, value int) { m.whole(m.own(key), value) }

func (m *metadata) whole(key string, value int) {
	m.begin(key, typeUint32)
	m.bytes = append32(m.bytes, value)
}

func (m *metadata) float(key string, value float32) {
	m.begin(m.own(key), typeFloat)
	m.bytes = binary.LittleEndian.AppendUint32(m.bytes, math.Float32bits(value))
}

func (m *metadata) array(key string, kind int, values []int) { m.list(m.own(key), kind, values) }

func (m *metadata) list(key string, kind int, values []int) {
	m.beginArray(key, kind, len(values))
	for _, value := range values {
		if kind == typeBool {
			m.bytes = append(m.bytes, byte(value))
		} else {
			m.bytes = append32(m.bytes, value)
		}
	}
}

// A SentencePiece vocabulary starts with three special tokens and the 256 bytes.
const (
	firstByte   = 3
	firstFiller = firstByte + 256
)

// The first fillers are user-defined, which every tokenizer matches as they are. Ollama's own
// engine takes the kind of tokenizer from the architecture, and drops what that cannot spell.
const words = 1000

// Text is so many tokens, all drawn afresh.
func Text(tokens int) string {
	var text strings.Builder
	for range tokens {
		fmt.Fprintf(&text, "[%d]", firstFiller+rand.IntN(words))
	}
	return text.String()
}

// token gives the text and llama.cpp's type of a token.
func token(id int) (text string, kind int) {
	const normal, unknown, control, userDefined, oneByte = 1, 2, 3, 4, 6
	switch {
	case id < firstByte:
		return []string{"<unk>", "<s>", "</s>"}[id], []int{unknown, control, control}[id]
	case id < firstFiller:
		return fmt.Sprintf("<0x%02X>", id-firstByte), oneByte
	case id < firstFiller+words:
		return fmt.Sprintf("[%d]", id), userDefined
	}
	return fmt.Sprintf("[%d]", id), normal
}

func (m *metadata) addTokenizer(vocab int, wanted bool) {
	if !wanted {
		m.text("tokenizer.ggml.model", "none")
		return
	}
	m.text("tokenizer.ggml.model", "llama")
	m.whole("tokenizer.ggml.bos_token_id", 1)
	m.whole("tokenizer.ggml.eos_token_id", 2)
	m.beginArray("tokenizer.ggml.tokens", typeString, vocab)
	var kinds []byte
	for id := range vocab {
		text, kind := token(id)
		m.bytes, kinds = appendString(m.bytes, text), append32(kinds, kind)
	}
	m.beginArray("tokenizer.ggml.token_type", typeInt32, vocab)
	m.bytes = append(m.bytes, kinds...)
	m.beginArray("tokenizer.ggml.scores", typeFloat, vocab)
	m.bytes = append(m.bytes, make([]byte, 4*vocab)...)
}

func aligned(n int64) int64 { return (n + alignment - 1) / alignment * alignment }

// encode gives a file's header and its whole size.
func encode(keys *metadata, tensors []Tensor) (header []byte, size int64) {
	header = append64(append64(append32([]byte("GGUF"), version), int64(len(tensors))), keys.count)
	header = append(header, keys.bytes...)
	for _, t := range tensors {
		dimensions := []int{t.Width, t.Rows, t.Count}
		for len(dimensions) > 1 && dimensions[len(dimensions)-1] == 1 {
			dimensions = dimensions[:len(dimensions)-1]
		}
		header = append32(appendString(header, t.Name), len(dimensions))
		for _, n := range dimensions {
			header = append64(header, int64(n))
		}
		encoding, _ := gguf.EncodingNumber(t.Encoding)
		header = append64(append32(header, encoding), size)
		size += aligned(int64(t.Size))
	}
	return header, aligned(int64(len(header))) + size
}
