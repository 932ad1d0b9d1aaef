package estimator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tokcast/catalog"
)

// CacheType is the encoding of the KV cache.
type CacheType string

// The usual cache types. llama.cpp's others work too, under their own names.
const (
	CacheF16 CacheType = "f16"
	CacheQ8  CacheType = "q8_0"
	CacheQ4  CacheType = "q4_0"
)

// cacheBytes is the size of an element, from ggml's type table.
var cacheBytes = map[CacheType]float64{
	"f32": 4, CacheF16: 2, "bf16": 2, CacheQ8: 34.0 / 32, "q5_1": 24.0 / 32, "q5_0": 22.0 / 32,
	"q4_1": 20.0 / 32, CacheQ4: 18.0 / 32, "iq4_nl": 18.0 / 32,
}

// SplitMode says how several cards share a model.
type SplitMode string

// ByLayer has them take turns, and ByTensor work at once.
const (
	ByLayer  SplitMode = "layer"
	ByTensor SplitMode = "tensor"
)

// Options are a runtime's settings. The zero value is llama.cpp as it comes,
// with one conversation.
type Options struct {
	Runtime catalog.Runtime
	// Backend is the best for the device where it is empty.
	Backend catalog.Backend
	// Threads is one for each core where it is 0.
	Threads          int
	Parallel         int
	CacheType        CacheType
	NoFlashAttention bool
	// MicroBatch is the runtime's default where it is 0.
	MicroBatch int
	// Split is taken as given. Where it is nil, the fastest that fits is chosen.
	Split *Split
	// Tune chooses the cache type, micro-batch, split mode and speculation that are left empty. A Split turns it off.
	Tune      bool
	SplitMode SplitMode
	Speculate Speculation
	// DraftMax is the runtime's default where it is 0, and Drafter the family's smallest model where it is nil.
	DraftMax int
	Drafter  *catalog.Model
	// Vision loads the projector of a model that has one.
	Vision bool
	// FileSize scales the weights to a real file, unless it is 0.
	FileSize catalog.Bytes
	// Calibration, if not nil, must come from runs on the same machine.
	Calibration *Calibration
	// Installed, if not nil, has the files that need no download.
	Installed *Installed
	// Offline says that nothing can be downloaded now, so that the picks are installed files if any run.
	Offline bool
	// Shell is the one that commands are printed for. No figure depends on it.
	Shell string
}

// Split divides a model between the GPUs and RAM as llama.cpp does. A count
// above the model's layers means all.
type Split struct {
	// GPULayers counts the output and each MTP block as a layer, and fills from the end (-ngl).
	GPULayers int
	// CPUExperts is how many of the first layers keep their routed experts in
	// RAM (--n-cpu-moe).
	CPUExperts int
}

// AllLayers is more layers than any model has.
const AllLayers = 1 << 20

func (o *Options) validate() error {
	switch {
	case o.Runtime.Facts() == nil:
		return fmt.Errorf("unknown runtime %.40q", o.Runtime)
	case cacheBytes[cmp.Or(o.CacheType, CacheF16)] == 0:
		return fmt.Errorf("unknown cache type %.40q; use f16, q8_0 or q4_0", o.CacheType)
	case o.Parallel < 1 || min(o.Threads, o.MicroBatch, o.DraftMax) < 0 || o.FileSize < 0,
		o.Split != nil && min(o.Split.GPULayers, o.Split.CPUExperts) < 0:
		return errors.New("counts and sizes cannot be negative")
	case o.Speculate.on() && !slices.Contains(o.Runtime.Facts().Speculates, string(o.Speculate)):
		return fmt.Errorf("%s cannot be told to speculate by %.20s; use %s", o.Runtime.Facts().Title, o.Speculate, catalog.DefaultRuntime())
	case o.SplitMode == ByTensor && len(o.Runtime.Facts().NoTensorSplit) == 0:
		return fmt.Errorf("%s has no tensor split; use %s", o.Runtime.Facts().Title, catalog.DefaultRuntime())
	case o.SplitMode == ByTensor && o.NoFlashAttention:
		return errors.New("a tensor split needs flash attention")
	case max(o.Parallel, o.MicroBatch) > maxTokens:
		return fmt.Errorf("conversations and micro-batches are limited to %d", maxTokens)
	}
	return nil
}

// Installed lists the files on the machine, by the id of the catalog's model.
type Installed map[string][]catalog.Download
