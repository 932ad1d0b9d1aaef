package runtime

import (
	"fmt"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// Launch is what to run.
type Launch struct {
	*estimator.Estimate
	// Batching is nil for the runtime's own. Only a runtime that Schedules takes it.
	Batching *Batching
}

// Batching is how a server shares its steps among conversations.
type Batching struct {
	// Chunk is the most tokens of prompts in one step, or 0 for the runtime's default.
	Chunk int
	// Fixed admits no conversation until those of a batch have all ended.
	Fixed bool
	// Forgets reads each prompt afresh.
	Forgets bool
	// Cache is the RAM for idle conversations.
	Cache catalog.Bytes
}

// Plan runs a model. It becomes a shell's text only when it is printed.
type Plan struct {
	// Env is given to every step.
	Env   []Variable
	Steps []Step
	// Least, unless it is empty, is the oldest version of the runtime that loads the file.
	Least string
	// Link, if there is one, opens the file in the runtime's own window.
	Link string
	// Notes say what must be filled in, or what the steps cannot carry.
	Notes []string
	// Incomplete says that a step has a part to fill in.
	Incomplete bool
}

// Step starts one program.
type Step struct {
	// Needs, if not nil, is written first.
	Needs   *TextFile
	Program string
	Args    Args
	// Found follow the Args, each as a flag and its value.
	Found []Variable
	// Background marks a server that the later steps talk to, and that ends with them.
	Background bool
}

// TextFile is a small file in the working folder.
type TextFile struct {
	Name  string
	Lines []string
}

// Variable is a name with a value, or with look-ups whose finds, joined by commas, are its value.
type Variable struct {
	Name, Value string
	Lookups     []Lookup
}

// Lookup finds the ids of devices, whose order differs between drivers, when a plan is
// carried out. Of the lines that a program prints, it takes the first Count that match
// Line, whatever their case, and from each what matches ID. Both are in the part of
// regular expressions that POSIX, .NET and Go share.
type Lookup struct {
	Command  Args
	Line, ID string
	Count    int
}

// Args are a program's arguments.
type Args []string

// Add appends arguments.
func (a *Args) Add(more ...string) { *a = append(*a, more...) }

// AddIf appends arguments where they apply.
func (a *Args) AddIf(applies bool, more ...string) {
	if applies {
		a.Add(more...)
	}
}

// Note adds a note.
func (p *Plan) Note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Placeholder marks a name that we do not know, and will not guess.
func (p *Plan) Placeholder(what string, l Launch) string {
	p.Incomplete = true
	title := report.Title(&l.Summary)
	p.Note("Tokcast knows no %s of %s. If you find or make one, put it in place of the part in <angle brackets>.", what, title)
	return fmt.Sprintf("<%s of %s>", what, title)
}

// File is the file to run. It is empty where none is known, or where its name cannot stand on one visible line.
func (l Launch) File() catalog.Download {
	if d := l.Download; d != nil && text.IsPrintable(d.Repo+d.File+d.Tag+d.Path+d.Projector) {
		return *d
	}
	return catalog.Download{}
}

// WhollyOnGPU reports whether no whole layer stays in RAM, though experts may.
func (l Launch) WhollyOnGPU() bool { return l.HostLayers == 0 && l.Options.Split.GPULayers > 0 }

// GPULayers is the count for llama.cpp's -ngl. For all layers it is more than any model
// has, since a file may hold MTP blocks that we do not know of.
func (l Launch) GPULayers() int {
	if l.WhollyOnGPU() {
		return 999
	}
	return l.Options.Split.GPULayers
}

// ServedName is a name for the model that every runtime takes: "qwen3-8b-q4_k_m".
func (l Launch) ServedName() string {
	pieces := strings.FieldsFunc(strings.ToLower(report.Title(&l.Summary)), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' && r != '_' })
	const longest = 70 // Ollama takes names of up to 80 characters
	return fmt.Sprintf("%.*s", longest, strings.Join(pieces, "-"))
}
