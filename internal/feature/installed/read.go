package installed

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"tokcast/catalog"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/model/purpose"
	"tokcast/internal/runtime"
)

// build tells this program's file from that of any other build.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return catalog.Date
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

// reader changes with the program and with an update, since either may know a file better.
func reader() string { return build() + " " + catalog.Current().Updated.Format(time.RFC3339) }

// ofTheSystem tells a failure to read, such as a lack of permission, from a fault in the file.
func ofTheSystem(err error) bool { return errors.As(err, new(syscall.Errno)) }

func readModel(c *candidate) (*catalog.Model, error) {
	if c.config != nil {
		return readFolder(c)
	}
	name := c.repo
	if c.tagged() {
		name = c.Name
	}
	var paths []string
	for _, f := range slices.Concat(c.weights, c.projectors) {
		paths = append(paths, f.Path)
	}
	model, err := modelfile.OpenGGUF(name, paths...)
	if err != nil && len(c.projectors) > 0 {
		// A damaged projector leaves the model fit for text.
		model, err = modelfile.OpenGGUF(name, paths[:len(c.weights)]...)
	}
	if err == nil || ofTheSystem(err) {
		return model, err
	}
	if drafter, ok := errors.AsType[*modelfile.Drafter](err); ok {
		return nil, drafter
	}
	if other, ok := errors.AsType[purpose.Other](err); ok {
		return nil, other
	}
	return nil, errors.New(strings.TrimPrefix(err.Error(), c.Path+": "))
}

// unquantizedFolder is the name under which MLX loads 16-bit safetensors.
const unquantizedFolder = "MLX-BF16"

// plainTag admits what can stand in a Modelfile as it is.
var plainTag = regexp.MustCompile(`^\w[\w./:-]*$`)

func newItem(group []*candidate, read *catalog.Model) (*Item, error) {
	model, source := *read, *read.Source
	model.Source = &source
	if group[0].adapted && source.SameAs != "" {
		model.BaseModel, model.Name, source.SameAs = source.SameAs, model.Name+" with an adapter", ""
	}
	if err := modelfile.Restore(&model); err != nil {
		return nil, err
	}
	quants := model.Quants()
	i := slices.IndexFunc(quants, func(q *catalog.Quant) bool { return model.PublishedSize(q) > 0 })
	if i < 0 {
		return nil, runtime.NoLocalModel("Tokcast does not forecast this model in its encoding")
	}
	quant := quants[i]
	it := &Item{Model: &model, Quant: quant, Size: model.PublishedSize(quant), Projector: source.Projector, Safetensors: group[0].config != nil}
	for _, c := range group {
		it.repos = append(it.repos, c.repo)
		if !slices.Contains(it.Sources, c.Source) {
			it.Sources = append(it.Sources, c.Source)
		}
	}
	if it.Catalog = catalog.ModelWithID(source.SameAs); it.Catalog == nil {
		model.ID = source.Path // no other model may have its id
	}
	model.SetDownloads(it.downloads(group))
	return it, nil
}

// downloads has each way to run the item as it is: under its tags, and by its paths.
func (it *Item) downloads(group []*candidate) (downloads []catalog.Download) {
	for _, c := range group {
		d := catalog.Download{Quant: it.Quant.Name, Size: it.Size, MTPLayers: it.Model.MTPLayers, Path: c.Path, Projector: it.Projector, Keeper: c.Runtime}
		switch {
		case it.Safetensors && it.Quant.Format == catalog.GGUF:
			// No runtime for GGUF loads the folder, so under the quantization's own name it has only a size.
			d.Quant = unquantizedFolder
			downloads = append(downloads, catalog.Download{Quant: it.Quant.Name, Size: it.Size})
		case c.tagged() && !plainTag.MatchString(c.Name):
			continue
		case c.tagged():
			d.Tag = c.Name
		}
		if d.Repo = c.repo; d.Repo != "" && !it.Safetensors {
			d.File = filepath.Base(c.Path)
		}
		downloads = append(downloads, d)
	}
	return downloads
}
