package hfconfig

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// perLayer is a figure given once for all layers, or as a list with one for each.
type perLayer []int

func (p *perLayer) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, (*[]int)(p))
	}
	if string(text) == "null" {
		return nil
	}
	*p = perLayer{0}
	return json.Unmarshal(text, &(*p)[0])
}

func (p perLayer) at(layer int) int {
	if len(p) == 0 {
		return 0
	}
	return p[min(layer, len(p)-1)]
}

// windowPattern says which layers slide, and repeats. It is written as letters
// for local and global ("LLLG"), as a list of flags, or as its own length.
type windowPattern struct {
	slides []bool
	// fullEvery is the length of a pattern that ends with its one full layer.
	fullEvery int
}

func (p *windowPattern) UnmarshalJSON(text []byte) error {
	var letters string
	var flags []json.RawMessage
	switch {
	case json.Unmarshal(text, &flags) == nil:
		for _, flag := range flags {
			p.slides = append(p.slides, !isNothing(flag))
		}
	case json.Unmarshal(text, &letters) == nil:
		for _, letter := range strings.ToUpper(strings.Join(strings.Fields(letters), "")) {
			if !strings.ContainsRune("LSGF", letter) {
				return fmt.Errorf("sliding_window_pattern has the letter %q, where L is a sliding layer and G a full one", letter)
			}
			p.slides = append(p.slides, letter == 'L' || letter == 'S')
		}
	default:
		return json.Unmarshal(text, &p.fullEvery)
	}
	return nil
}

func (p windowPattern) slidesAt(layer int) bool {
	if len(p.slides) > 0 {
		return p.slides[layer%len(p.slides)]
	}
	return p.fullEvery > 0 && (layer+1)%p.fullEvery != 0
}

// indexPattern is written as indexer_types is, or with a letter for each layer: F for full, S for shared.
type indexPattern []string

func (p *indexPattern) UnmarshalJSON(text []byte) error {
	var letters string
	if json.Unmarshal(text, &letters) != nil {
		return json.Unmarshal(text, (*[]string)(p))
	}
	*p = strings.Fields(strings.NewReplacer("F", "full ", "S", "shared ").Replace(letters))
	return nil
}

// layerList is a list of positions, which may be written in one text: "3,4,5".
type layerList []int

func (l *layerList) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		text = slices.Concat([]byte("["), text[1:len(text)-1], []byte("]"))
	}
	return json.Unmarshal(text, (*[]int)(l))
}
