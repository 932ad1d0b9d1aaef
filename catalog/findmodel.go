package catalog

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"tokcast/internal/base/names"
)

// FindModel finds a model by its Hugging Face id, a repository of its files, an Ollama
// tag or its name. Where none or several match, the error lists the candidates.
func FindModel(name string) (*Model, error) {
	if model, _ := FindTag(name); model != nil {
		return model, nil
	}
	if model := inRepo(name); model != nil {
		return model, nil
	}
	model, err := Current().index().Find(name)
	if err == nil && namesAnother(name, model) {
		model, err = nil, &names.Error{Kind: "model", Name: name, Candidates: []string{model.Name}}
	}
	if err == nil {
		return model, nil
	}
	// Any publisher's copy, or its address, ends in the model's own name.
	if copies, whole := Current().index().Matches(path.Base(name)); whole && len(copies) == 1 {
		return copies[0], nil
	}
	return nil, err
}

// FindTag gives the model and the file that a tag of Ollama's library stands for, or nils.
func FindTag(name string) (*Model, *Download) {
	name = strings.TrimSpace(name)
	if !strings.Contains(name, ":") {
		return nil, nil
	}
	for _, prefix := range []string{"https://", "ollama.com/", "registry.ollama.ai/", "library/"} {
		name = strings.TrimPrefix(name, prefix)
	}
	same := func(tag string) bool { return strings.EqualFold(tag, name) }
	for _, m := range Models() {
		for i := range m.Downloads {
			if d := &m.Downloads[i]; same(d.Tag) || slices.ContainsFunc(d.Aliases, same) {
				return m, d
			}
		}
	}
	return nil, nil
}

// FindFile is FindModel with the files that the name stands for preferred: a tag's,
// or a repository's. Quant is the quantization that it stands for, if only one.
func FindFile(name string) (model *Model, quant string, err error) {
	if model, tagged := FindTag(name); model != nil {
		return model.Preferring(func(d Download) bool { return d.Tag == tagged.Tag }), tagged.Quant, nil
	}
	model = inRepo(name)
	if model == nil || strings.EqualFold(model.ID, bareRepo(name)) {
		model, err = FindModel(name)
		return model, "", err
	}
	model = model.Preferring(func(d Download) bool { return d.isIn(bareRepo(name)) })
	if first := &model.Downloads[0]; first.Format() != GGUF {
		quant = first.Quant
	}
	return model, quant, nil
}

func bareRepo(name string) string {
	name = strings.TrimSpace(name)
	for _, prefix := range []string{"https://", "huggingface.co/", "hf.co/"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

func inRepo(name string) *Model {
	if !strings.Contains(name, "/") {
		return nil
	}
	name = bareRepo(name)
	for _, m := range Models() {
		if slices.ContainsFunc(m.Downloads, func(d Download) bool { return d.isIn(name) }) {
			return m
		}
	}
	return nil
}

var (
	// People leave out the tuning, the date stamp and the active size.
	optionalWord = regexp.MustCompile(`^(instruct|it|chat|a[\d.]+b|\d{4}|\d+e|v0\.\d)$`)
	versionWord  = regexp.MustCompile(`^[\d.]+$`)
	sizeWord     = regexp.MustCompile(`^e?[\d.]+b$`)
)

// namesAnother reports whether a part of a model's name leaves out more than its
// beginning and its size: GLM-4.5 is not GLM-4.5 Air. It may leave out the version only where the
// catalog has other versions too, since Ministral 8B is an older model than Ministral 3 8B.
func namesAnother(name string, model *Model) bool {
	if _, whole := Current().index().Matches(name); whole {
		return false
	}
	typed, own, begun := names.Words(name), names.Words(model.Name), false
	for i, word := range own {
		if slices.Contains(typed, word) {
			begun = true
		} else if begun && !optionalWord.MatchString(word) && !sizeWord.MatchString(word) && (i != 1 || !hasOtherVersion(own[0], word)) {
			return true
		}
	}
	return false
}

func hasOtherVersion(line, version string) bool {
	return versionWord.MatchString(version) && slices.ContainsFunc(Models(), func(m *Model) bool {
		words := names.Words(m.Name)
		return len(words) > 1 && words[0] == line && words[1] != version && versionWord.MatchString(words[1])
	})
}

func indexModels(models []*Model) *names.Index[*Model] {
	index := names.New[*Model]("model", names.Rules{
		Noise:    []string{"gguf", "hf", "meta", "google", "openai", "microsoft", "nvidia", "ibm", "alibaba"},
		Optional: optionalWord.MatchString,
	})
	for _, m := range models {
		index.Add(m, m.Name, path.Base(m.ID), strings.TrimSuffix(m.Ollama, "-q4_K_M"))
		index.AddExact(m, m.ID, m.GGUFRepo, m.Ollama)
	}
	return index
}
