package runtime

import (
	"fmt"
	"regexp"
	"strings"

	"tokcast/internal/base/text"
)

// FaultKind is why a model could not be got running.
type FaultKind int

// The kinds of fault.
const (
	Broken FaultKind = iota
	NoNetwork
	Gated
	Missing
	DiskFull
	OutOfMemory
	PortInUse
	TooOld
	Hung
)

// Fault has a cause, what to do, and the runtime's own words.
type Fault struct {
	Kind FaultKind
	// Runtime is its title.
	Runtime, Said string
}

func (f *Fault) Error() string {
	cause := strings.ReplaceAll([...]string{
		Broken:      "@ failed. Try again; if it fails once more, update @",
		NoNetwork:   "the download could not reach its server. Check the connection and try again, which resumes it",
		Gated:       "the file's publisher asks you to sign in, or the file has gone. Accept its licence on Hugging Face and set HF_TOKEN, or choose another model",
		Missing:     "the file is no longer published under that name. Choose another quantization or model",
		DiskFull:    "the disk is full. Free some space and try again, which resumes the download",
		OutOfMemory: "the model ran out of memory. Close other programs, or take a safer plan",
		PortInUse:   "another program took the port. Try again",
		TooOld:      "@ is too old for this model. Update it, or choose an older model",
		Hung:        "@ stopped responding. Try again; a download resumes",
	}[f.Kind], "@", f.Runtime)
	if f.Said == "" {
		return cause
	}
	return fmt.Sprintf("%s (%.300s)", cause, text.Printable(f.Said))
}

// signs are what the runtimes, their drivers and Go's network code say, the surest first.
var signs = []struct {
	kind    FaultKind
	pattern string
}{
	{DiskFull, `no space left|not enough (disk )?space|disk (is )?full|error writing to file`},
	{OutOfMemory, `out of (device |host )?memory|outofdevicememory|failed to allocate|unable to allocate|requires more system memory|insufficient (system )?(memory|resources)|signal: killed`},
	{PortInUse, `address already in use|couldn't bind|only one usage of each socket`},
	{TooOld, `unknown (model )?architecture|newer version of|invalid argument: -|unknown pre-tokenizer|model type \S+ not supported|unrecognized arguments`},
	{Gated, `\b40[13]\b|gated|unauthorized|forbidden`},
	{NoNetwork, `no such host|dial tcp|could not establish connection|connection (refused|reset|error|failed)|network is unreachable|name resolution|timed? ?out|max retries`},
	{Missing, `\b404\b|file does not exist|not found in|no gguf|repository not found|model not found`},
}

var complaint = regexp.MustCompile(`(?i)\b(error|fail|panic|abort|exception|couldn't|cannot|unable)|^[\d. ]* E `)

// remark is llama.cpp's level for what is no fault, such as a preset that a repository lacks.
var remark = regexp.MustCompile(`^[\d.]+ [ID] `)

// Diagnose names the fault that an error and a program's log tell of. Only the log's complaints count.
func Diagnose(runtime, said, log string) *Fault {
	lines := []string{said}
	for line := range strings.Lines(log) {
		if complaint.MatchString(line) && !remark.MatchString(line) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	for _, sign := range signs {
		pattern := regexp.MustCompile(`(?i)(^|[^.\d])(` + sign.pattern + `)`)
		for _, line := range lines {
			if pattern.MatchString(line) {
				return &Fault{sign.kind, runtime, line}
			}
		}
	}
	if len(lines) > 1 {
		said += ": " + lines[1]
	}
	return &Fault{Broken, runtime, said}
}
