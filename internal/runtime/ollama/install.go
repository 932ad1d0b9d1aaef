package ollama

import (
	"context"
	"regexp"

	"tokcast/internal/runtime"
)

// Program looks where the installers put it too.
func (Runtime) Program(c runtime.Computer) string {
	return c.FindProgram("ollama", runtime.Under(c.Root, "Applications/Ollama.app/Contents/Resources"), runtime.Under(c.PathIn("LOCALAPPDATA"), "Programs/Ollama"))
}

var versionLine = regexp.MustCompile(`(?s).*version is (\S+)`)

// Examine asks the program only where no server has told its version.
func (Runtime) Examine(ctx context.Context, c runtime.Computer, in *runtime.Installation) {
	if in.Server != nil {
		return
	}
	c.Environ = append(c.Environ[:len(c.Environ):len(c.Environ)], "OLLAMA_HOST=127.0.0.1:0") // so that it asks no server
	if match := versionLine.FindStringSubmatch(c.Output(ctx, in.Program, "--version")); match != nil {
		in.Version = match[1]
	}
}

// Install follows Ollama's README.
func (Runtime) Install(goos string) runtime.Install {
	install := runtime.Install{Page: "https://ollama.com/download"}
	if goos == "linux" {
		install.Command = "curl -fsSL https://ollama.com/install.sh | sh"
	}
	return install
}
