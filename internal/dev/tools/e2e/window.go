package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tokcast/internal/base/guard"
)

// checkWindow takes Home's pick to a measured answer with the keyboard alone, and then kills the window.
func (l lab) checkWindow(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	hub, _, err := l.journeyHub(ctx)
	if err != nil {
		return err
	}
	server := httptest.NewServer(hub)
	defer server.Close()
	s, err := l.journeySite(server.URL, "llama-server")
	if err != nil {
		return err
	}
	display, err := startDisplay(ctx)
	if err != nil {
		return err
	}
	s.env = append(s.env, "DISPLAY="+display, "LANG=en_US.UTF-8")
	window := s.command(ctx, "tokcast")
	if err := window.Start(); err != nil {
		return err
	}
	// Tab passes Change and the kinds of work. Then come Get it running, and Download and run.
	for _, keys := range []string{"search --sync --onlyvisible --name ^Tokcast$ windowfocus", "sleep 6 key --delay 300 Tab Tab Tab Return sleep 6 key Return"} {
		if _, err := s.run(ctx, strings.Fields("xdotool "+keys)...); err != nil {
			return errors.Join(err, window.Process.Kill())
		}
	}
	measured := await(ctx, func() bool {
		_, err := os.Stat(filepath.Join(s.dir, "runs.json"))
		return err == nil
	})
	started := guard.In(s.dir).List()
	_, _ = window.Process.Kill(), window.Wait()
	if measured != nil || len(started) != 1 {
		return errors.New("the window did not come to a measured answer")
	}
	fmt.Printf("The window fetched %s, and ran it in %s.\n", started[0].Title, started[0].Runtime)
	return await(ctx, func() bool { return !listens(started[0].APIURL) && len(guard.In(s.dir).List()) == 0 })
}

// startDisplay gives the name of a display that ends with the context.
func startDisplay(ctx context.Context) (string, error) {
	server := exec.CommandContext(ctx, "Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return "", err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	return ":" + strings.TrimSpace(number), err
}

// onPath is a program's path, or "".
func onPath(program string) string {
	path, _ := exec.LookPath(program)
	return path
}
