package lmstudio

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"tokcast/internal/runtime"
)

// Program looks where the app puts lms too.
func (Runtime) Program(c runtime.Computer) string {
	return c.FindProgram("lms", runtime.Under(c.Home, ".lmstudio/bin"))
}

// Examine finds a server on another port than the usual, which starting one would move.
func (r Runtime) Examine(ctx context.Context, c runtime.Computer, in *runtime.Installation) {
	if in.Server != nil {
		return
	}
	var status struct {
		Running bool
		Port    int
	}
	out := c.Output(ctx, in.Program, "server", "status", "--json")
	if json.NewDecoder(strings.NewReader(out[max(strings.Index(out, "{"), 0):])).Decode(&status) != nil || !status.Running {
		return
	}
	if servers, err := (runtime.Finder{Runtimes: []runtime.Runtime{r}}).Find(ctx, fmt.Sprint("127.0.0.1:", status.Port)); err == nil {
		in.Server = servers[0]
	} else {
		in.Program = "" // its server runs, and is not ours to start
	}
}

// Install implements runtime.Runtime.
func (Runtime) Install(string) runtime.Install {
	return runtime.Install{Page: "https://lmstudio.ai/download"}
}
