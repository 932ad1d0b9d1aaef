package library

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tokcast/catalog"
	"tokcast/internal/model/modelfile"
)

// sameName ignores case, spaces, dashes and brackets.
func sameName(a, b string) bool {
	bare := func(name string) string {
		return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-_()", r) }), "")
	}
	return strings.EqualFold(bare(a), bare(b))
}

func findAdded(added []*catalog.Model, name string) *catalog.Model {
	path, _ := filepath.Abs(name)
	for _, m := range added {
		if sameName(m.Name, name) || m.ID == path || (m.Source.Path == "" && strings.EqualFold(m.ID, name)) {
			return m
		}
	}
	return nil
}

// freeName checks a typed name, or makes one that no other model has.
func freeName(model *catalog.Model, typed string, others []*catalog.Model) (string, error) {
	const longest = 160
	taken := func(name string) bool {
		return slices.ContainsFunc(others, func(m *catalog.Model) bool { return sameName(m.Name, name) })
	}
	typed = strings.Join(strings.Fields(typed), " ")
	switch {
	case typed == "":
	case utf8.RuneCountInString(typed) > longest || strings.ContainsFunc(typed, unicode.IsControl):
		return "", fmt.Errorf("a model's name is one line of at most %d characters", longest)
	case taken(typed):
		return "", fmt.Errorf("another model is called %q; choose another name", typed)
	default:
		return typed, nil
	}
	name := model.Name
	if taken(name) {
		where := "file"
		if model.Source.Path == "" {
			where, _, _ = strings.Cut(Origin(model), "/")
		}
		name = fmt.Sprintf("%s (%s)", name, where)
	}
	for n, stem := 2, name; taken(name); n++ {
		name = fmt.Sprintf("%s %d", stem, n)
	}
	return name, nil
}

// IsPath reports whether a name can only be meant as a path.
func IsPath(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return !strings.Contains(name, "://") && (extension == ".gguf" || extension == ".json" ||
		filepath.IsAbs(name) || strings.HasPrefix(name, "."))
}

type opened struct {
	model *catalog.Model
	err   error
}

// Find finds the user's own model of that name: an added one, or the one at a
// path, which is read only once. It gives nil and no error where there is none.
func (l *Library) Find(name string) (*catalog.Model, error) {
	added := findAdded(l.Added(), name)
	if added != nil && !IsPath(name) {
		return added, nil
	}
	if _, err := os.Lstat(name); err != nil && (added != nil || !IsPath(name)) {
		return added, nil
	}
	if !IsPath(name) {
		// A folder that happens to be called "qwen3-8b" does not hide the catalog's model.
		if _, err := catalog.FindModel(name); err == nil {
			return nil, nil
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	file, known := l.opened[name]
	if !known {
		file.model, file.err = modelfile.Open(name)
		l.opened[name] = file
	}
	return file.model, file.err
}
