package modelfile

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"tokcast/catalog"
)

// Stored is a model as the user's files keep it.
type Stored catalog.Model

// MarshalJSON leaves out the downloads that a config.json borrows from the catalog.
func (s *Stored) MarshalJSON() ([]byte, error) {
	model := catalog.Model(*s)
	if model.Source != nil && model.Source.Quant == "" && !slices.ContainsFunc(model.Downloads, func(d catalog.Download) bool { return d.OnDisk() }) {
		model.SetDownloads(nil)
	}
	return json.Marshal(model)
}

// UnmarshalJSON reads format 1 too, which kept only the sizes of a repository's files.
// Its other sizes and tags were the catalog's, which Restore gives afresh.
func (s *Stored) UnmarshalJSON(data []byte) error {
	m := struct {
		*catalog.Model
		Files      map[string]catalog.Bytes `json:"files"`
		OtherFiles map[string]catalog.Bytes `json:"other_files"`
		Tags       map[string]string        `json:"ollama_tags"`
	}{Model: (*catalog.Model)(s)}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&m); err != nil || m.Source == nil {
		return err
	}
	for _, quant := range slices.Sorted(maps.Keys(m.Files)) {
		d := catalog.Download{Quant: quant, Repo: m.GGUFRepo, Size: m.Files[quant]}
		if quant == m.Source.Quant {
			d.File = m.Source.File
		}
		m.Downloads = append(m.Downloads, d)
	}
	return nil
}
