package runtime

import (
	goruntime "runtime"

	"tokcast/internal/forecast/report"
)

// Command prints the plan for a shell: posix, powershell, or with "" this system's.
func (p Plan) Command(shell string) report.Command {
	c := report.Command{Notes: p.Notes, Link: p.Link, Incomplete: p.Incomplete}
	if shell == "powershell" || (shell == "" && goruntime.GOOS == "windows") {
		c.Line, c.Shell = p.powerShell(), "PowerShell"
	} else {
		c.Line, c.Shell = p.posix(), "a terminal"
	}
	return c
}

// serverStart is how many seconds a server is given to open its port.
const serverStart = "3"
