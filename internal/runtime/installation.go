package runtime

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/base/guard"
)

// Installation is a runtime as it was found: its program, a running server, or both.
type Installation struct {
	Runtime Runtime
	Program string
	Server  *Server
	// Version is empty, and Backends nil, where they are unknown.
	Version  string
	Backends []catalog.Backend
}

// Title names it: "Ollama 0.24.0".
func (in *Installation) Title() string {
	return strings.TrimSpace(in.Runtime.ID().Facts().Title + " " + in.Version)
}

// Older reports whether it is known to be older than a version such as "0.30.9" or "b9494".
func (in *Installation) Older(version string) bool {
	numbers := func(text string) (all []int) {
		for _, digits := range strings.FieldsFunc(strings.Split(text, "-")[0], func(r rune) bool { return r < '0' || r > '9' }) {
			n, _ := strconv.Atoi(digits)
			all = append(all, n)
		}
		return all
	}
	// A build from source may call itself 0.0.0, or build 1.
	own := numbers(in.Version)
	return len(own) > 0 && slices.Max(own) > 1 && slices.Compare(own, numbers(version)) < 0
}

// Install says how to get a runtime from its makers. Command may be empty.
type Install struct {
	Page    string `json:"page"`
	Command string `json:"command"`
}

// FindProgram looks on the PATH, and then in the folders, which a program that was
// started from a menu often lacks. It gives "" for none.
func (c Computer) FindProgram(name string, folders ...string) string {
	if c.Getenv == nil {
		return ""
	}
	usual := []string{Under(c.Home, ".local/bin"), Under(c.Root, "opt/homebrew/bin"), Under(c.Root, "usr/local/bin"), Under(c.Root, "home/linuxbrew/.linuxbrew/bin")}
	for _, dir := range slices.Concat(filepath.SplitList(c.Getenv("PATH")), folders, usual) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) {
			return path
		}
	}
	return ""
}

// Output runs a program that only reports, and gives all that it printed.
func (c Computer) Output(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.SysProcAttr, cmd.WaitDelay = append([]string{}, c.Environ...), guard.Hidden(), time.Second
	out, _ := cmd.CombinedOutput() // what it did not print stays unknown
	return string(out)
}
