package settings

import (
	"cmp"
	"slices"

	"github.com/dustin/go-humanize/english"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Settings holds values as they were typed. An empty one takes its default, and
// defaults give way to typed values.
type Settings struct {
	Machine, GPU, CPU, Threads                   string
	RAM, RAMType, RAMBus, RAMBandwidth           string
	Runtime, Backend, Quant, FileSize            string
	Workload, Context, Cached, Prompt            string
	Answer, Parallel, Thinking, Vision           string
	KVType, FlashAttn, UBatch, GPULayers, CPUMoE string
	Tune, SplitMode, Speculate, DraftMax         string
	DraftModel, Link                             string
	Shell                                        string
}

// Short names, for the table's functions.
type (
	options  = estimator.Options
	estimate = estimator.Estimate
	workload = estimator.Workload
)

var onOff = []string{"on", "off"}

// Fields is the table of settings, in the order of the help.
func (s *Settings) Fields() []Field {
	return slices.Concat(
		inGroup(OfMachine, s.machineFields()), inGroup(OfFile, s.fileFields()),
		inGroup(OfWork, s.workFields()), inGroup(OfRuntime, s.runtimeFields()))
}

func inGroup(group Group, fields []Field) []Field {
	for i := range fields {
		fields[i].Group = group
	}
	return fields
}

func (s *Settings) machineFields() []Field {
	return []Field{{
		Key: "machine", Title: "Machine", Value: &s.Machine, Default: "this",
		Help: "the base `machine`: this, typical, typical-laptop, a saved one or a catalog system",
	}, {
		Key: "gpu", Title: "GPUs", Value: &s.GPU,
		Help:  "`GPUs` in place of its own: 4090, \"2x RTX 3090\", \"M4 Max 40-core\", none",
		write: func(x *estimate, _ workload) string { return firstGPU(&x.Machine) },
	}, {
		Key: "cpu", Title: "CPU", Value: &s.CPU,
		Help:  "a `CPU` in place of its own",
		write: func(x *estimate, _ workload) string { return x.Machine.CPU.Name },
	}, {
		Key: "ram", Title: "RAM size", Value: &s.RAM, Term: "RAM",
		Help:  "`size` of the RAM; 64GB means 64 GiB",
		write: func(x *estimate, _ workload) string { return GiB.Rounded(float64(x.Machine.RAM.Size.Value)) + " GiB" },
	}, {
		Key: "ram-type", Title: "RAM type", Value: &s.RAMType,
		Help:  "`type` and speed of the RAM, as in DDR5-6000",
		write: func(x *estimate, _ workload) string { return x.Machine.RAM.Label() },
	}, {
		Key: "ram-bus", Title: "RAM bus (bits)", Value: &s.RAMBus,
		Help:  "width of the RAM's bus in `bits`; two channels are 128",
		write: func(x *estimate, _ workload) string { return grouped(x.Machine.RAM.Bus.Value) },
	}, {
		Key: "ram-bandwidth", Title: "RAM GB/s", Value: &s.RAMBandwidth, Term: "Bandwidth", Default: "from its type",
		Help: "measured RAM bandwidth in `GB/s`",
	}, {
		Key: "link", Title: "Card's link", Value: &s.Link, Default: "the card's own",
		Help: "each card's `link`, as in pcie4x4, thunderbolt or 7.9GB/s",
	}}
}

func (s *Settings) fileFields() []Field {
	return []Field{{
		Key: "quant", Title: "Quantization", Value: &s.Quant, Term: "Quantization", Common: true,
		Help: "`quantization`", Default: "the recommended one",
		write: func(x *estimate, _ workload) string { return x.Quant.Name },
	}, {
		Key: "file-size", Title: "File size", Value: &s.FileSize,
		Help:  "`size` of the real file, as in 4.9GB or 4.58GiB",
		read:  func(t typed, o *options) { o.FileSize = t.fileSize() },
		write: func(x *estimate, _ workload) string { return Count.Rounded(float64(x.File)/1e9) + " GB" },
	}}
}

func (s *Settings) workFields() []Field {
	return []Field{{
		Key: "workload", Title: "Workload", Value: &s.Workload,
		Help: "`kind` of work", Choices: []string{"chat", "documents", "coding", "writing"}, Default: "chat",
		aliases: map[string]string{"rag": "documents", "docs": "documents", "code": "coding", "agent": "coding", "coding agent": "coding"},
	}, {
		Key: "context", Title: "Context", Value: &s.Context, Term: "Context", Common: true,
		Help:  "`tokens` of context that all conversations share; 32k is 32,768",
		write: func(_ *estimate, w workload) string { return writeContext(w.Context) },
	}, {
		Key: "cached", Title: "Already cached", Value: &s.Cached, Term: "Prompt cache",
		Help:  "`tokens` already in the prompt cache",
		write: func(_ *estimate, w workload) string { return grouped(w.Cached) },
	}, {
		Key: "prompt", Title: "New prompt", Value: &s.Prompt, Term: "Token",
		Help:  "`tokens` of new prompt",
		write: func(_ *estimate, w workload) string { return grouped(w.Prompt) },
	}, {
		Key: "answer", Title: "Answer", Value: &s.Answer, Term: "Token",
		Help:  "`tokens` of answer, any thinking included",
		write: func(_ *estimate, w workload) string { return grouped(w.Answer) },
	}, {
		Key: "parallel", Title: "Parallel", Value: &s.Parallel, Term: "Parallel",
		Help: "`number` of conversations at once", Default: "1",
		read:   func(t typed, o *options) { o.Parallel = t.integer(count, 1, mostParallel) },
		phrase: func(o options) string { return phraseIf(o.Parallel > 1, grouped(o.Parallel)+" conversations") },
	}, {
		Key: "thinking", Title: "Thinking", Value: &s.Thinking, Term: "Thinking", Common: true,
		Help: "`mode` of reasoning models, where auto thinks if that is worth the wait", Choices: []string{"auto", "on", "off"}, Default: "auto",
	}, {
		Key: "vision", Title: "Vision", Value: &s.Vision, Term: "Vision", Common: true,
		Help: "load the vision projector", Choices: onOff, Default: "off",
		read:   func(t typed, o *options) { o.Vision = t.text == "on" },
		phrase: func(o options) string { return phraseIf(o.Vision, "vision loaded") },
	}}
}

func (s *Settings) runtimeFields() []Field {
	return []Field{{
		Key: "runtime", Title: "Runtime", Value: &s.Runtime, Term: "Runtime", Common: true,
		Help: "`program` that runs the model, where auto is the best one installed", Choices: append(RuntimeNames(), Auto), Labels: append(runtimeLabels(), "The best installed"), Default: string(catalog.DefaultRuntime()),
		aliases: runtimeAliases(),
		read:    func(t typed, o *options) { o.Runtime = namedRuntime(t.text) },
	}, {
		Key: "backend", Title: "Backend", Value: &s.Backend, Term: "Backend", Measured: true,
		Help: "`name` of the backend", Choices: []string{"cuda", "metal", "rocm", "vulkan", "sycl", "cpu"}, Default: "the best",
		read: func(t typed, o *options) { o.Backend = catalog.Backend(t.text) },
	}, {
		Key: "threads", Title: "Threads", Value: &s.Threads, Measured: true,
		Help: "`number` of CPU threads", Default: "one per core",
		read:   func(t typed, o *options) { o.Threads = t.integer(count, 1, mostThreads) },
		phrase: func(o options) string { return phraseIf(o.Threads > 0, english.Plural(o.Threads, "thread", "")) },
	}, {
		Key: "kv-type", Title: "KV cache type", Value: &s.KVType, Term: "KV cache", Measured: true, needs: tunable,
		Help: "`type` of the KV cache", Choices: []string{"f16", "q8_0", "q5_1", "q5_0", "q4_1", "q4_0", "iq4_nl", "bf16", "f32"}, Default: "tuned",
		aliases: map[string]string{"fp16": "f16", "q8": "q8_0", "q4": "q4_0"},
		read:    func(t typed, o *options) { o.CacheType = estimator.CacheType(t.text) },
		phrase:  func(o options) string { return "KV cache " + string(cmp.Or(o.CacheType, estimator.CacheF16)) },
	}, {
		Key: "flash-attn", Title: "Flash attention", Value: &s.FlashAttn, Term: "Flash attention", Measured: true,
		Help: "flash attention", Choices: onOff, Default: "on",
		aliases: map[string]string{"auto": "on"},
		read:    func(t typed, o *options) { o.NoFlashAttention = t.text == "off" },
		phrase:  func(o options) string { return phraseIf(o.NoFlashAttention, "no flash attention") },
	}, {
		Key: "ubatch", Title: "Micro-batch", Value: &s.UBatch, Term: "Micro-batch", Measured: true, needs: tunable,
		Help: "`tokens` in a micro-batch", Default: "tuned",
		read:   func(t typed, o *options) { o.MicroBatch = t.integer(tokens, 1, mostBatch) },
		write:  func(x *estimate, _ workload) string { return grouped(x.Options.MicroBatch) },
		phrase: func(o options) string { return phraseIf(o.MicroBatch > 0, "micro-batch "+grouped(o.MicroBatch)) },
	}, {
		Key: "gpu-layers", Title: "GPU layers", Value: &s.GPULayers, Measured: true, needs: splits,
		Help: "`number` of layers on the GPU, or all", Default: "the fastest",
		read:   func(t typed, o *options) { typedSplit(o).GPULayers = t.layers() },
		phrase: splitPhrase,
	}, {
		Key: "cpu-moe", Title: "Experts in RAM", Value: &s.CPUMoE, Term: "MoE", Measured: true, needs: splits,
		Help: "`number` of layers whose experts stay in RAM, or all", Default: "the fastest",
		read:   func(t typed, o *options) { typedSplit(o).CPUExperts = t.layers() },
		phrase: splitPhrase,
	}, {
		Key: "tune", Title: "Tune", Value: &s.Tune, Term: "Tuning",
		Help: "choose the cache type, micro-batch, split mode and speculation that are left open", Choices: onOff, Default: "on",
		read: func(t typed, o *options) { o.Tune = t.text == "on" },
	}, {
		Key: "split-mode", Title: "Split mode", Value: &s.SplitMode, Measured: true, needs: func(r *catalog.RuntimeFacts) bool { return len(r.NoTensorSplit) > 0 },
		Help: "`mode` in which like cards share a model", Choices: []string{"layer", "tensor"}, Default: "tuned",
		read:   func(t typed, o *options) { o.SplitMode = estimator.SplitMode(t.text) },
		phrase: func(o options) string { return phraseIf(o.SplitMode == estimator.ByTensor, "tensor split") },
	}, {
		Key: "speculate", Title: "Speculation", Value: &s.Speculate, Term: "Speculation", Measured: true, needs: speculates,
		Help: "`method` of speculative decoding", Choices: []string{"off", "mtp", "draft", "ngram"}, Default: "tuned",
		aliases: map[string]string{"none": "off", "draft-mtp": "mtp", "draft-simple": "draft", "n-gram": "ngram", "ngram-mod": "ngram"},
		read:    func(t typed, o *options) { o.Speculate = estimator.Speculation(t.text) },
		phrase: func(o options) string {
			return phraseIf(o.Speculate != "" && o.Speculate != estimator.NoSpeculation, "speculation by "+string(o.Speculate))
		},
	}, {
		Key: "draft-max", Title: "Drafted tokens", Value: &s.DraftMax, Term: "Speculation", Measured: true, needs: speculates,
		Help: "the most `tokens` drafted in a step", Default: "the runtime's",
		read: func(t typed, o *options) { o.DraftMax = t.integer(count, 0, mostDrafted) },
	}, {
		Key: "draft-model", Title: "Draft model", Value: &s.DraftModel, Term: "Speculation", needs: speculates,
		Help: "the small `model` that drafts", Default: "the family's smallest",
	}, {
		Key: "shell", Title: "Shell", Value: &s.Shell,
		Help: "`shell` that commands are printed for", Choices: []string{"posix", "powershell"}, Labels: []string{"POSIX", "PowerShell"}, Default: "this system's",
		aliases: map[string]string{"sh": "posix", "bash": "posix", "zsh": "posix", "pwsh": "powershell"},
		read:    func(t typed, o *options) { o.Shell = t.text },
	}}
}
