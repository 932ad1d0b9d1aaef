// Package ollama is Ollama, after its docs/api.md and its manifest package.
package ollama

import (
	"cmp"

	"tokcast/catalog"
	"tokcast/internal/runtime"
)

// Runtime implements runtime.Runtime.
type Runtime struct{}

// ID implements runtime.Runtime.
func (Runtime) ID() catalog.Runtime { return "ollama" }

// Folders has the user's, and on Linux that of the service, which runs as another user.
func (r Runtime) Folders(c runtime.Computer) (folders []runtime.Folder) {
	paths := []string{cmp.Or(c.PathIn("OLLAMA_MODELS"), runtime.Under(c.Home, ".ollama/models"))}
	if c.OS == "linux" {
		paths = append(paths, runtime.Under(c.Root, "usr/share/ollama/.ollama/models"))
	}
	for _, path := range paths {
		folders = append(folders, runtime.Folder{Owner: r.ID(), Path: path, Tags: newStore(path)})
	}
	return folders
}
