package installed

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"tokcast/internal/runtime"
)

// Limits, well above what the tools make.
const (
	mostDepth   = 16
	mostEntries = 200_000
	mostJSONMB  = 8
)

// finder gathers the candidates of one place.
type finder struct {
	runtime.Folder
	ctx        context.Context
	inventory  *Inventory
	candidates []*candidate
	entries    int
}

func (f *finder) source(name, path string) Source { return Source{f.Owner, f.Title(), name, path} }

func (f *finder) problem(name, path string, err error) {
	f.inventory.Problems = append(f.inventory.Problems, Problem{f.source(name, path), cause(err)})
}

// walk gives visit the files of each folder. It follows links, since people
// link their tools' folders together. Above holds the folders that it is in.
func (f *finder) walk(dir string, above []fs.FileInfo, visit func(dir string, files []runtime.File)) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		f.problem("", dir, err)
	}
	f.entries += len(entries)
	if f.entries > mostEntries {
		f.problem("", f.Path, fmt.Errorf("it holds over %d files and folders; the rest were not searched", mostEntries))
		return
	}
	var files []runtime.File
	for _, entry := range entries {
		if f.entries > mostEntries || f.ctx.Err() != nil {
			return
		}
		path := filepath.Join(dir, entry.Name())
		if ignored(entry.Name()) {
			continue
		}
		switch info, err := os.Stat(path); {
		case err != nil:
			f.problem("", path, err)
		case info.Mode().IsRegular():
			files = append(files, runtime.File{Path: path, Info: info})
		case !info.IsDir():
		case slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			f.problem("", path, syscall.ELOOP)
		case len(above) >= mostDepth:
			f.problem("", path, fmt.Errorf("it is over %d folders deep, and was not searched", mostDepth))
		default:
			f.walk(path, append(above, info), visit)
		}
	}
	visit(dir, files)
}

// walkFrom says nothing of a folder that is not there.
func (f *finder) walkFrom(dir string, visit func(dir string, files []runtime.File)) {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Readlink(f.Path); err == nil && dir == f.Path {
			f.problem("", dir, fs.ErrNotExist)
		}
	case err != nil:
		f.problem("", dir, err)
	case !info.IsDir():
		f.problem("", dir, syscall.ENOTDIR)
	default:
		f.walk(dir, []fs.FileInfo{info}, visit)
	}
}

// cause puts an error into words, without the path that a Problem has anyway.
func cause(err error) string {
	switch {
	case errors.Is(err, syscall.ELOOP):
		return "its links form a loop"
	case errors.Is(err, fs.ErrPermission):
		return "you have no permission to read it"
	case errors.Is(err, fs.ErrNotExist):
		return "it links to something that is gone"
	case errors.Is(err, syscall.ENOTDIR):
		return "it is a file where a folder should be"
	}
	return err.Error()
}
