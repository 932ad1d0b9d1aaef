package installed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/runtime"
)

// Drafter is a side file that proposes tokens for its model to check.
type Drafter struct {
	// Method is "mtp", "eagle3", "dflash" or "dspark", or "draft" for a small model of its own.
	Method string        `json:"method"`
	Path   string        `json:"path"`
	Size   catalog.Bytes `json:"size"`
}

// side is a drafter that was found as a file of its own, under one name or several.
type side struct {
	*modelfile.Drafter
	group []*candidate
}

func (it *Item) addDrafter(method string, files []runtime.File) {
	d := Drafter{Method: method, Path: files[0].Path}
	for _, f := range files {
		d.Size += catalog.Bytes(f.Info.Size())
	}
	if !slices.Contains(it.Drafters, d) {
		it.Drafters = append(it.Drafters, d)
	}
}

func (it *Item) addListedDrafters(group []*candidate, cache *cache) {
	for _, c := range group {
		if len(c.drafters) == 0 {
			continue
		}
		_, err := cache.model(&candidate{Source: c.Source, weights: c.drafters})
		if drafter, ok := errors.AsType[*modelfile.Drafter](err); ok {
			it.addDrafter(drafter.Method, c.drafters)
		} else if err == nil {
			it.addDrafter("draft", c.drafters)
		}
	}
}

// attach gives a drafter to the GGUF models that it names, in any folder, or else to those of its repository.
func (inv *Inventory) attach(s side) {
	named := func(it *Item) bool {
		return s.Serves(it.Model.Name) || s.Serves(it.Model.Source.SameAs) || s.Serves(modelfile.Stem(it.Model.Source.File))
	}
	beside := func(it *Item) bool {
		return slices.ContainsFunc(s.group, func(c *candidate) bool { return c.repo != "" && slices.Contains(it.repos, c.repo) })
	}
	for _, serves := range []func(*Item) bool{named, beside} {
		served := slices.DeleteFunc(slices.Clone(inv.Items), func(it *Item) bool { return it.Safetensors || !serves(it) })
		for _, it := range served {
			it.addDrafter(s.Method, s.group[0].weights)
		}
		if len(served) > 0 {
			return
		}
	}
	inv.leaveOut(s.group[0].Source, runtime.NoLocalModel(fmt.Sprintf("it is a drafter (%s) for %s, which is not installed", s.Method, cmp.Or(s.Of, "a model"))))
}
