// Package guard runs a program, or keeps a folder, for only as long as Tokcast lives,
// even if Tokcast is killed. A second copy of Tokcast, the guardian, watches a pipe from
// the first, and clears up once that closes. Both programs call Serve first in main.
package guard

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// Yard is the folder that holds one for each Ward. The zero Yard starts nothing.
type Yard struct{ Dir string }

// The files in a ward's folder. A guardian holds the lock, and obeys the markers.
const lockFile, logFile, aboutFile, keepMarker, stopMarker = "lock", "log", "about.json", "keep", "stop"

// Task is what a guardian does. With no Command it guards only its folder.
type Task struct {
	// Command starts with the path of a program. Env is all of its environment.
	Command, Env []string
	// Undo, if there is one, is run at the end.
	Undo []string
	// Delete, if there is one, is sent at the end.
	Delete *Request
}

// Request asks a server to delete something.
type Request struct{ URL, Body string }

// Ward is a folder, and any program that goes with it.
type Ward struct {
	Dir string
	// Ended is closed when the program has ended.
	Ended <-chan struct{}

	pipe   io.Closer
	gone   chan struct{}
	status string
	once   sync.Once
}

// The lines that a guardian prints.
const started, ended = "started", "ended "

// Start makes a folder, and has a guardian carry out the task.
func (y Yard) Start(task Task) (*Ward, error) {
	if y.Dir == "" || !served.Load() {
		return nil, errors.New("there is no folder for what Tokcast starts; set TOKCAST_HOME")
	}
	y.sweep()
	self, err := os.Executable()
	if err = cmp.Or(err, os.MkdirAll(y.Dir, 0o700)); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(y.Dir, "")
	if err != nil {
		return nil, err
	}
	w, err := hire(self, dir, task)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return w, nil
}

func hire(self, dir string, task Task) (*Ward, error) {
	cmd := exec.Command(self)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), folderVariable+"="+dir), detached()
	pipe, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	_ = json.NewEncoder(pipe).Encode(task) // a guardian that cannot read it says nothing
	lines := bufio.NewScanner(out)
	if !lines.Scan() || lines.Text() != started {
		_, _ = pipe.Close(), cmd.Wait()
		return nil, fmt.Errorf("it could not be started: %s", cmp.Or(lines.Text(), "its guardian ended"))
	}
	over := make(chan struct{})
	w := &Ward{Dir: dir, Ended: over, pipe: pipe, gone: make(chan struct{})}
	go func() {
		lines.Scan()
		w.status = strings.TrimPrefix(lines.Text(), ended)
		close(over)
		_, _ = io.Copy(io.Discard, out)
		_ = cmd.Wait()
		close(w.gone)
	}()
	return w, nil
}

// Status says how the program ended, once it has: "exit status 1".
func (w *Ward) Status() string {
	select {
	case <-w.Ended:
		return w.status
	default:
		return ""
	}
}

// Log is the end of what the program has printed.
func (w *Ward) Log() string {
	const most = 1 << 20
	file, err := os.Open(filepath.Join(w.Dir, logFile))
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-most, io.SeekEnd) // which leaves a shorter file at its start
	data, _ := io.ReadAll(io.LimitReader(file, most))
	return string(data)
}

// Stop ends the program, removes the folder, and waits for both. The Ward may be nil.
func (w *Ward) Stop() {
	if w == nil {
		return
	}
	w.once.Do(func() {
		_ = mark(w.Dir, stopMarker, true)
		_ = w.pipe.Close()
	})
	<-w.gone
}

func mark(dir, marker string, on bool) error {
	path := filepath.Join(dir, marker)
	if on {
		return os.WriteFile(path, nil, 0o600)
	}
	return os.RemoveAll(path)
}

func marked(dir, marker string) bool {
	_, err := os.Stat(filepath.Join(dir, marker))
	return err == nil
}

// In is the yard within Tokcast's own folder, which may be unknown.
func In(folder string) Yard {
	if folder == "" {
		return Yard{}
	}
	return Yard{filepath.Join(folder, "started")}
}

// Gone is closed once the guardian has cleared up, whoever asked it to.
func (w *Ward) Gone() <-chan struct{} { return w.gone }

// Stopping reports whether some Tokcast has asked for the end.
func (w *Ward) Stopping() bool { return marked(w.Dir, stopMarker) || !marked(w.Dir, lockFile) }
