package hfconfig

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// wrapper is the top of a config.json, which in a model that also sees or
// hears holds the text model's config.
type wrapper struct {
	ModelType string           `json:"model_type"`
	Name      string           `json:"_name_or_path"`
	Text      *json.RawMessage `json:"text_config"`
	Vision    *json.RawMessage `json:"vision_config"`
}

// pythonNumber matches the numbers that Python writes and Go's int refuses, such
// as the Infinity in Mamba's time_step_limit. It matches strings to pass over them.
var pythonNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?Infinity|NaN|\.0+\b`)
})

func asJSON(match []byte) []byte {
	switch match[0] {
	case '"':
		return match
	case '.':
		return nil
	}
	return []byte("null")
}

// decode lays text_config over the keys around it.
func (c *config) decode(text []byte) (outer wrapper, err error) {
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return outer, err
	}
	text = pythonNumber().ReplaceAllFunc(text, asJSON)
	err = cmp.Or(json.Unmarshal(text, &outer), json.Unmarshal(text, c))
	if tied := c.Tied; err == nil && outer.Text != nil {
		c.Tied = nil
		err = json.Unmarshal(*outer.Text, c)
		c.Tied = cmp.Or(c.Tied, tied)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		err = fmt.Errorf("%s cannot be this %.40s", cmp.Or(key, "its text"), wrong.Value)
	}
	return outer, cmp.Or(err, c.checkLists())
}

// checkLists limits the lists that are searched once for each layer.
func (c *config) checkLists() error {
	longest := max(len(c.SlidingLayers), len(c.Kimi.FullLayers), len(c.DenseLayers), len(c.CacheSources), len(c.IndexSources),
		len(c.EngramLayers), len(c.EngramRows), len(c.ExpertLayers)/len("2047,"))
	if longest > maxLayers {
		return fmt.Errorf("a list of layers has %d entries; the limit is %d", longest, maxLayers)
	}
	return nil
}

func (b *builder) findArchitecture(outerType string) error {
	for _, name := range []string{b.ModelType, outerType} {
		var known bool
		b.architecture, known = architectures[strings.TrimSuffix(name, "_text")]
		if known {
			return nil
		}
	}
	if b.ModelType == "" {
		return errors.New("not a model's config.json: it has no model_type")
	}
	return fmt.Errorf("the architecture %.60q is unknown; a GGUF file of the model can still be approximated", b.ModelType)
}

// fillDefaults adds what Gemma 3's published configs leave to the defaults of
// Gemma3TextConfig in Transformers.
func (c *config) fillDefaults() {
	if strings.TrimSuffix(c.ModelType, "_text") != "gemma3" {
		return
	}
	c.Vocab, c.MaxPositions, c.Window = cmp.Or(c.Vocab, 262208), cmp.Or(c.MaxPositions, 131072), cmp.Or(c.Window, 4096)
	c.Heads, c.KVHeads, c.HeadDim = cmp.Or(c.Heads, 8), cmp.Or(c.KVHeads, 4), cmp.Or(c.HeadDim, 256)
}
