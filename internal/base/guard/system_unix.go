//go:build unix

package guard

import (
	"os"
	"syscall"
)

// detached keeps the terminal's Ctrl+C and hang-up from a guardian.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// Hidden keeps a program from opening a console window, where the system has such.
func Hidden() *syscall.SysProcAttr { return nil }

func askToEnd(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGTERM) }

func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
