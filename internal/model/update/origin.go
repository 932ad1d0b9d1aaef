package update

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/base/names"
	"tokcast/internal/base/text"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/model/purpose"
)

// directory finds models by the names of their repositories.
type directory struct {
	byKey, byRepo map[string]*catalog.Model
}

func newDirectory(models []*catalog.Model) *directory {
	d := &directory{map[string]*catalog.Model{}, map[string]*catalog.Model{}}
	for _, m := range models {
		d.add(m)
	}
	return d
}

func (d *directory) add(m *catalog.Model) {
	for _, key := range modelfile.Keys(m.ID) {
		d.byKey[key] = m
	}
	for i := range m.Downloads {
		if file := &m.Downloads[i]; file.Repo != "" && file.Format() == catalog.GGUF {
			d.byRepo[file.Repo] = m
		}
	}
}

func (d *directory) named(repo string) *catalog.Model { return d.byKey[modelfile.Keys(repo)[0]] }

// bases lists the models that a repository's tags name in a relation, or in any where that is empty.
// The Hub writes base_model:OWNER/NAME and base_model:RELATION:OWNER/NAME (its docs, "Model Cards").
func bases(r hub.Repo, relation string) (ids []string) {
	for _, tag := range r.Tags {
		if parts := strings.Split(tag, ":"); parts[0] == "base_model" && hub.IsRepo(parts[len(parts)-1]) && (relation == "" || parts[1] == relation) {
			ids = append(ids, parts[len(parts)-1])
		}
	}
	return ids
}

var ggufSuffix = regexp.MustCompile(`(?i)[-_.]gguf$`)

// realModel gives the id of the trusted maker's model whose files a repository holds, or else says why there is none.
func realModel(r hub.Repo) (id, why string) {
	key, named := modelfile.Keys(r.ID)[0], bases(r, "")
	for _, base := range named {
		if catalog.MakerOf(base) != "" && slices.Contains(modelfile.Keys(base), key) {
			return ggufSuffix.ReplaceAllString(base, ""), ""
		}
	}
	own := ggufSuffix.ReplaceAllString(r.ID, "")
	switch prefixed := strings.Replace(path.Base(own), "_", "/", 1); {
	case catalog.MakerOf(own) != "" && hub.IsRepo(own):
		return own, ""
	case catalog.MakerOf(prefixed) != "" && hub.IsRepo(prefixed) && len(named) == 0:
		return prefixed, ""
	case len(named) == 0:
		return "", "it does not say whose model it holds"
	}
	return "", "it is a fine-tune, a variant, or the model of a maker that is not on Tokcast's list"
}

// textTasks are the Hub's pipeline tags under which chat models are filed.
var textTasks = []string{"", "text-generation", "image-text-to-text", "audio-text-to-text", "video-text-to-text", "any-to-any"}

// unwanted says why a repository's names and tags rule it out, or is empty.
func unwanted(r hub.Repo) string {
	words := names.Words(path.Base(r.ID))
	has := func(list []string, wanted ...string) bool {
		return slices.ContainsFunc(wanted, func(one string) bool { return slices.Contains(list, one) })
	}
	switch other := purpose.OfName(r.ID); {
	case len(bases(r, "merge")) > 0 || has(r.Tags, "merge", "mergekit"):
		return "it is a merge"
	case len(bases(r, "adapter")) > 0:
		return purpose.Adapter.Error()
	case !slices.Contains(textTasks, r.Task):
		return fmt.Sprintf("it writes no text for chat: its task is %.40q", r.Task)
	case other != "":
		return other.Error()
	case modelfile.MayBeDrafter(r.ID) && !has(words, "mtp"), has(words, "draft", "drafter"):
		return purpose.Drafter.Error()
	case modelfile.IsGuard(r.ID):
		return "it only judges whether text is safe"
	case has(words, "base", "pt"):
		return notForChat
	}
	return ""
}

const notForChat = "it is a base model, not tuned for chat"

// fineTuned says why a maker's model is only a fine-tune, or is empty. Every chat model is one of its own maker's base.
func (d *directory) fineTuned(r hub.Repo, id string) string {
	for _, base := range bases(r, "finetune") {
		itself := modelfile.Keys(base)[0] == modelfile.Keys(id)[0]
		if !itself && (!strings.EqualFold(catalog.Owner(base), catalog.Owner(id)) || d.named(base) != nil) {
			return "it is a fine-tune of " + base
		}
	}
	return ""
}

// entry makes the catalog's entry of a model from its header, whose guesses at its kin give way to the Hub's word.
func entry(id string, released time.Time, header *catalog.Model, tags []string) Model {
	m := catalog.Model{
		ID: id, Name: title(id), Family: familyOf(id), Released: released.Format("2006-01"),
		MaxContext: header.MaxContext, Vision: header.Vision, VisionParams: header.VisionParams, Reasoning: header.Reasoning,
		Shape: header.Shape, Architecture: header.Architecture,
	}
	for _, tag := range tags {
		if license, found := strings.CutPrefix(tag, "license:"); found && license != "other" {
			m.License = text.Printable(fmt.Sprintf("%.60s", license))
		}
	}
	if slices.Contains(names.Words(m.Name), "coder") {
		m.Specialty = "code"
	}
	return Model{m, header.Source.OffersTools}
}

var sizeWord = regexp.MustCompile(`^[ae]?[\d.]+[bm]$`)

// title writes an id as the catalog writes names: gemma-9-4b-it is Gemma 9 4B.
func title(id string) string {
	words := strings.FieldsFunc(path.Base(id), func(r rune) bool { return r == '-' || r == '_' })
	if last := len(words) - 1; last > 0 && words[last] == "it" {
		words = words[:last]
	}
	for i, word := range words {
		if words[i] = strings.ToUpper(word[:1]) + word[1:]; sizeWord.MatchString(word) {
			words[i] = strings.ToUpper(word)
		}
	}
	return cmp.Or(strings.Join(words, " "), id)
}

// familyOf is that of the maker's models whose names begin alike, or else the maker's name.
func familyOf(id string) string {
	first := func(id string) string { return append(names.Words(path.Base(id)), "")[0] }
	for _, m := range catalog.BuiltIn().Models {
		if catalog.MakerOf(m.ID) == catalog.MakerOf(id) && first(m.ID) == first(id) {
			return m.Family
		}
	}
	return catalog.MakerOf(id)
}
