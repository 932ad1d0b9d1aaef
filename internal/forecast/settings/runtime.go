package settings

import "tokcast/catalog"

// RuntimeNames lists what the runtime may be set to, the default first.
func RuntimeNames() (ids []string) {
	for _, runtime := range catalog.Runtimes() {
		ids = append(ids, string(runtime.ID))
	}
	return ids
}

// RuntimeFacts are those of the typed runtime, or of the default where none is understood.
func (s *Settings) RuntimeFacts() *catalog.RuntimeFacts {
	return namedRuntime(s.Choice("runtime")).Facts()
}

// runtimeLabels names each runtime, with the hardware that it needs.
func runtimeLabels() (labels []string) {
	for _, runtime := range catalog.Runtimes() {
		labels = append(labels, runtime.Title+phraseIf(runtime.Needs != "", " on "+runtime.Needs))
	}
	return labels
}

func runtimeAliases() map[string]string {
	aliases := map[string]string{}
	for _, runtime := range catalog.Runtimes() {
		for _, alias := range runtime.Aliases {
			aliases[alias] = string(runtime.ID)
		}
	}
	return aliases
}

func tunable(runtime *catalog.RuntimeFacts) bool { return runtime.Tunable }

func splits(runtime *catalog.RuntimeFacts) bool { return runtime.Splits }

// Auto is the choice of the best runtime that is installed, or else the best for the machine.
const Auto = "auto"

func namedRuntime(choice string) catalog.Runtime {
	if choice == Auto {
		return ""
	}
	return catalog.Runtime(choice)
}

// AnyRuntime reports whether no runtime is named.
func (s Settings) AnyRuntime() bool { return namedRuntime(s.Choice("runtime")) == "" }

func speculates(runtime *catalog.RuntimeFacts) bool { return len(runtime.Speculates) > 0 }

const mostDrafted = 256
