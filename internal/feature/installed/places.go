package installed

import (
	"tokcast/internal/base/store"
	"tokcast/internal/runtime"
)

// Env says where to look. The zero Env looks nowhere.
type Env struct {
	runtime.Computer
	// Store keeps the cache of headers.
	Store store.Store
}

// System is this computer's Env.
func System(s store.Store) Env { return Env{runtime.ThisComputer(), s} }

// Place is a folder that was searched. It need not exist.
type Place struct {
	// Tool is the title of its owner.
	Tool string `json:"tool"`
	Dir  string `json:"path"`
}
