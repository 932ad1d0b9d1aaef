package apptest

import (
	"os"
	"path/filepath"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/model/synthetic"
)

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WriteLlama writes a synthetic Llama 3.1 8B, under another name where one is given, and returns its path.
func WriteLlama(t testing.TB, dir, name, quant string) string {
	t.Helper()
	listed, err := catalog.FindModel("llama 3.1 8b")
	Must(t, err)
	model := *listed
	if name != "" {
		model.ID, model.Name = name, name
	}
	q, err := catalog.FindQuant(quant)
	Must(t, err)
	path := filepath.Join(dir, filepath.Base(model.ID)+"-"+quant+".gguf")
	Must(t, os.MkdirAll(dir, 0o750))
	Must(t, synthetic.Write(path, &model, synthetic.Options{Architecture: "llama", Quant: q}))
	return path
}
