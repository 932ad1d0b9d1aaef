package runtime

import (
	"fmt"

	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// Launch is what to run.
type Launch struct {
	*estimator.Estimate
	// Folder, unless it is empty, holds the model's safetensors files on this computer.
	Folder string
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
}

// Plan runs a model. It becomes a shell's text only when it is printed.
type Plan struct {
	Steps []Step
	// Notes say what must be filled in, or what the steps cannot carry.
	Notes []string
	// Incomplete says that a step has a part to fill in.
	Incomplete bool
}

// Step starts one program.
type Step struct {
	// Needs, if not nil, is written first.
	Needs   *TextFile
	Env     []Variable
	Program string
	Args    Args
	// Background marks a server that the later steps talk to.
	Background bool
}

// TextFile is a small file in the working folder.
type TextFile struct {
	Name  string
	Lines []string
}

// Variable is one of a program's environment.
type Variable struct{ Name, Value string }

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
	p.Note("Tokcast knows no %s of %s. Search Hugging Face for the model, and replace the part in <angle brackets>.", what, title)
	return fmt.Sprintf("<%s of %s>", what, title)
}

// HubRepo is the repository of the GGUF file, or "" where it is unknown or is
// known to lack the file.
func (p *Plan) HubRepo(l Launch) string {
	m := l.Model
	_, listed := m.Files[l.Quant.Name]
	allListed := m.Source != nil && m.Source.Quant != ""
	if m.GGUFRepo == "" || (!listed && (allListed || !l.Quant.Staple())) {
		return ""
	}
	if !listed {
		p.Note("We have not seen %s in %s; most repositories have it.", l.Quant.Name, m.GGUFRepo)
	}
	return m.GGUFRepo
}

// LocalFile is the path of the GGUF file, or "". A path that cannot stand on
// one visible line is left for the user to fill in.
func (l Launch) LocalFile() string {
	if s := l.Model.Source; s.Holds(l.Quant) && text.IsPrintable(s.Path+s.Projector) {
		return s.Path
	}
	return ""
}
