package guard

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps the console's Ctrl+C from a guardian.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

func grouped() *syscall.SysProcAttr { return Hidden() }

// Hidden keeps a program from opening a console window.
func Hidden() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// askToEnd ends the whole tree, since Windows has no gentler signal for a program with no console.
func askToEnd(p *os.Process) {
	if errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone) {
		return
	}
	cmd := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid))
	cmd.SysProcAttr = Hidden()
	_ = cmd.Run()
}

func kill(p *os.Process) { _ = p.Kill() }
