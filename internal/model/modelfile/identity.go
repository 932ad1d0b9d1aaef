package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/names"
)

// knownNames are the names that a model goes by: the one that the caller gave, its
// file's, the one in its metadata, and that of the model that it says it came from.
type knownNames struct{ name, file, stated, base string }

// packaging holds the words of a name that do not tell one model from another.
var packaging = strings.Fields("gguf ggml hf latest model mmproj instruct it chat imatrix imat qat ud mlx awq gptq " +
	"meta google openai microsoft nvidia ibm mistralai unsloth")

func withoutQuant(name string) string {
	return strings.Trim(quantWord().ReplaceAllString(name, ""), "-_.: ")
}

// key is equal for two names of one model.
func key(name string) string {
	words := names.Words(withoutQuant(path.Base(plain(name))))
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(packaging, word) }), "")
}

func (c knownNames) title() string {
	for _, name := range []string{c.name, c.file, c.stated} {
		if key(name) != "" && !strings.HasPrefix(name, "sha256") {
			return strings.TrimSuffix(withoutQuant(path.Base(plain(name))), "-GGUF")
		}
	}
	return cmp.Or(plain(c.name), plain(c.file), "Unnamed model")
}

func (c knownNames) id() string { return cmp.Or(plain(c.name), c.title()) }

// twins lists the catalog's models of the same shape. A fine-tune may add tokens,
// and a file may store a tied table twice, so the tables count for little.
func twins(model *catalog.Model) (same []*catalog.Model) {
	near := func(a, b, share float64) bool { return math.Abs(a-b) <= share*b }
	inLayers := func(m *catalog.Model) float64 {
		total, _ := (&catalog.Shape{Order: m.Order, Layers: m.Layers}).Params()
		return float64(total)
	}
	for _, m := range catalog.Models() {
		if m.Hidden == model.Hidden && m.Depth() == model.Depth() &&
			near(float64(model.Vocab), float64(m.Vocab), 0.01) && near(inLayers(model), inLayers(m), 0.02) {
			same = append(same, m)
		}
	}
	return same
}

// named finds the model that has the name, or else the one with the longest
// name that is a part of it.
func named(models []*catalog.Model, name string) (found *catalog.Model, exactly bool) {
	wanted, longest := key(name), 0
	for _, m := range models {
		// Publishers put the maker before the name, as in "Qwen_Qwen3-8B".
		for _, known := range []string{m.Name, m.ID, strings.Replace(m.ID, "/", "_", 1), m.Ollama} {
			switch k := key(known); {
			case k != "" && k == wanted:
				return m, true
			case len(k) > longest && strings.Contains(wanted, k):
				found, longest = m, len(k)
			}
		}
	}
	return found, false
}

// isGuard finds models that write token by token, but only a verdict.
var isGuard = pattern(`(?i)(^|[^a-z]|safe|llama)guard(ian)?([^a-z]|$)|shieldgemma`)

// identify ties a model to one of the same shape in the catalog: as a copy if
// its names say so, and otherwise as a fine-tune. The metadata is asked last,
// since a fine-tune often keeps its base's.
func (c knownNames) identify(model *catalog.Model) {
	defer rate(model)
	if isGuard().MatchString(c.name + " " + c.file) {
		assume(model, "By its name it only judges whether text is safe, so it has no rating for chat.")
		return
	}
	candidates := twins(model)
	if len(candidates) == 0 {
		return
	}
	for _, name := range []string{c.name, c.file, c.stated} {
		if twin, exactly := named(candidates, name); exactly {
			copyOf(model, twin)
			return
		} else if twin != nil {
			fineTuneOf(model, twin)
			return
		}
	}
	base, _ := named(candidates, c.base)
	if base == nil {
		// With nothing to go by, promise the least.
		base = slices.MinFunc(candidates, func(a, b *catalog.Model) int {
			misfit := func(m *catalog.Model) int {
				return min(max(m.MaxContext-model.MaxContext, model.MaxContext-m.MaxContext), 1)
			}
			return cmp.Or(misfit(a)-misfit(b), len(a.BaseModel)-len(b.BaseModel), cmp.Compare(a.Quality.General, b.Quality.General))
		})
	}
	fineTuneOf(model, base)
}

func copyOf(model, twin *catalog.Model) {
	model.ID, model.Name, model.Family, model.Released, model.License = twin.ID, twin.Name, twin.Family, twin.Released, twin.License
	model.BaseModel, model.Specialty, model.Reasoning = twin.BaseModel, twin.Specialty, twin.Reasoning
	model.Source.SameAs = twin.ID
	if model.Source.Quant == "" {
		model.Vision, model.VisionParams = twin.Vision, twin.VisionParams
	}
}

func fineTuneOf(model, base *catalog.Model) {
	model.BaseModel, model.Family, model.Specialty = base.ID, base.Family, base.Specialty
	model.Reasoning = model.Reasoning || base.Reasoning
	assume(model, fmt.Sprintf("It has the shape of %s under another name, so it is taken for a fine-tune and given that model's rating.", base.Name))
}

func assume(model *catalog.Model, sentence string) {
	model.Source.Assumptions = append(model.Source.Assumptions, sentence)
}

func rate(model *catalog.Model) {
	model.Family = cmp.Or(model.Family, "Other")
	if same := catalog.ModelWithID(model.Source.SameAs); same != nil {
		model.Quality, model.Traits, model.Architecture = same.Quality, same.Traits, cmp.Or(model.Architecture, same.Architecture)
		if model.Source.Quant == "" && !slices.ContainsFunc(model.Downloads, func(d catalog.Download) bool { return d.OnDisk() }) {
			model.SetDownloads(same.Downloads) // a config.json knows of no files, and today's catalog does
		}
	} else if base := catalog.ModelWithID(model.BaseModel); base != nil {
		model.Quality, model.Architecture = base.Quality, cmp.Or(model.Architecture, base.Architecture)
		model.Traits.Tools, model.Traits.Build, model.Traits.BuildMonth = base.Traits.Tools, base.Traits.Build, base.Traits.BuildMonth
		model.Quality.Inferred, model.Quality.Benchmarks = base.Quality.Known, nil
	}
}

// Restore readies a model of this package's that was kept as JSON: it checks it,
// and rates it by today's catalog.
func Restore(model *catalog.Model) error {
	if model == nil || model.Source == nil {
		return errors.New("it does not say where it came from")
	}
	rate(model)
	return model.Validate()
}

// Keys gives what all the names of a model, and of the repositories of its files, come down to. Publishers may put the maker before the name.
func Keys(id string) []string {
	name := drafterWord().ReplaceAllString(path.Base(id), "$2")
	return []string{key(name), key(path.Dir(id) + "_" + name)}
}

// IsGuard reports whether a name is that of a model that only judges whether text is safe.
func IsGuard(name string) bool { return isGuard().MatchString(name) }
