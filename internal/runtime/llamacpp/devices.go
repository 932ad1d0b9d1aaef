package llamacpp

import (
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/runtime"
)

// prefixes begin the names of each backend's devices.
var prefixes = map[catalog.Backend]string{catalog.CUDA: "CUDA", catalog.ROCm: "ROCm", catalog.Vulkan: "Vulkan", catalog.SYCL: "SYCL"}

// deviceFlags pins the cards. -ts follows the order of -dev. Each backend numbers its own
// devices in its own order (CUDA's is the fastest first), so unlike ones are found by name.
func deviceFlags(l runtime.Launch) (args runtime.Args, found []runtime.Variable) {
	cards, groups, prefix := l.Memory.Cards, l.CardGroups(), prefixes[l.Options.Backend]
	if len(cards) == 0 {
		args.AddIf(len(l.Machine.GPUs) > 0, "-dev", "none")
		return args, nil
	}
	var layers, numbered []string
	for i, card := range cards {
		layers, numbered = append(layers, strconv.Itoa(card.Layers)), append(numbered, prefix+strconv.Itoa(i))
	}
	args.AddIf(len(cards) > 1 && l.Options.Split.GPULayers > 0 && l.Options.SplitMode != estimator.ByTensor, "-ts", strings.Join(layers, ","))
	switch {
	case len(groups) == 1 && l.TakesEveryCard():
		return args, nil
	case len(groups) == 1 && l.Options.Backend == catalog.CUDA && !slices.ContainsFunc(l.Rivals(*cards[0].GPU), func(g catalog.GPU) bool { return !g.Unified() }):
		return append(args, "-dev", strings.Join(numbered, ",")), nil
	}
	devices := runtime.Variable{Name: "-dev"}
	for _, group := range groups {
		devices.Lookups = append(devices.Lookups, runtime.Lookup{
			Command: runtime.Args{"llama-server", "--list-devices"},
			Line:    prefix + "[0-9]+: .*" + l.NamePattern(group.GPU), ID: prefix + "[0-9]+", Count: group.Count,
		})
	}
	return args, []runtime.Variable{devices}
}
