package installed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits, well above what the tools make.
const (
	mostDepth   = 16
	mostEntries = 200_000
	mostJSONMB  = 8
	megabyte    = 1_000_000
)

// file is a regular file, after any links.
type file struct {
	path string
	info fs.FileInfo
}

// finder gathers the candidates of one place.
type finder struct {
	Place
	ctx        context.Context
	inventory  *Inventory
	candidates []*candidate
	entries    int
}

func (f *finder) problem(name, path string, err error) {
	f.inventory.Problems = append(f.inventory.Problems, Problem{Source{f.Tool, name, path}, cause(err)})
}

// walk gives visit the files of each folder. It follows links, since people
// link their tools' folders together. Above holds the folders that it is in.
func (f *finder) walk(dir string, above []fs.FileInfo, visit func(dir string, files []file)) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		f.problem("", dir, err)
	}
	if f.entries += len(entries); f.entries > mostEntries {
		f.problem("", f.Dir, fmt.Errorf("it holds over %d files and folders; the rest were not searched", mostEntries))
		return
	}
	var files []file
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
			files = append(files, file{path, info})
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
func (f *finder) walkFrom(dir string, visit func(dir string, files []file)) {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Readlink(f.Dir); err == nil && dir == f.Dir {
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

// readText reads a small file, with or without a byte-order mark.
func readText(path string, mostMB int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, errors.New("it is not a regular file")
	case info.Size() > mostMB*megabyte:
		return nil, fmt.Errorf("%s is over the limit of %d MB", info.Name(), mostMB)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(transform.NewReader(io.LimitReader(f, mostMB*megabyte), unicode.BOMOverride(transform.Nop)))
}
