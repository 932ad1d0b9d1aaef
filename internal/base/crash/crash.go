// Package crash turns a panic into a report in a file, and words that say where.
//
// No code runs after a panic on another goroutine, so the runtime appends its
// trace to a pending file, which the next start turns into the report. The files
// are in the user's cache folder, so that a run that saves nothing leaves the
// store as it was.
package crash

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"tokcast/internal/base/version"
)

// Program is the name of a program whose crashes are reported.
type Program string

// The two programs.
const (
	Window Program = "tokcast"
	CLI    Program = "tokcast-cli"
)

// Watch has the runtime record a panic on any goroutine, or a fatal error.
// Where no file can be written, the trace goes to standard error alone.
func (p Program) Watch() {
	if pending, err := p.openPending(); err == nil {
		defer pending.Close()
		_ = debug.SetCrashOutput(pending, debug.CrashOptions{}) // it keeps a handle of its own
	}
}

// Catch is deferred in main. It reports a panic at once, and ends the program with
// status 1. If tell cannot be sure that it was seen, the next start tells again.
func (p Program) Catch(tell func(message string) (seen bool)) {
	cause := recover()
	if cause == nil {
		return
	}
	trace := fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack())
	if pending, err := p.openPending(); err == nil {
		_, _ = pending.WriteString(trace) // a failure shows as no report
		pending.Close()
	}
	if path := p.writeReport(); path == "" {
		tell("Tokcast has crashed, and no report could be saved.\n" + trace)
	} else if tell("Tokcast has crashed. A report is in " + path) {
		p.forget()
	}
	os.Exit(1)
}

// UnseenReport gives the path of the report of a crash that the user has not been
// told of, once. It is empty where there is none.
func (p Program) UnseenReport() string {
	path := p.writeReport()
	if path != "" {
		p.forget()
	}
	return path
}

// pendingPath has the version in it, so that a report never names a later one.
// It is empty where the user has no cache folder.
func (p Program) pendingPath() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "tokcast", string(p)+"-"+version.Number+".pending")
}

func (p Program) openPending() (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(p.pendingPath()), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(p.pendingPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

// forget empties the pending file, which other running copies may hold open.
func (p Program) forget() { _ = os.Truncate(p.pendingPath(), 0) }

// writeReport copies the pending trace to a file named for the time of the crash.
func (p Program) writeReport() (path string) {
	info, err := os.Stat(p.pendingPath())
	if err != nil || info.Size() == 0 {
		return ""
	}
	trace, err := os.ReadFile(p.pendingPath())
	if err != nil {
		return ""
	}
	path = filepath.Join(filepath.Dir(p.pendingPath()), fmt.Sprintf("%s-crash-%s.txt", p, info.ModTime().Format("20060102-150405")))
	report := fmt.Appendf(nil, "%s\n%s, %s, %s/%s\n\n%s", version.Line, p, runtime.Version(), runtime.GOOS, runtime.GOARCH, trace)
	if os.WriteFile(path, report, 0o600) != nil {
		return ""
	}
	return path
}
