package settings

import "tokcast/catalog"

// RuntimeNames lists what the runtime may be set to, the default first.
func RuntimeNames() (ids []string) {
	for _, runtime := range catalog.Runtimes() {
		ids = append(ids, string(runtime.ID))
	}
	return ids
}

// RuntimeText is what chooses a runtime: nothing for the default.
func RuntimeText(runtime catalog.Runtime) string {
	if runtime == catalog.DefaultRuntime() {
		return ""
	}
	return string(runtime)
}

// RuntimeFacts are those of the typed runtime, or of the default where none is understood.
func (s *Settings) RuntimeFacts() *catalog.RuntimeFacts {
	id, _ := Word("runtime", s.Runtime, RuntimeNames()...)
	return catalog.Runtime(id).Facts()
}
