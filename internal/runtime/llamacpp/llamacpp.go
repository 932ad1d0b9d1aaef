// Package llamacpp is llama.cpp's llama-server, after its tools/server/README.md.
// As a router, it offers several models and loads them on demand.
package llamacpp

import (
	"cmp"

	"tokcast/catalog"
	"tokcast/internal/runtime"
)

// Runtime implements runtime.Runtime.
type Runtime struct{}

// ID implements runtime.Runtime.
func (Runtime) ID() catalog.Runtime { return "llama.cpp" }

// Folders has llama.cpp's own cache. It downloads into the Hugging Face cache too.
func (r Runtime) Folders(c runtime.Computer) []runtime.Folder {
	return []runtime.Folder{{Owner: r.ID(), Path: cmp.Or(c.PathIn("LLAMA_CACHE"), runtime.Under(systemCache(c), "llama.cpp"))}}
}

func systemCache(c runtime.Computer) string {
	switch c.OS {
	case "darwin":
		return runtime.Under(c.Home, "Library/Caches")
	case "windows":
		return c.PathIn("LOCALAPPDATA")
	}
	return c.Cache()
}
