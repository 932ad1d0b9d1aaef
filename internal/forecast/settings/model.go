package settings

import (
	"errors"
	"fmt"
	"strings"

	"tokcast/catalog"
)

// FindModel finds what MODEL stands for: a file, an added model or the catalog's.
// Quant is the quantization that the name ends in, if any.
func (h Home) FindModel(name string) (model *catalog.Model, quant string, err error) {
	if name = strings.TrimSpace(name); h.Model == nil || name == "" {
		return findModel(name)
	}
	if model, err := h.Model(name); model != nil || err != nil {
		return model, "", err
	}
	if i := strings.LastIndexAny(name, ": "); i > 0 {
		if q, err := catalog.FindQuant(name[i+1:]); err == nil {
			if model, err := h.Model(name[:i]); model != nil || err != nil {
				return model, q.Name, err
			}
		}
	}
	return findModel(name)
}

// findModel also takes a name that ends in a quantization, as Ollama's tags and
// a repository's "repo:Q4_K_M" do.
func findModel(name string) (model *catalog.Model, quant string, err error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return nil, "", errors.New("no model is named; name one, such as \"llama 3.1 8b\"")
	}
	if model, _ := catalog.FindTag(name); model != nil {
		return catalog.FindFile(name)
	}
	const longestQuant = len("UD-IQ4_NL_XL")
	for i := max(len(name)-longestQuant-1, 1); i < len(name); i++ {
		if !strings.ContainsRune(":- ", rune(name[i])) {
			continue
		}
		if q, err := catalog.FindQuant(name[i+1:]); err == nil {
			if model, _, err := catalog.FindFile(name[:i]); err == nil && !strings.EqualFold(name, model.ID) {
				return model, q.Name, nil
			}
		}
	}
	return catalog.FindFile(name)
}

// quant is nil where none is named.
func (s *Settings) quant(model *catalog.Model) (*catalog.Quant, error) {
	if s.Quant == "" {
		return nil, nil
	}
	for _, offered := range model.Quants() { // a file's own may be unknown to the catalog
		if strings.EqualFold(offered.Name, s.Quant) {
			return offered, nil
		}
	}
	quant, err := catalog.FindQuant(s.Quant)
	if err != nil && s.FileSize != "" {
		// A name that does not say its bits leaves the size to tell.
		quant, _ = catalog.NearestQuant(s.Quant)
		return quant, nil
	}
	return quant, err
}

// checkFileSize refuses a size that cannot be this model's in any encoding.
func checkFileSize(model *catalog.Model, size catalog.Bytes, typed string) error {
	const fewestBits, mostBits = 0.5, 70
	params, _ := model.Params()
	if bits := 8 * float64(size) / float64(params); size > 0 && (bits < fewestBits || bits > mostBits) {
		return wrong("file-size", typed, fmt.Sprintf("would be %.2g bits for each weight of %s; check the unit and the model", bits, model.Name))
	}
	return nil
}
