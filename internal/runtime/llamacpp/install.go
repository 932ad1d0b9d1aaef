package llamacpp

import (
	"context"
	"regexp"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/runtime"
)

// Program implements runtime.Runtime.
func (Runtime) Program(c runtime.Computer) string {
	return c.FindProgram("llama-server", runtime.Under(c.PathIn("LOCALAPPDATA"), "Microsoft/WinGet/Links"))
}

var buildNumber = regexp.MustCompile(`(?:build |version: )(\d{3,})\b`)

// Examine asks which backends this build has devices for, since a build for the CPU alone looks like any other.
func (Runtime) Examine(ctx context.Context, c runtime.Computer, in *runtime.Installation) {
	if in.Program == "" {
		return
	}
	in.Version = ""
	if match := buildNumber.FindStringSubmatch(c.Output(ctx, in.Program, "--version")); match != nil {
		in.Version = "b" + match[1]
	}
	_, devices, listed := strings.Cut(c.Output(ctx, in.Program, "--list-devices"), "Available devices:")
	if !listed {
		return
	}
	in.Backends = []catalog.Backend{catalog.CPUOnly}
	for backend, prefix := range prefixes {
		if strings.Contains(devices, " "+prefix+"0:") {
			in.Backends = append(in.Backends, backend)
		}
	}
	if strings.Contains(devices, " MTL0:") || strings.Contains(devices, " Metal:") {
		in.Backends = append(in.Backends, catalog.Metal)
	}
}

// Install follows llama.cpp's docs/install.md.
func (Runtime) Install(goos string) runtime.Install {
	install := runtime.Install{Page: "https://github.com/ggml-org/llama.cpp/releases"}
	install.Command = map[string]string{"windows": "winget install llama.cpp", "darwin": "brew install llama.cpp"}[goos]
	return install
}
