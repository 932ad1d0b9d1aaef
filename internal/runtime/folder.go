package runtime

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	goruntime "runtime"

	"tokcast/catalog"
	"tokcast/internal/base/host"
)

// Computer says where runtimes keep things. On the zero Computer they keep nothing.
type Computer struct {
	// Home is the user's home folder, and OS is as in Go's GOOS.
	Home, OS string
	// Root is the top of the file system, under which services keep their files.
	Root string
	// Getenv may be nil.
	Getenv func(string) string
	// Environ is what the programs that are started inherit.
	Environ []string
}

// ThisComputer is the one that the program runs on.
func ThisComputer() Computer {
	home, _ := os.UserHomeDir()
	return Computer{Home: home, OS: goruntime.GOOS, Root: "/", Getenv: os.Getenv, Environ: os.Environ()}
}

// PathIn reads a path from a variable of the environment.
func (c Computer) PathIn(variable string) string {
	if c.Getenv == nil {
		return ""
	}
	return host.TypedPath(c.Getenv(variable), c.Home)
}

// Cache is the user's cache folder by the XDG rules, which some programs follow on every system.
func (c Computer) Cache() string { return cmp.Or(c.PathIn("XDG_CACHE_HOME"), Under(c.Home, ".cache")) }

// HubCache is the Hugging Face cache, which several runtimes share.
func (c Computer) HubCache() Folder {
	return Folder{Path: cmp.Or(c.PathIn("HF_HUB_CACHE"), c.PathIn("HUGGINGFACE_HUB_CACHE"), Under(c.PathIn("HF_HOME"), "hub"), Under(c.Cache(), "huggingface/hub"))}
}

// Under joins a path to a folder, and is empty where the folder is unknown.
func Under(dir, path string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.FromSlash(path))
}

// Folder holds models. It need not exist.
type Folder struct {
	// Owner is empty for the Hugging Face cache.
	Owner catalog.Runtime
	Path  string
	// ByRepository says that its models lie in OWNER/REPOSITORY.
	ByRepository bool
	// Tags is nil where the models' files have their own names.
	Tags Tags
}

// Title names the folder's owner.
func (f Folder) Title() string {
	if f.Owner == "" {
		return "Hugging Face cache"
	}
	return f.Owner.Facts().Title
}

// Tags is the index of a folder that keeps files under their digests, with a manifest for each name.
type Tags interface {
	// Manifests lists the folders that hold the manifests. Where several have a tag, the first counts.
	Manifests() []string
	// Tag is the name that a manifest's path stands for, or "".
	Tag(path string) string
	Read(path string) (Tagged, error)
	// Unfinished lists the files of downloads that have not ended.
	Unfinished() []string
}

// Tagged is the files of one tag.
type Tagged struct {
	Weights, Projectors, Drafters []File
	// Adapted says that a LoRA adapter changes the weights.
	Adapted bool
}

// File is a regular file, after any links.
type File struct {
	Path string
	Info os.FileInfo
}

// NoLocalModel is why something that is in order cannot be forecast here.
type NoLocalModel string

func (why NoLocalModel) Error() string { return string(why) }

// IsNoLocalModel tells such a cause from damage.
func IsNoLocalModel(err error) bool { return errors.As(err, new(NoLocalModel)) }
