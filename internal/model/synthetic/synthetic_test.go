package synthetic_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/model/synthetic"
)

func tiny() *catalog.Model {
	return &catalog.Model{Name: "Tiny", MaxContext: 512, Shape: catalog.Shape{
		Hidden: 256, Vocab: 300, Tied: true, Order: "AA", Layers: []catalog.Layer{{
			Attention: catalog.Attention{Kind: catalog.Full, Heads: 4, KVHeads: 4, KeyDim: 64, ValueDim: 64},
			Tensors:   []catalog.Tensor{{Name: "attn_q", Width: 256, Rows: 256, Count: 1}},
		}},
	}}
}

func TestWrite(t *testing.T) {
	quant, err := catalog.FindQuant("Q8_0")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "tiny.gguf")
	const body = (300+2*256)*256/32*34 + 4*256
	for _, tokenizer := range []bool{false, true} {
		if err := synthetic.Write(path, tiny(), synthetic.Options{Architecture: "llama", Quant: quant, Tokenizer: tokenizer}); err != nil {
			t.Fatal(err)
		}
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.HasPrefix(file, []byte("GGUF\x03\x00\x00\x00\x04")) || !bytes.HasSuffix(file, make([]byte, body)) {
			t.Error("want a header of four tensors, and a body of zeros")
		}
		if bytes.Contains(file, []byte("<0xFF>")) != tokenizer {
			t.Errorf("the byte tokens do not follow Tokenizer: %v", tokenizer)
		}
	}
	for _, bad := range []synthetic.Options{{Architecture: "llama"}, {Architecture: "unheard-of", Quant: quant}} {
		if synthetic.Write(path, tiny(), bad) == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}
