package hfconfig

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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

// file is a config.json.
type file struct {
	// top is its outermost object, and text the text model's keys, laid over those around them.
	top, text keys
}

// textKeys are where a model that also sees or hears keeps its text model, the outermost first.
var textKeys = []string{"thinker_config", "llm_config", "language_config", "text_config"}

func readFile(text []byte) (f file, err error) {
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return f, err
	}
	if err := unmarshal(pythonNumber().ReplaceAllFunc(text, asJSON), &f.top); err != nil {
		return f, err
	}
	f.text = keys{}
	maps.Copy(f.text, f.top)
	for _, key := range textKeys {
		var inner keys
		if f.text.has(key) && json.Unmarshal(f.text[key], &inner) != nil {
			return f, fmt.Errorf("%s is no object", key)
		}
		if string(inner["tie_word_embeddings"]) == "null" {
			delete(inner, "tie_word_embeddings")
		}
		maps.Copy(f.text, inner)
	}
	f.text.settleNames()
	return f, nil
}

// layout finds the text model's architecture, and its model_type without a "_text" ending.
func (f file) layout() (modelType string, a architecture, err error) {
	for _, k := range []keys{f.text, f.top} {
		modelType = strings.TrimSuffix(k.text("model_type"), "_text")
		if a, known := architectures[cmp.Or(sameLayout[modelType], modelType)]; known {
			return modelType, a, nil
		}
	}
	modelType = f.text.text("model_type")
	if usual := wrapped[modelType]; usual != "" {
		return usual, architectures[usual], nil
	}
	if modelType == "" {
		return "", a, errors.New("not a model's config.json: it has no model_type")
	}
	return "", a, fmt.Errorf("the architecture %.60q is unknown; a GGUF file of the model can still be approximated", modelType)
}

func (c *config) decode(k keys) error {
	text, err := json.Marshal(k)
	if err != nil {
		return err
	}
	return cmp.Or(unmarshal(text, c), c.checkLists())
}

// unmarshal names the key at fault, in place of Go's types.
func unmarshal[T any](text []byte, value *T) error {
	err := json.Unmarshal(text, value)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return fmt.Errorf("%s cannot be this %.40s", cmp.Or(key, "its text"), wrong.Value)
	}
	return err
}

// checkLists limits the lists that are searched once for each layer.
func (c *config) checkLists() error {
	longest := max(len(c.SlidingLayers), len(c.Kimi.FullLayers), len(c.DenseLayers), len(c.CacheSources), len(c.IndexSources),
		len(c.EngramLayers), len(c.EngramRows), len(c.ExpertLayers), len(c.FullLayers))
	if longest > maxLayers {
		return fmt.Errorf("a list of layers has %d entries; the limit is %d", longest, maxLayers)
	}
	return nil
}
