package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Runtime is the id of a program that runs models, such as "ollama". Code asks
// for its Facts, and never which one it is.
type Runtime string

// RuntimeFacts is what forecasts and their wording need to know of a runtime.
type RuntimeFacts struct {
	ID    Runtime
	Title string
	// Aliases are other names by which people know it.
	Aliases []string
	// Format is that of the files that it loads.
	Format Format
	// Hosts, unless it is empty, is a format that it hands to that format's own engine.
	Hosts Format
	// Coefficients names its own speed coefficients. It is empty for llama.cpp's.
	Coefficients string
	// Backend, unless it is empty, is the only one that it has. Needs names that hardware.
	Backend Backend
	Needs   string
	// Splits says that it can keep a part of a model in RAM.
	Splits bool
	// Experts says that this part can be the experts alone. Where FitMargin is not 0, the
	// runtime chooses them itself, and leaves so much of the GPU's memory free.
	Experts   bool
	FitMargin Bytes
	// Tunable says that its cache type and micro-batch can be set.
	Tunable bool
	// Schedules says that its batching is llama-server's, and can be set.
	Schedules bool
	// PromptCache is the RAM in which it keeps idle conversations.
	PromptCache Bytes
	// Checkpoints is the most copies that it keeps, for each conversation, of a cache that cannot be rolled back.
	Checkpoints int
	// LoadsProjector says that it always loads a vision model's projector.
	LoadsProjector bool
	// OneSlot lists the architectures that it serves to one conversation at a time.
	OneSlot []string
	// Speculates lists its methods, and mtp-apart if it fetches a head from a side file. MTP lists the
	// architectures whose own head it runs, and TunesFrom is its oldest version that is known to take these settings.
	Speculates, MTP []string
	TunesFrom       string
	// NoTensorSplit lists the architectures that it will not split by tensor. It is empty where it splits none.
	NoTensorSplit []string
	// Server and Bench name its programs, and Port is where its server listens.
	Server, Bench, Port string
	// Tagged says that it keeps models under tags, in files that have no name of their own.
	Tagged bool
	// TellsLoad says that its server reports how long a model took to load.
	TellsLoad bool
	// FolderVariable, if it has one, moves its models to another folder.
	FolderVariable string
	// Imports says that it copies a file from elsewhere into its own folder.
	Imports bool
	// Easiest marks the one for a newcomer: it has one installer for every system and GPU.
	Easiest bool
	// Source is where to get it, and ChatPage where its server offers a chat.
	Source, ChatPage string

	microBatches []microBatch
	// oldest has its backends, each with the oldest GPUs that it drives.
	oldest map[Backend][]Target
}

// microBatch is a runtime's default for contexts above a length, where the model
// takes at most a percentage of the memory.
type microBatch struct{ above, tokens, percent int }

var allRuntimes = sync.OnceValue(func() []*RuntimeFacts {
	return readTable("runtimes.csv", func(r row) *RuntimeFacts {
		yes := func(column string) bool { return r.Text(column) == "yes" }
		return &RuntimeFacts{
			ID: Runtime(r.Text("id")), Title: r.Text("title"), Aliases: strings.Fields(r.Text("aliases")),
			Format: Format(r.Text("format")), Coefficients: r.Text("coefficients"),
			Backend: Backend(r.Text("backend")), Needs: r.Text("needs"),
			Splits: yes("splits"), Tunable: yes("tunable"), Schedules: yes("schedules"),
			Hosts: Format(r.Text("hosts")), Experts: yes("experts"), FitMargin: MiB.Times(r.Number("fit_margin_mib")),
			Checkpoints: int(r.Number("checkpoints")), LoadsProjector: yes("loads_projector"), OneSlot: strings.Fields(r.Text("one_slot")),
			PromptCache: MiB.Times(r.Number("prompt_cache_mib")),
			Source:      r.Text("source"), ChatPage: r.Text("chat_page"),
			Server: r.Text("server"), Bench: r.Text("bench"), Port: r.Text("port"),
			Imports: yes("imports"), Easiest: yes("easiest"), Tagged: yes("tagged"), TellsLoad: yes("tells_load"), FolderVariable: r.Text("folder_variable"),
			Speculates: strings.Fields(r.Text("speculates")), MTP: strings.Fields(r.Text("mtp")), TunesFrom: r.Text("tunes_from"), NoTensorSplit: strings.Fields(r.Text("no_tensor_split")),
			microBatches: readMicroBatches(r.Text("micro_batch")), oldest: readOldest(r.Text("oldest")),
		}
	})
})

// readMicroBatches reads "512 4096:1024:75": 512 tokens, and 1,024 above a context of 4,096
// for a model that takes up to 75% of the memory.
func readMicroBatches(cell string) (steps []microBatch) {
	for step := range strings.FieldsSeq(cell) {
		var b microBatch
		if _, err := fmt.Sscanf(step, "%d:%d:%d", &b.above, &b.tokens, &b.percent); err != nil {
			b = microBatch{tokens: must(strconv.Atoi(step))}
		}
		steps = append(steps, b)
	}
	return steps
}

// Runtimes lists the runtimes, the default first.
func Runtimes() []*RuntimeFacts { return allRuntimes() }

// DefaultRuntime is the one that forecasts are for unless another is chosen.
func DefaultRuntime() Runtime { return allRuntimes()[0].ID }

// Facts are the default runtime's for the empty id, and nil for an unknown one.
func (r Runtime) Facts() *RuntimeFacts {
	for _, facts := range allRuntimes() {
		if facts.ID == r || r == "" {
			return facts
		}
	}
	return nil
}

// MicroBatch is how many tokens of a prompt it reads at a time, by default, with that
// context and for a model that fills that share of the memory.
func (r *RuntimeFacts) MicroBatch(context int, filled float64) (tokens int) {
	for _, step := range r.microBatches {
		if tokens == 0 || (context > step.above && 100*filled <= float64(step.percent)) {
			tokens = step.tokens
		}
	}
	return tokens
}

// Hosting gives the facts under which it runs a file of the format that it Hosts: those
// of that format's engine, under its own name and with its own ways to fetch and serve.
func (r *RuntimeFacts) Hosting() *RuntimeFacts {
	hosted := *r.Hosts.Runtime()
	hosted.ID, hosted.Title, hosted.Tagged, hosted.Source, hosted.ChatPage = r.ID, r.Title, r.Tagged, r.Source, r.ChatPage
	hosted.Server, hosted.Port, hosted.TellsLoad = r.Server, r.Port, r.TellsLoad
	return &hosted
}

// Loads reports whether the runtime can load a file of that quantization.
func (r *RuntimeFacts) Loads(q *Quant) bool { return q.Format == r.Format || q.alsoIn == r.Format }

// RunsOn reports whether the machine has the hardware that the runtime needs.
func (r *RuntimeFacts) RunsOn(m *Machine) bool {
	gpus := m.Accelerators()
	return r.Backend == "" || (len(gpus) == 1 && slices.Contains(gpus[0].Backends(), r.Backend))
}
