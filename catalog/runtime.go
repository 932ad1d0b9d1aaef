package catalog

import (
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
	// Coefficients names its own speed coefficients. It is empty for llama.cpp's.
	Coefficients string
	// Backend, unless it is empty, is the only one that it has. Needs names that hardware.
	Backend Backend
	Needs   string
	// Splits says that it can keep a part of a model in RAM.
	Splits bool
	// Tunable says that its cache type and micro-batch can be set.
	Tunable bool
	// Schedules says that its batching is llama-server's, and can be set.
	Schedules bool
	// PromptCache is the RAM in which it keeps idle conversations.
	PromptCache Bytes
	// Server and Bench name its programs, and Port is where its server listens.
	Server, Bench, Port string
	// Tagged says that it keeps models under tags, in files that have no name of their own.
	Tagged bool
	// TellsLoad says that its server reports how long a model took to load.
	TellsLoad bool
	// FolderVariable, if it has one, moves its models to another folder.
	FolderVariable string
	// Source is where to get it, and ChatPage where its server offers a chat.
	Source, ChatPage string

	microBatches []microBatch
	// oldest has its backends, each with the oldest GPUs that it drives.
	oldest map[Backend][]Target
}

// microBatch is a runtime's default for contexts above a length.
type microBatch struct{ above, tokens int }

var allRuntimes = sync.OnceValue(func() []*RuntimeFacts {
	return readTable("runtimes.csv", func(r row) *RuntimeFacts {
		yes := func(column string) bool { return r.Text(column) == "yes" }
		return &RuntimeFacts{
			ID: Runtime(r.Text("id")), Title: r.Text("title"), Aliases: strings.Fields(r.Text("aliases")),
			Format: Format(r.Text("format")), Coefficients: r.Text("coefficients"),
			Backend: Backend(r.Text("backend")), Needs: r.Text("needs"),
			Splits: yes("splits"), Tunable: yes("tunable"), Schedules: yes("schedules"),
			PromptCache: MiB.Times(r.Number("prompt_cache_mib")),
			Source:      r.Text("source"), ChatPage: r.Text("chat_page"),
			Server: r.Text("server"), Bench: r.Text("bench"), Port: r.Text("port"),
			Tagged: yes("tagged"), TellsLoad: yes("tells_load"), FolderVariable: r.Text("folder_variable"),
			microBatches: readMicroBatches(r.Text("micro_batch")), oldest: readOldest(r.Text("oldest")),
		}
	})
})

// readMicroBatches reads "512 4096:1024": 512 tokens, and 1,024 above a context of 4,096.
func readMicroBatches(cell string) (steps []microBatch) {
	for step := range strings.FieldsSeq("0:" + cell) {
		above, tokens, _ := strings.Cut(step, ":")
		steps = append(steps, microBatch{must(strconv.Atoi(above)), must(strconv.Atoi(tokens))})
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

// MicroBatch is how many tokens of a prompt it reads at a time, by default, where
// each conversation has that context.
func (r *RuntimeFacts) MicroBatch(context int) (tokens int) {
	for _, step := range r.microBatches {
		if context > step.above || tokens == 0 {
			tokens = step.tokens
		}
	}
	return tokens
}

// Loads reports whether the runtime can load a file of that quantization.
func (r *RuntimeFacts) Loads(q *Quant) bool { return q.Format == r.Format || q.alsoIn == r.Format }

// RunsOn reports whether the machine has the hardware that the runtime needs.
func (r *RuntimeFacts) RunsOn(m *Machine) bool {
	gpus := m.Accelerators()
	return r.Backend == "" || (len(gpus) == 1 && slices.Contains(gpus[0].Backends(), r.Backend))
}
