// Package modelfile turns a GGUF file or a config.json into a catalog.Model.
// docs/models.md says what is read, and gives the limits.
package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"tokcast/catalog"
	"tokcast/internal/model/hfconfig"
	"tokcast/internal/model/purpose"
)

// Open reads a GGUF file, with its other parts and a projector beside it; or a
// config.json; or a folder that holds one model in either form.
func Open(path string) (*catalog.Model, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path, err = modelIn(path)
		if err != nil {
			return nil, err
		}
	}
	if hasExtension(path, ".json") {
		return openConfig(path)
	}
	paths, err := PartNames(path)
	if err != nil {
		return nil, err
	}
	w, err := readFiles(paths)
	if err != nil {
		return nil, err
	}
	w.findProjector(filepath.Dir(path))
	return w.localModel("")
}

// OpenGGUF reads exactly these files, whatever they are called: a model's parts
// in order, and its projector if it has one. The name is as for FromGGUF.
func OpenGGUF(name string, paths ...string) (*catalog.Model, error) {
	w, err := readFiles(paths)
	if err != nil {
		return nil, err
	}
	return w.localModel(name)
}

func (w *weights) localModel(name string) (*catalog.Model, error) {
	model, err := w.model(name)
	if err != nil {
		return nil, err
	}
	model.Source.Path, model.Source.Projector, model.Source.File = w.first, w.projector.name, filepath.Base(w.first)
	return model, nil
}

func readFiles(paths []string) (*weights, error) {
	w := new(weights)
	for i, path := range paths {
		err := withFile(path, w.add)
		if errors.Is(err, fs.ErrNotExist) && len(paths) > 1 && splitSuffix().MatchString(path) {
			return nil, fmt.Errorf("part %d of %d is missing: %w", i+1, len(paths), err)
		}
		if err != nil {
			return nil, err
		}
	}
	return w, nil
}

// withFile looks before it opens, since opening a pipe would wait for ever.
func withFile(path string, use func(Part) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s: it is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return unreadable(path, err)
	}
	defer file.Close()
	return use(Part{path, info.Size(), file})
}

func unreadable(path string, err error) error {
	if errors.Is(err, syscall.ELOOP) {
		return fmt.Errorf("%s: its links form a loop", path)
	}
	return fmt.Errorf("%s cannot be read: %w", path, cmp.Or(errors.Unwrap(err), err))
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// modelIn prefers a folder's GGUF file to its config.json, which says less.
func modelIn(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", unreadable(folder, err)
	}
	var files, stems, drafters []string
	config := ""
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.EqualFold(name, "config.json"):
			config = name
		case !hasExtension(name, ".gguf"), IsProjector(name), strings.HasPrefix(name, "._"):
		case isDrafterAt(filepath.Join(folder, name)):
			drafters = append(drafters, name)
		default:
			files, stems = append(files, name), append(stems, Stem(name))
		}
	}
	stems = slices.Compact(stems)
	switch {
	case len(stems) > 1:
		return "", fmt.Errorf("%s holds %d GGUF models, such as %s and %s; name one", folder, len(stems), files[0], files[len(files)-1])
	case len(stems) == 1:
		return filepath.Join(folder, files[0]), nil
	case config == "" && len(drafters) > 0:
		return filepath.Join(folder, drafters[0]), nil // whose refusal names its model
	case config == "":
		return "", fmt.Errorf("%s holds no GGUF model and no config.json", folder)
	}
	return filepath.Join(folder, config), nil
}

// findProjector takes the projector that fits the model: a folder of downloads
// may hold those of other models, and broken ones.
func (w *weights) findProjector(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); IsProjector(name) && hasExtension(name, ".gguf") {
			var other weights
			if withFile(filepath.Join(folder, name), other.add) == nil && w.prefers(other.projector) {
				w.projector = other.projector
			}
		}
	}
}

func openConfig(path string) (model *catalog.Model, err error) {
	name := Stem(path)
	if strings.EqualFold(name, "config") {
		name = folderName(filepath.Dir(path))
	}
	err = withFile(path, func(p Part) error {
		model, err = FromConfig(name, p, InFolder(filepath.Dir(path)))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		model.Source.Path = path
		return nil
	})
	return model, err
}

// folderName is a folder's name or, in the Hugging Face cache, its repository's.
func folderName(folder string) string {
	if repo, cached := strings.CutPrefix(filepath.Base(filepath.Dir(filepath.Dir(folder))), "models--"); cached {
		return strings.Replace(repo, "--", "/", 1)
	}
	return filepath.Base(folder)
}

// InFolder tells FromConfig which files a folder on this computer has.
func InFolder(folder string) func(file string) bool {
	return func(file string) bool {
		_, err := os.Stat(filepath.Join(folder, file))
		return err == nil
	}
}

// mostConfigMB leaves room for configs that list how each tensor is quantized.
const mostConfigMB = 16

// FromConfig reads a config.json. The name is its repository's or its folder's, and
// beside says whether a file lies beside it.
func FromConfig(name string, r io.Reader, beside func(file string) bool) (*catalog.Model, error) {
	text, err := io.ReadAll(io.LimitReader(r, mostConfigMB*1e6+1))
	if err != nil {
		return nil, err
	}
	if len(text) > mostConfigMB*1e6 {
		return nil, fmt.Errorf("it is over the limit of %d MB for a config.json", mostConfigMB)
	}
	model, err := hfconfig.Parse(text)
	other, _ := errors.AsType[purpose.Other](err)
	if other = cmp.Or(other, purpose.OfFiles(beside)).Narrowed(name); other != "" {
		return nil, other
	}
	if err != nil {
		return nil, err
	}
	// _name_or_path is often the model that training began from.
	c := knownNames{name: name, base: model.ID}
	model.ID, model.Name = c.id(), c.title()
	if err := model.Validate(); err != nil {
		return nil, fmt.Errorf("it describes no possible model: %w", err)
	}
	c.identify(model)
	return model, nil
}
