// Package installed finds the models that Ollama, LM Studio, llama.cpp and the
// Hugging Face cache hold, and forecasts the files that are really there. It only
// reads their folders. docs/installed.md is its manual.
package installed

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"tokcast/internal/model/synthetic"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/model/purpose"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// Source is where one tool has a model. Its text comes from the disk as it is.
type Source struct {
	// Runtime is empty for the Hugging Face cache, and Tool is the title of either.
	Runtime catalog.Runtime `json:"-"`
	Tool    string          `json:"tool"`
	// Name is Ollama's tag, or else the repository and the file.
	Name string `json:"name"`
	// Path is the GGUF file or its first shard, or a folder of safetensors files.
	Path string `json:"path"`
}

func (s Source) tagged() bool { return s.Runtime != "" && s.Runtime.Facts().Tagged }

// Item is one model on disk, however many tools share it.
type Item struct {
	// Sources has at least one element.
	Sources []Source
	// Model is read from the file, and has the file's size for Quant.
	Model *catalog.Model
	Quant *catalog.Quant
	// Catalog is the catalog's model that it is, or nil.
	Catalog *catalog.Model
	// Size counts all shards, and no projector.
	Size catalog.Bytes
	// Projector is the path of its vision projector, or empty.
	Projector string
	// Drafters are the side files that can speed it up.
	Drafters []Drafter
	// Safetensors marks a folder, as opposed to a GGUF file.
	Safetensors bool

	// repos are the Hugging Face repositories that it came from, as far as its folders tell.
	repos []string
}

// Name is what its first tool calls it, safe to print.
func (it *Item) Name() string { return text.Printable(it.Sources[0].Name) }

// Title is a short name, safe to print: its Ollama tag, or else its model's name.
func (it *Item) Title() string { return text.Printable(cmp.Or(it.Tag(), it.Model.Name)) }

// Tools lists its tools, each once.
func (it *Item) Tools() (tools []string) {
	for _, s := range it.Sources {
		tools = append(tools, s.Tool)
	}
	return slices.Compact(tools)
}

// ToolNames lists its tools for people: "Ollama, LM Studio".
func (it *Item) ToolNames() string { return strings.Join(it.Tools(), ", ") }

// Tag is its name in Ollama, or empty.
func (it *Item) Tag() string {
	if first := it.Sources[0]; first.tagged() {
		return first.Name
	}
	return ""
}

// Problem is something that was left out, with the cause.
type Problem struct {
	Source
	Cause string `json:"cause"`
}

// String is one line, safe to print.
func (p Problem) String() string {
	return text.Printable(p.Tool + ", " + cmp.Or(p.Name, p.Path) + ": " + p.Cause)
}

// Inventory is what a scan found. It does not change afterwards.
type Inventory struct {
	// Items are in the order of their names.
	Items []*Item
	// Problems are damaged or unreadable. Skipped are sound, but no local language model.
	Problems, Skipped []Problem
	Searched          []Place

	// byModel is keyed by catalog id and by path.
	byModel map[string][]*Item
	files   estimator.Installed
}

func (inv *Inventory) leaveOut(source Source, err error) {
	if isSound(err) {
		inv.Skipped = append(inv.Skipped, Problem{source, err.Error()})
	} else {
		inv.Problems = append(inv.Problems, Problem{source, cause(err)})
	}
}

// isSound tells what is in order, but cannot be forecast, from what is damaged.
func isSound(err error) bool {
	return runtime.IsNoLocalModel(err) || errors.As(err, new(purpose.Other))
}

// candidate is a model's files, before any is opened.
type candidate struct {
	Source
	repo                string
	weights, projectors []runtime.File
	// drafters are those that its tag lists.
	drafters []runtime.File
	// config is set for a folder of safetensors files.
	config *runtime.File
	// adapted marks weights that Ollama changes with a LoRA adapter.
	adapted bool
}

// Scan searches the tools' folders. It waits for the disk, so a window calls it
// in the background. Once the context ends, it returns what it has.
func Scan(ctx context.Context, env Env) *Inventory {
	inv := &Inventory{byModel: map[string][]*Item{}, files: estimator.Installed{}}
	var candidates []*candidate
	for _, folder := range runtimes.Folders(env.Computer) {
		inv.Searched = append(inv.Searched, Place{folder.Title(), folder.Path})
		f := &finder{Folder: folder, ctx: ctx, inventory: inv}
		if folder.Tags != nil {
			f.findTags()
		} else {
			f.findFiles()
		}
		candidates = append(candidates, f.candidates...)
	}
	if len(candidates) > 0 {
		inv.read(ctx, sameTargets(candidates), openCache(env.Store))
	}
	slices.SortStableFunc(inv.Items, func(a, b *Item) int { return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name())) })
	for _, it := range inv.Items {
		inv.index(it)
	}
	return inv
}

// sameTargets groups the candidates that are one file, by links of either kind.
func sameTargets(candidates []*candidate) (groups [][]*candidate) {
	type likeness struct {
		size, modified int64
		adapted        bool
	}
	alike := map[likeness][]int{}
	for _, c := range candidates {
		info := c.weights[0].Info
		key := likeness{info.Size(), info.ModTime().UnixNano(), c.adapted}
		if i := slices.IndexFunc(alike[key], func(g int) bool { return os.SameFile(groups[g][0].weights[0].Info, info) }); i >= 0 {
			groups[alike[key][i]] = append(groups[alike[key][i]], c)
		} else {
			alike[key], groups = append(alike[key], len(groups)), append(groups, []*candidate{c})
		}
	}
	return groups
}

func (inv *Inventory) read(ctx context.Context, groups [][]*candidate, cache *cache) {
	var sides []side
	for _, group := range groups {
		if ctx.Err() != nil {
			break
		}
		model, err := cache.model(group[0])
		if err == nil && strings.HasPrefix(model.Name, synthetic.SliceName) {
			continue // a test drive is under way
		}
		var it *Item
		if err == nil {
			it, err = newItem(group, model)
		}
		if drafter, ok := errors.AsType[*modelfile.Drafter](err); ok {
			sides = append(sides, side{drafter, group})
		} else if err != nil {
			inv.leaveOut(group[0].Source, err)
		} else {
			it.addListedDrafters(group, cache)
			inv.Items = append(inv.Items, it)
		}
	}
	for _, s := range sides {
		inv.attach(s)
	}
	cache.save(ctx.Err() == nil)
}
