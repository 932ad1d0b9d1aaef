package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"sync"

	"tokcast/internal/base/names"
)

// Quant is a quantization: a way to make a model smaller, such as Q4_K_M.
type Quant struct {
	Name string
	// Kind is the stock quantization nearest to a publisher's own mix, and
	// otherwise the name itself.
	Kind   string
	Format Format
	alsoIn Format
	offer  string
}

// Staple reports whether publishers make this quantization of nearly every model.
func (q *Quant) Staple() bool { return q.offer == "staple" || q.offer == "usual" }

var allQuants = sync.OnceValue(func() []*Quant {
	return readTable("quants.csv", func(r row) *Quant {
		return &Quant{
			Name: r.Text("name"), Kind: cmp.Or(r.Text("kind"), r.Text("name")),
			Format: Format(r.Text("format")), alsoIn: Format(r.Text("also_in")), offer: r.Text("offer"),
		}
	})
})

var quantsByName = sync.OnceValue(func() map[string]*Quant {
	byName := map[string]*Quant{}
	for _, q := range allQuants() {
		byName[q.Name] = q
	}
	return byName
})

// Quants lists the quantizations of the model that exist or that stock tools can
// make. A model that was read from a GGUF file has only those that exist.
func (m *Model) Quants() []*Quant {
	if m.Source != nil && m.Source.Quant != "" {
		return m.ownQuants()
	}
	var offered []*Quant
	listed := make(map[string]bool, 64)
	for i := range m.Downloads {
		listed[m.Downloads[i].Quant] = true
	}
	for _, q := range allQuants() {
		published := listed[q.Name]
		switch {
		case m.ExpertEncoding != "":
			// Other labels change a tenth of the file at most, and only confuse.
			if q.Name == m.ExpertEncoding || (q.Format != GGUF && (q.offer == "usual" || (published && q.Kind == m.ExpertEncoding))) {
				offered = append(offered, q)
			}
		case published || q.offer != "known":
			offered = append(offered, q)
		}
	}
	return offered
}

// quantAliases are other spellings that llama.cpp, Ollama and MLX use.
var quantAliases = map[string][]string{
	"Q3_K_M": {"Q3_K"}, "Q4_K_M": {"Q4_K"}, "Q5_K_M": {"Q5_K"}, "Q8_0": {"Q8"}, "Q6_K": {"Q6"},
	"F16": {"FP16"}, "MXFP4": {"MXFP4_MOE"},
	"MLX-3BIT": {"3bit"}, "MLX-4BIT": {"4bit"}, "MLX-5BIT": {"5bit"}, "MLX-6BIT": {"6bit"}, "MLX-8BIT": {"8bit"},
}

var quantIndex = sync.OnceValue(func() *names.Index[*Quant] {
	index := names.New[*Quant]("quantization", names.Rules{Strict: true})
	for _, q := range allQuants() {
		index.Add(q, q.Name)
		index.AddExact(q, quantAliases[q.Name]...)
	}
	return index
})

// FindQuant finds a quantization by name, whatever its case and separators.
func FindQuant(name string) (*Quant, error) { return quantIndex().Find(name) }

// NearestQuant reads an unlisted name, such as "UD-Q5_K_XXL" or "AWQ-4bit", as
// the stock kind with as many bits.
func NearestQuant(name string) (*Quant, error) {
	if q, err := FindQuant(name); err == nil {
		return q, nil
	}
	kinds := map[string]string{
		"1": "IQ1_M", "2": "Q2_K", "3": "Q3_K_M", "4": "Q4_K_M", "5": "Q5_K_M",
		"6": "Q6_K", "8": "Q8_0", "16": "F16", "32": "F16",
	}
	kind, ok := kinds[regexp.MustCompile(`\d+`).FindString(name)]
	if !ok {
		return nil, fmt.Errorf("quantization %q does not say its bits", name)
	}
	return FindQuant(kind)
}
