package compare

import (
	"path/filepath"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/model/library"
	"tokcast/internal/model/synthetic"
)

func TestAFileIsComparedAsItIs(t *testing.T) {
	r, path := request(t, "llama 3.1 8b", "RTX 3090", mac), filepath.Join(t.TempDir(), "llama-Q5_K_M.gguf")
	quant, err := catalog.FindQuant("Q5_K_M")
	if err == nil {
		err = synthetic.Write(path, r.Subjects[0].Model, synthetic.Options{Architecture: "llama", Quant: quant})
	}
	if err == nil {
		r.Subjects[0].Model, err = library.Open(store.Store{}).Find(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	expect(t, []string{first(t, r).Title()}, "Q5_K_M")
	r.Shared.Runtime = "mlx"
	expect(t, first(t, r).Differences(), "Q5_K_M on NVIDIA RTX 3090", "The runtime differs")
}
