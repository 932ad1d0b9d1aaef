package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is how long a window may take before it counts as hung.
const patience = time.Minute

// display is a private X server whose pixels can be read.
type display struct {
	name string
	// pixels has four bytes for each: blue, green, red and one unused.
	pixels []byte
}

func startDisplay(t testing.TB, options ...string) *display {
	t.Helper()
	if _, err := exec.LookPath("Xvfb"); err != nil {
		t.Skip("Xvfb is not installed")
	}
	dir := t.TempDir()
	server := exec.Command("Xvfb", append(options, "-displayfd", "1", "-screen", "0", "1366x768x24", "-fbdir", dir, "-nolisten", "tcp", "-noreset", "-nocursor")...)
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { stop(server) })
	number, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)

	file, err := os.OpenFile(filepath.Join(dir, "Xvfb_screen0"), os.O_RDWR, 0)
	check(t, err)
	defer file.Close()
	info, err := file.Stat()
	check(t, err)
	dump, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	check(t, err)
	t.Cleanup(func() { check(t, syscall.Munmap(dump)) })
	// An XWD file has a header, then a table of colours, then the pixels.
	const colorCountAt, colorSize = 76, 12
	start := binary.BigEndian.Uint32(dump) + colorSize*binary.BigEndian.Uint32(dump[colorCountAt:])
	return &display{":" + strings.TrimSpace(number), dump[start:]}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stop(cmd *exec.Cmd) {
	_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
	// Even an empty Fyne window now and then outlives that signal.
	defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait()
}

// command prepares a program for the display, in the light theme and a home of its own.
func (d *display) command(t testing.TB, program, home string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.name, "FYNE_THEME=light", "FYNE_SCALE=1", "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "TOKCAST_HOME="+home)
	return cmd
}

// painted reports whether anything covers the server's black at the screen's middle.
func (d *display) painted() bool { return d.pixels[4*(1366*384+683)] != 0 }

// controlled reports whether the app's controls are drawn: the sidebar's first
// entry has the accent's wash.
func (d *display) controlled() bool { return d.washed(10) }

// advised reports whether Home has its recommendation: only that puts the accent's
// wash to the right of the sidebar.
func (d *display) advised() bool { return d.washed(400) }

func (d *display) washed(x int) bool {
	wash := []byte{0xfd, 0xed, 0xeb}
	for y := range 768 {
		if at := 4 * (1366*y + x); bytes.HasPrefix(d.pixels[at:], wash) && bytes.HasPrefix(d.pixels[at+40:], wash) {
			return true
		}
	}
	return false
}

func waitFor(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// peakMegabytes is the most memory that a process has held.
func peakMegabytes(t testing.TB, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	check(t, err)
	kibibytes, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	check(t, err)
	return kibibytes * 1024 / 1e6
}

func build(t testing.TB, pkg string, flags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), filepath.Base(pkg))
	if out, err := exec.Command("go", slices.Concat([]string{"build", "-tags", "migrated_fynedo,no_emoji", "-o", program}, flags, []string{pkg})...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}
