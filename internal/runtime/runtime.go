// Package runtime is what Tokcast asks of a program that runs models: the one
// interface, launch plans, and finding and timing a server. Each runtime has its
// package below this one, and runtimes lists them.
package runtime

import (
	"context"
	"fmt"

	"tokcast/catalog"
)

// Runtime is the behaviour of one row of catalog.Runtimes.
type Runtime interface {
	ID() catalog.Runtime
	// Plan says how to run a model with the settings of its forecast.
	Plan(Launch) Plan
	// Folders lists where it keeps models of its own.
	Folders(Computer) []Folder
	// Program gives the path of its program, or "". Examine asks that for its version and backends.
	Program(Computer) string
	Examine(context.Context, Computer, *Installation)
	// Install is the official way to get it on a system.
	Install(goos string) Install
	// Downloads is the folder that it downloads into.
	Downloads(Computer) string
	// Starts reports whether a launch gets a server of its own, in place of the one that runs.
	Starts(*Installation, Launch) bool
	// Holds reports whether a server has a file already.
	Holds(*Server, catalog.Download) bool
	// TakesSlices reports whether it can run a GGUF file from anywhere, and keep nothing of it.
	TakesSlices(*Installation) bool
	// Serve carries out the session's plan, up to a loaded model.
	Serve(context.Context, *Session) error
	API
}

// API is how to talk to a running server.
type API interface {
	// Greet fills in the server's version and models, or fails if it is another program.
	Greet(ctx context.Context, s *Server) error
	// Request is the path and JSON body that ask for a streamed answer.
	Request(model, prompt string, answer int, trial Trial) (path string, body map[string]any)
	// Decode reads one line of that answer.
	Decode(line []byte) (Event, error)
	// Inspect adds what the server tells of a model once it is loaded.
	Inspect(ctx context.Context, c *Client, r *Result)
}

// Program is what a run was timed on: a runtime's server, or its benchmark. The
// zero Program is a server with OpenAI's API that is no runtime of ours.
type Program struct {
	Runtime catalog.Runtime
	Bench   bool
}

func (p Program) String() string {
	switch {
	case p.Runtime == "":
		return "OpenAI-compatible server"
	case p.Bench:
		return p.Runtime.Facts().Bench
	}
	return p.Runtime.Facts().Server
}

// MarshalText implements encoding.TextMarshaler.
func (p Program) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Program) UnmarshalText(name []byte) error {
	known := []Program{{}}
	for _, facts := range catalog.Runtimes() {
		known = append(known, Program{facts.ID, false}, Program{facts.ID, true})
	}
	for _, program := range known {
		if len(name) > 0 && program.String() == string(name) {
			*p = program
			return nil
		}
	}
	return fmt.Errorf("the program %.40q is unknown", name)
}
