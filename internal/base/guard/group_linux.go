package guard

import "syscall"

// grouped lets a program be ended with its children, and ends it even if its guardian is killed.
func grouped() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
