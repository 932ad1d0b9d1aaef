// Package mix says which encoding a quantization gives each tensor of a model.
package mix

import (
	"cmp"
	_ "embed" // the recipes
	"slices"
	"strings"
	"sync"

	"tokcast/catalog"
	"tokcast/internal/base/csvrows"
	"tokcast/internal/base/ggml"
)

// Recipe is a quantization with its rules.
type Recipe struct {
	quant *catalog.Quant
	*mix
}

// For finds a quantization's recipe. One that only a file names has that of its kind.
func For(quant *catalog.Quant) Recipe {
	return Recipe{quant, cmp.Or(mixes()[quant.Name], mixes()[quant.Kind])}
}

// Encoding says how the quantization stores the tensor at a site.
func (r Recipe) Encoding(site *Site) *ggml.Encoding {
	if site.source.Holds(r.quant) {
		return site.stored
	}
	if site.fixed != nil {
		return site.fixed
	}
	encoding := r.base
	for _, rule := range r.rules[site.role] {
		if site.facts&rule.needs == rule.needs {
			encoding = rule.encoding
		}
	}
	if site.role == roleOutput && !encoding.Fills(site.Width) {
		encoding = ggml.Named("Q8_0")
	}
	return encoding.ForWidth(site.Width)
}

// Size is what the tensor at a site takes.
func (r Recipe) Size(site *Site) catalog.Bytes {
	return catalog.Bytes(r.Encoding(site).Bytes(site.Params()))
}

type mix struct {
	base  *ggml.Encoding
	rules [roleCount][]rule
}

//go:embed recipes.csv
var recipesText string

var mixes = sync.OnceValue(func() map[string]*mix {
	byName := map[string]*mix{}
	for _, r := range csvrows.Read(strings.NewReader(recipesText)) {
		m := mix{base: ggml.Named(r.Text("base"))}
		if m.base == nil {
			quant, _ := catalog.FindQuant(r.Text("name")) // a test sees to it
			m = *byName[quant.Kind]
		}
		m.addRules(r.Text("rules"))
		byName[r.Text("name")] = &m
	}
	return byName
})

// conditionsByRole holds, for each role, the conditions that any recipe asks about.
var conditionsByRole = sync.OnceValue(func() (asked [roleCount]condition) {
	for _, m := range mixes() {
		for role, rules := range m.rules {
			for _, r := range rules {
				asked[role] |= r.needs
			}
		}
	}
	return asked
})

type rule struct {
	needs    condition
	encoding *ggml.Encoding
}

func (m *mix) addRules(text string) {
	for word := range strings.FieldsSeq(text) {
		target, name, _ := strings.Cut(word, "=")
		parts := strings.Split(target, "@")
		r := rule{when(parts[0] == "experts", isRouted) | when(parts[0] == "shared", isShared), ggml.Named(name)}
		known := r.encoding != nil && roleNames[parts[0]] != nil
		for _, part := range parts[1:] {
			r.needs |= conditionNames[part]
			known = known && conditionNames[part] != 0
		}
		if !known {
			panic("mix: bad rule " + word)
		}
		for _, role := range roleNames[parts[0]] {
			m.rules[role] = append(slices.Clip(m.rules[role]), r)
		}
	}
}
