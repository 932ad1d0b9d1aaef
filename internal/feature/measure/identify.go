package measure

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/runtime"
)

// Name says which model a run was of, and in what quantization where the runtime did not tell.
func (b *Book) Name(id int, model, quant string) (Entry, error) {
	x, err := b.named(model, quant)
	if err != nil {
		return Entry{}, err
	}
	if err := b.update(func(c *contents) error {
		i, err := c.find(id)
		if err != nil {
			return err
		}
		r := &c.Runs[i]
		if !agrees(x.Model, &r.Model) {
			return fmt.Errorf("run %d was of a model with %.2f billion weights, which %s is not", id, float64(r.Model.Params)/1e9, x.Model.Name)
		}
		r.Subject = b.subject(model, &r.Model, quant)
		return nil
	}); err != nil {
		return Entry{}, err
	}
	return b.Entry(id)
}

// named finds a model as any forecast does: in the catalog, among the added ones, or in a file.
func (b *Book) named(name, quant string) (*estimator.Estimate, error) {
	s := settings.Settings{Machine: "typical", Quant: quant}
	if strings.HasPrefix(strings.ToUpper(quant), "MLX") {
		s.GPU = "M4 Max 40-core" // any chip that has MLX
	}
	x, _, err := s.Estimate(b.home, name)
	return x, err
}

// identify tries the user's word, the file, the names and at last the count of
// weights. It gives nil where nothing tells.
func (b *Book) identify(r *Run, told Told) *Subject {
	m := &r.Model
	if s := b.subject(told.Model, m, told.Settings.Quant); s != nil {
		return s
	}
	// Another computer's path means nothing here.
	if r.Elsewhere == "" && m.Path != "" {
		if s := fromFile(r); s != nil {
			return s
		}
	}
	names := []string{bareName(m.Path)}
	// llama-bench's "llama 8B" names an architecture, and no model.
	if !r.Program.Bench {
		names = append(names, m.Name, bareName(m.Name))
	}
	for _, name := range names {
		if s := b.subject(name, m, told.Settings.Quant); s != nil {
			return s
		}
	}
	if twin := byWeights(m); twin != nil {
		if s := b.subject(twin.ID, m, told.Settings.Quant); s != nil {
			s.Assumed = strings.TrimSpace("The model is taken to be " + twin.Name + ", or one of the same shape, from its count of weights. " + s.Assumed)
			return s
		}
	}
	return nil
}

func newSubject(model *catalog.Model, quant string) *Subject {
	if catalog.ModelWithID(model.ID) == model && !model.Traits.New { // an update can be undone
		return &Subject{Model: model, Listed: model.ID, Quant: quant}
	}
	return &Subject{Model: model, Copy: (*modelfile.Stored)(model), Quant: quant}
}

func fromFile(r *Run) *Subject {
	open := modelfile.Open
	if r.Program.Runtime.Facts().Tagged {
		open = func(blob string) (*catalog.Model, error) { return modelfile.OpenGGUF(r.Model.Name, blob) }
	}
	model, err := open(r.Model.Path)
	if err != nil || model.Source.Quant == "" || !agrees(model, &r.Model) {
		return nil
	}
	return newSubject(model, model.Source.Quant)
}

var quantInName = regexp.MustCompile(`(?i)[-_.:@]((?:UD-)?[IT]?Q\d_[A-Z0-9_]+|B?F16|F8_E4M3|(?:MX|NV)FP4)\b`)

// bareName is a file's or a tag's name without its folder, quantization and ending.
func bareName(name string) string {
	if name == "" {
		return ""
	}
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	if at := quantInName.FindStringIndex(name); at != nil {
		name = name[:at[0]]
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ".gguf"), ":latest"), "-GGUF")
}

// subject is the model of that name, unless the runtime's figures rule it out.
func (b *Book) subject(name string, m *runtime.Model, typedQuant string) *Subject {
	quant := cmp.Or(typedQuant, quantOf(m))
	x, err := b.named(name, quant)
	if err != nil || !agrees(x.Model, m) {
		return nil
	}
	s := newSubject(x.Model, x.Quant.Name)
	if x.Model.Source.Holds(x.Quant) {
		return s
	}
	// Ollama's size includes any vision projector, which generation does not read.
	params, _ := x.Model.Params()
	if bits := 8 * float64(m.Size) / float64(params); bits > 1 && bits < 33 && !x.Model.Vision {
		s.FileSize = m.Size
	}
	if quant == "" && !quantInName.MatchString(name) {
		s.Quant = nearestQuant(x.Model, s.FileSize)
		s.Assumed = "The runtime does not tell the quantization, so " + s.Quant + " is assumed."
	}
	return s
}

// quantOf is the catalog's name for what the runtime tells, or empty. A file's
// name comes first, since only it tells a publisher's own mix.
func quantOf(m *runtime.Model) string {
	if m.MLX {
		if q, err := catalog.FindQuant("MLX-" + m.Quant); err == nil {
			return q.Name
		}
	}
	told := m.Quant
	if found := quantInName.FindStringSubmatch(path.Base(m.Path) + " " + m.Name); found != nil {
		told = found[1]
	}
	if q, err := catalog.NearestQuant(told); err == nil {
		return q.Name
	}
	return ""
}

// nearestQuant goes by the file's size, and without one is the usual download.
func nearestQuant(model *catalog.Model, size catalog.Bytes) string {
	if e, err := estimator.New(catalog.Typical(), estimator.Workloads()[0], estimator.Options{FileSize: size}); err == nil && size > 0 {
		if x, err := e.Estimate(model, nil); err == nil {
			return x.Quant.Name
		}
	}
	return "Q4_K_M"
}

// agrees allows for a vision tower, or a copy of a tied table, in the runtime's count.
func agrees(model *catalog.Model, m *runtime.Model) bool {
	params, _ := model.Params()
	ratio := float64(m.Params) / float64(params)
	return m.Params == 0 || (ratio > 0.9 && ratio < 1.4)
}

// byWeights finds a model with that count of weights, provided that all which have
// it are of one shape. It prefers an original, in many quantizations, to its offspring.
func byWeights(m *runtime.Model) *catalog.Model {
	// A table prints two decimals.
	slack := 6e6
	if m.Params < 1e9 {
		slack = 0.2e6
	}
	var twins []*catalog.Model
	for _, model := range catalog.Models() {
		if params, _ := model.Params(); math.Abs(float64(params-m.Params)) < slack {
			twins = append(twins, model)
		}
	}
	if len(twins) == 0 || slices.ContainsFunc(twins, func(t *catalog.Model) bool { return t.Hidden != twins[0].Hidden || t.Depth() != twins[0].Depth() }) {
		return nil
	}
	return slices.MaxFunc(twins, func(a, b *catalog.Model) int {
		return cmp.Or(cmp.Compare(len(b.BaseModel), len(a.BaseModel)), cmp.Compare(len(a.Tags()), len(b.Tags())), cmp.Compare(b.Released, a.Released))
	})
}
