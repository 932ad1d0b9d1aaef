package ollama

import (
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/runtime"
)

// ownAddress lets a server with a plan's settings run beside the usual one.
const ownAddress = "127.0.0.1:11435"

type environment []runtime.Variable

func (e *environment) set(applies bool, name, value string) {
	if applies {
		*e = append(*e, runtime.Variable{Name: name, Value: value})
	}
}

// serverSettings are those that only the server's environment can give (envconfig/config.go).
func serverSettings(l runtime.Launch) environment {
	var env environment
	o := l.Options
	if !l.Runtime.Splits {
		return nil
	}
	env.set(o.Parallel > 1, "OLLAMA_NUM_PARALLEL", strconv.Itoa(o.Parallel))
	env.set(o.NoFlashAttention, "OLLAMA_FLASH_ATTENTION", "0")
	// Without this, Ollama 0.24 keeps a 16-bit cache for most architectures.
	env.set(!o.NoFlashAttention && o.CacheType != estimator.CacheF16, "OLLAMA_FLASH_ATTENTION", "1")
	env.set(o.CacheType != estimator.CacheF16, "OLLAMA_KV_CACHE_TYPE", string(o.CacheType))
	if len(l.Memory.Cards) > 0 {
		env.pinCards(l)
	}
	return env
}

// ownServer keeps a second server from pruning the first one's downloads, and bounds the
// prompt cache of the llama-server inside it, which inherits its environment.
func ownServer(l runtime.Launch) (env environment) {
	env.set(true, "LLAMA_ARG_CACHE_RAM", strconv.Itoa(int(l.Memory.Saved.Cache/catalog.MiB)))
	env.set(true, "OLLAMA_NOPRUNE", "1")
	env.set(true, "OLLAMA_HOST", ownAddress)
	return env
}

// pinCards hides what Ollama would choose in place of the forecast's cards (docs/gpu.mdx). Left
// alone, it takes the card with the most memory, and no integrated GPU but NVIDIA's and Strix Halo.
func (e *environment) pinCards(l runtime.Launch) {
	first, backend, groups := *l.Memory.Cards[0].GPU, l.Options.Backend, l.CardGroups()
	admitted := backend == catalog.Metal || backend == catalog.CUDA || (backend == catalog.ROCm && strings.Contains(first.Name, "AI Max"))
	e.set(first.Unified() && !admitted, "OLLAMA_IGPU_ENABLE", "1")
	others := func(b catalog.Backend) bool {
		return backend != b && slices.ContainsFunc(l.Machine.GPUs, func(g catalog.GPU) bool {
			return (!g.Unified() || first.Unified()) && slices.Contains(l.Runtime.Backends(g), b)
		})
	}
	e.set(others(catalog.CUDA), "CUDA_VISIBLE_DEVICES", "-1")
	e.set(others(catalog.ROCm), "ROCR_VISIBLE_DEVICES", "-1")
	if l.TakesEveryCard() {
		return
	}
	e.set(backend != catalog.Vulkan, "OLLAMA_VULKAN", "0")
	switch {
	case backend == catalog.CUDA:
		*e = append(*e, byUUID(l, groups))
	case backend == catalog.ROCm && len(l.Rivals(first)) > 0:
		e.set(true, "ROCR_VISIBLE_DEVICES", places(l, func(g catalog.GPU) bool { return g.Vendor() == first.Vendor() }))
	case backend == catalog.Vulkan:
		e.set(true, "GGML_VK_VISIBLE_DEVICES", places(l, func(catalog.GPU) bool { return true }))
	}
	e.set(len(l.Memory.Cards) > 1, "OLLAMA_SCHED_SPREAD", "1")
}

func byUUID(l runtime.Launch, groups []runtime.CardGroup) runtime.Variable {
	v := runtime.Variable{Name: "CUDA_VISIBLE_DEVICES"}
	for _, group := range groups {
		v.Lookups = append(v.Lookups, runtime.Lookup{
			Command: runtime.Args{"nvidia-smi", "--query-gpu=name,memory.total,uuid", "--format=csv,noheader"},
			Line:    l.NamePattern(group.GPU), ID: "GPU-[0-9a-f-]+", Count: group.Count,
		})
	}
	return v
}

// places numbers the forecast's cards among those that a driver sees, in the machine's order
// with cards before an integrated GPU. These drivers have no program that every system has to ask.
func places(l runtime.Launch, sees func(catalog.GPU) bool) string {
	seen := slices.DeleteFunc(slices.Clone(l.Machine.GPUs), func(g catalog.GPU) bool { return !sees(g) })
	seen = slices.Concat(slices.DeleteFunc(slices.Clone(seen), catalog.GPU.Unified), slices.DeleteFunc(seen, func(g catalog.GPU) bool { return !g.Unified() }))
	var numbers []string
	for _, card := range l.Memory.Cards {
		i := slices.Index(seen, *card.GPU)
		numbers, seen[i] = append(numbers, strconv.Itoa(i)), catalog.GPU{}
	}
	return strings.Join(numbers, ",")
}
