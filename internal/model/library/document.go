package library

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"tokcast/catalog"
)

type document struct {
	Models storedModels `json:"models"`
}

type storedModels []*catalog.Model

// MarshalJSON leaves out the downloads that a config.json borrows from the catalog.
func (s storedModels) MarshalJSON() ([]byte, error) {
	models := slices.Clone([]*catalog.Model(s))
	for i, m := range models {
		if m.Source.Quant == "" {
			models[i] = new(*m)
			models[i].SetDownloads(nil)
		}
	}
	return json.Marshal(append([]*catalog.Model{}, models...))
}

// UnmarshalJSON reads format 1 too, which kept only the sizes of a repository's files.
func (s *storedModels) UnmarshalJSON(data []byte) error {
	var stored []struct {
		*catalog.Model
		Files      map[string]catalog.Bytes `json:"files"`
		OtherFiles map[string]catalog.Bytes `json:"other_files"`
		Tags       map[string]string        `json:"ollama_tags"`
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&stored); err != nil {
		return err
	}
	*s = nil
	for _, m := range stored {
		for _, quant := range slices.Sorted(maps.Keys(m.Files)) {
			if m.Model == nil || m.Source == nil {
				break
			}
			d := catalog.Download{Quant: quant, Repo: m.GGUFRepo, Size: m.Files[quant]}
			if quant == m.Source.Quant {
				d.File = m.Source.File
			}
			m.Downloads = append(m.Downloads, d)
		}
		*s = append(*s, m.Model)
	}
	return nil
}
