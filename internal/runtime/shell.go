package runtime

import (
	"strings"

	"al.essio.dev/pkg/shellescape"

	"tokcast/internal/forecast/report"
)

// Command prints the plan for a POSIX shell.
func (p Plan) Command() report.Command {
	var parts []string
	for _, step := range p.Steps {
		if file := step.Needs; file != nil {
			parts = append(parts, `printf '%s\n' `+shellescape.QuoteCommand(file.Lines)+" > "+shellescape.Quote(file.Name))
		}
		parts = append(parts, step.posix())
	}
	return report.Command{Line: strings.Join(parts, " && "), Notes: p.Notes, Incomplete: p.Incomplete}
}

func (s Step) posix() string {
	var words []string
	for _, v := range s.Env {
		words = append(words, v.Name+"="+shellescape.Quote(v.Value))
	}
	words = append(words, shellescape.QuoteCommand(append([]string{s.Program}, s.Args...)))
	if s.Background {
		words = append(words, "& sleep 3")
	}
	return strings.Join(words, " ")
}
