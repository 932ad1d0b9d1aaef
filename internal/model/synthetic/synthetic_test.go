package synthetic_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/model/modelfile"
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

// llama.cpp demands an output table of some designs, and their files name one norm otherwise than the catalog.
func TestASliceOfAFileKeepsItsDesignAndItsOutputTable(t *testing.T) {
	quant, path := catalog.GGUF.Usual(), filepath.Join(t.TempDir(), "model.gguf")
	for id, architecture := range map[string]string{
		"zai-org/GLM-4.7-Flash": "deepseek2", "openai/gpt-oss-20b": "gpt-oss", "Qwen/Qwen3.5-9B": "qwen35",
		"Qwen/Qwen3.5-35B-A3B": "qwen35moe", "ibm-granite/granite-4.0-h-micro": "granitehybrid",
	} {
		if err := synthetic.Write(path, catalog.ModelWithID(id), synthetic.Options{Architecture: architecture, Quant: quant}); err != nil {
			t.Fatal(err)
		}
		model, err := modelfile.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		like := synthetic.Likenesses(model)[0]
		slice := synthetic.Slice(like.Model, quant, synthetic.Cut{Read: catalog.GB, Most: catalog.GB})
		tensors, err := synthetic.Tensors(slice, slice.Architecture, quant)
		hasOutput := slices.ContainsFunc(tensors, func(t synthetic.Tensor) bool { return t.Name == "output.weight" })
		if err != nil || like.StandIn || like.Architecture != architecture || hasOutput == model.Tied {
			t.Errorf("%s: written as %s, stand-in %v, output table %v: %v", id, like.Architecture, like.StandIn, hasOutput, err)
		}
	}
}
