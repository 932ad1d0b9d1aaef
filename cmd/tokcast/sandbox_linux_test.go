package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// confinement has bubblewrap give a program no network, none of the user's files
// or variables, and nowhere to write but a small home that ends with it. Shared
// memory stays shared, since frames reach the X server through it.
const confinement = `--unshare-user --unshare-net --unshare-pid --as-pid-1 --die-with-parent --new-session --clearenv
	--ro-bind /usr /usr --ro-bind-try /lib /lib --ro-bind-try /lib64 /lib64 --ro-bind /sys /sys
	--ro-bind-try /etc/fonts /etc/fonts --ro-bind-try /etc/ld.so.cache /etc/ld.so.cache
	--proc /proc --remount-ro /proc --dev-bind /dev/null /dev/null --size 100000000 --tmpfs /home --chdir /home
	--setenv HOME /home --setenv TOKCAST_HOME /home/tokcast --setenv TMPDIR /home
	--setenv LANG en_US.UTF-8 --setenv FYNE_THEME light --setenv FYNE_SCALE 1`

// sandboxed is a window that any input leaves harmless.
type sandboxed struct {
	*display
	t       testing.TB
	pid     int
	id, log string
	ended   chan struct{}
}

func (d *display) sandbox(t testing.TB, program string) *sandboxed {
	t.Helper()
	if out, err := exec.Command("bwrap", append(strings.Fields(confinement), "/usr/bin/true")...).CombinedOutput(); err != nil {
		t.Skipf("random input is safe only under bubblewrap, which does not run here: %v %s", err, out)
	}
	s := &sandboxed{display: d, t: t, log: filepath.Join(t.TempDir(), "log"), ended: make(chan struct{})}
	log, err := os.Create(s.log)
	check(t, err)
	defer log.Close()
	socket := "/tmp/.X11-unix/X" + d.name[1:]
	cmd := exec.CommandContext(t.Context(), "bwrap", append(strings.Fields(confinement), "--ro-bind", socket, socket, "--setenv", "DISPLAY", d.name,
		"--ro-bind", program, "/program", "--remount-ro", "/", "--info-fd", "3", "/program")...)
	info, infoEnd, err := os.Pipe()
	check(t, err)
	defer info.Close()
	cmd.Stderr, cmd.ExtraFiles = log, []*os.File{infoEnd}
	check(t, cmd.Start())
	check(t, infoEnd.Close())
	go func() {
		_ = cmd.Wait() // any end before the test's is a failure, whatever its status
		close(s.ended)
	}()
	t.Cleanup(func() { <-s.ended })
	var child struct {
		PID int `json:"child-pid"`
	}
	check(t, json.NewDecoder(info).Decode(&child))
	s.pid = child.PID
	s.await("its first frame", d.painted)
	s.id = s.xdotool("search", "--onlyvisible", "--name", "^(Tokcast|Empty)")
	s.xdotool("windowmove", s.id, "0", "0", "windowfocus", s.id)
	return s
}

func (s *sandboxed) xdotool(args ...string) string {
	s.t.Helper()
	cmd := exec.Command("xdotool", args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.name, "LC_ALL=C.UTF-8")
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("xdotool %q: %v: %s\nThe window said: %s", args, err, out, s.said())
	}
	return strings.TrimSpace(string(out))
}

func (s *sandboxed) said() string {
	log, err := os.ReadFile(s.log)
	check(s.t, err)
	return string(log)
}

// await fails with the window's stacks where it has crashed or frozen.
func (s *sandboxed) await(what string, done func() bool) {
	s.t.Helper()
	for limit := time.After(patience); !done(); {
		select {
		case <-s.ended:
			s.t.Fatalf("the window ended before %s: %s", what, s.said())
		case <-limit:
			check(s.t, syscall.Kill(s.pid, syscall.SIGQUIT))
			<-s.ended
			s.t.Fatalf("the window froze before %s: %s", what, s.said())
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// resize waits until the window has taken a size. It marks a pixel just outside
// the window and grows over it, so the mark stays until the window has caught up
// with its events. It asks again, lest a quick pair of sizes lose the last frame.
func (s *sandboxed) resize(width, height int) {
	s.t.Helper()
	const corner, magenta = 4, 0xff00ff
	x, y := width-corner/2, height-corner/2
	var asked time.Time
	s.await("painting at a new size", func() bool {
		if time.Since(asked) > 2*time.Second {
			s.do("windowsize %s %d %d", s.id, width-corner, height-corner)
			binary.LittleEndian.PutUint32(s.pixels[4*(1366*y+x):], magenta)
			s.do("windowsize %s %d %d", s.id, width, height)
			asked = time.Now()
		}
		return s.colour(x, y) != magenta
	})
}

// do runs xdotool with arguments that have no spaces in them.
func (s *sandboxed) do(format string, values ...any) {
	s.t.Helper()
	s.xdotool(strings.Fields(fmt.Sprintf(format, values...))...)
}

func (d *display) colour(x, y int) int {
	pixel := d.pixels[4*(1366*y+x):]
	return int(pixel[2])<<16 | int(pixel[1])<<8 | int(pixel[0])
}

// megabytes is the memory that the window holds now.
func (s *sandboxed) megabytes() float64 {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", s.pid))
	check(s.t, err)
	var size, resident int
	_, err = fmt.Sscan(string(statm), &size, &resident)
	check(s.t, err)
	return float64(resident*os.Getpagesize()) / 1e6
}

// busy is how long the window's threads have run, together.
func (s *sandboxed) busy() (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.pid))
	check(s.t, err)
	for _, thread := range threads {
		stat, err := os.ReadFile(thread)
		check(s.t, err)
		var ran time.Duration
		_, err = fmt.Sscan(string(stat), &ran)
		check(s.t, err)
		total += ran
	}
	return total
}
