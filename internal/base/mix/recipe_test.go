package mix

import (
	"testing"

	"tokcast/catalog"
)

func TestRecipesAndQuantizationsMatch(t *testing.T) {
	for name := range mixes() {
		if quant, err := catalog.FindQuant(name); err != nil || quant.Name != name {
			t.Errorf("the recipe %s is no quantization of the catalog: %v", name, err)
		}
	}
	for _, model := range catalog.Models() {
		for _, quant := range model.Quants() {
			if mixes()[quant.Name] == nil {
				t.Fatalf("%s has no recipe", quant.Name)
			}
		}
	}
}
