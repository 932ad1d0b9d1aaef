package library

import (
	"encoding/json"

	"tokcast/catalog"
	"tokcast/internal/model/modelfile"
)

type document struct {
	Models storedModels `json:"models"`
}

// storedModels is written as a list of modelfile.Stored.
type storedModels []*catalog.Model

func (s storedModels) MarshalJSON() ([]byte, error) {
	stored := make([]*modelfile.Stored, len(s))
	for i, m := range s {
		stored[i] = (*modelfile.Stored)(m)
	}
	return json.Marshal(stored)
}

func (s *storedModels) UnmarshalJSON(data []byte) error {
	var stored []*modelfile.Stored
	err := json.Unmarshal(data, &stored)
	*s = make(storedModels, len(stored))
	for i, m := range stored {
		(*s)[i] = (*catalog.Model)(m)
	}
	return err
}
