//go:build unix && !linux

package guard

import "syscall"

// grouped lets a program be ended with its children.
func grouped() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
