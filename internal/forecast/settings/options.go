package settings

import (
	"math"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

// options checks every choice, and reads the settings that are the estimator's options.
func (s Settings) options() (estimator.Options, error) {
	var r reader
	o := estimator.Options{Parallel: 1, Tune: true}
	for _, f := range s.Fields() {
		t := typed{&r, f.Key, *f.Value}
		if f.Choices != nil {
			t.text, r.err = f.Choice()
		}
		if f.read != nil && t.text != "" {
			f.read(t, &o)
		}
		if r.err != nil {
			return o, r.err
		}
	}
	return o, nil
}

// typed is a setting's text, which is not empty. A choice is spelled as in the table.
type typed struct {
	r         *reader
	key, text string
}

func (t typed) integer(m measure, least, most int) int {
	return t.r.integer(t.key, t.text, m, least, most)
}

func (t typed) layers() int {
	if strings.EqualFold(t.text, "all") {
		return estimator.AllLayers
	}
	layers := count
	layers.example = "20 or all"
	if n, unit, ok := Quantity(t.text); ok && unit == "" && (n < 0 || n > math.MaxInt32) {
		t.r.fail(t.key, t.text, "is out of range; give a number of layers from 0, or all")
	}
	return min(t.integer(layers, 0, math.MaxInt32), estimator.AllLayers)
}

func (t typed) fileSize() catalog.Bytes {
	const least, most = 1e6, 1e14
	if n, unit, ok := Quantity(t.text); ok && unit == "" && n > 0 && n < least {
		t.r.fail(t.key, t.text, "needs a unit; write it like "+download.example)
	}
	return catalog.Bytes(t.r.number(t.key, t.text, download, least, most))
}

// typedSplit gives the options' split, which starts with everything on the GPU.
func typedSplit(o *estimator.Options) *estimator.Split {
	if o.Split == nil {
		o.Split = &estimator.Split{GPULayers: estimator.AllLayers}
	}
	return o.Split
}
