package runtime

import (
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// posix keeps variables, and a server in the background, within a subshell.
func (p Plan) posix() string {
	var env []string
	for _, v := range p.Env {
		env = append(env, v.Name+"="+v.posix())
	}
	var before string
	var steps []string
	for _, step := range p.Steps {
		if file := step.Needs; file != nil {
			steps = append(steps, `printf '%s\n' `+shellescape.QuoteCommand(file.Lines)+" > "+shellescape.Quote(file.Name))
		}
		if step.Background {
			before += step.posix() + " >/dev/null 2>&1 & trap 'kill $!' EXIT; sleep " + serverStart + "; "
		} else {
			steps = append(steps, step.posix())
		}
	}
	line := strings.Join(steps, " && ")
	if len(env) == 0 && before == "" {
		return line
	}
	if len(env) > 0 {
		before = "export " + strings.Join(env, " ") + "; " + before
	}
	return "(" + before + line + ")"
}

func (s Step) posix() string {
	line := shellescape.QuoteCommand(append([]string{s.Program}, s.Args...))
	for _, flag := range s.Found {
		line += " " + flag.Name + " " + flag.posix()
	}
	return line
}

func (v Variable) posix() string {
	if v.Lookups == nil {
		return shellescape.Quote(v.Value)
	}
	var finds []string
	for _, l := range v.Lookups {
		finds = append(finds, fmt.Sprintf("$(%s | grep -iE -m %d %s | grep -oE %s | paste -sd, -)",
			shellescape.QuoteCommand(l.Command), l.Count, shellescape.Quote(l.Line), shellescape.Quote(l.ID)))
	}
	return `"` + strings.Join(finds, ",") + `"`
}
