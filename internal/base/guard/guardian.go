package guard

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const folderVariable = "TOKCAST_GUARD"

var served atomic.Bool

// Serve guards and exits if this process is a guardian. Otherwise it returns.
func Serve() {
	dir := os.Getenv(folderVariable)
	if dir == "" {
		served.Store(true)
		return
	}
	// On Linux a program is told to end when the thread that started it does.
	runtime.LockOSThread()
	signal.Ignore(syscall.SIGPIPE)
	lock := flock.New(filepath.Join(dir, lockFile))
	err := lock.Lock()
	if err == nil {
		err = guard(dir)
	}
	if err != nil {
		fmt.Println(err)
	}
	_ = lock.Unlock()
	_ = os.RemoveAll(dir)
	os.Exit(0)
}

func guard(dir string) error {
	var task Task
	if err := json.NewDecoder(os.Stdin).Decode(&task); err != nil {
		return err
	}
	var cmd *exec.Cmd
	over := make(chan struct{})
	if task.Command != nil {
		log, err := os.Create(filepath.Join(dir, logFile))
		if err != nil {
			return err
		}
		defer log.Close()
		cmd = exec.Command(task.Command[0], task.Command[1:]...)
		cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = append([]string{}, task.Env...), log, log, grouped()
		if err := cmd.Start(); err != nil {
			return err
		}
		defer end(cmd.Process, over)
	}
	fmt.Println(started)
	if cmd != nil {
		go func() {
			_ = cmd.Wait()
			fmt.Println(ended + cmd.ProcessState.String())
			close(over)
		}()
	}
	if task.Delete != nil {
		defer task.Delete.send()
	}
	if task.Undo == nil {
		watch(dir, over)
		return nil
	}
	watch(dir, nil) // its program leaves something behind, which lives on
	undo(task)
	return nil
}

// watch returns once Tokcast has gone or asks, unless a program is to be kept and still runs.
func watch(dir string, over <-chan struct{}) {
	var orphaned atomic.Bool
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		orphaned.Store(true)
	}()
	told, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	running := true
	for !marked(dir, stopMarker) && marked(dir, lockFile) && (!orphaned.Load() || (running && marked(dir, keepMarker))) {
		select {
		case <-told.Done():
			return
		case <-over:
			running, over = false, nil
			_ = os.Remove(filepath.Join(dir, aboutFile))
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// end gives a program and its children a few seconds to save their state.
func end(p *os.Process, over <-chan struct{}) {
	askToEnd(p)
	select {
	case <-over:
	case <-time.After(4 * time.Second):
	}
	kill(p)
	select {
	case <-over:
	case <-time.After(10 * time.Second):
	}
}

func undo(task Task) {
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, task.Undo[0], task.Undo[1:]...)
	cmd.Env, cmd.SysProcAttr = append([]string{}, task.Env...), Hidden()
	_ = cmd.Run() // nobody is left to tell
}

func (r *Request) send() {
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodDelete, r.URL, strings.NewReader(r.Body))
	if err != nil {
		return
	}
	if reply, err := new(http.Transport).RoundTrip(request); err == nil { // with no proxy or redirect
		_ = reply.Body.Close()
	}
}
