package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"tokcast/internal/runtime/runtimes"
)

// site is a free port on loopback, and an environment that puts either runtime there.
type site struct {
	lab
	address string
	env     []string
}

func (l lab) newSite() (site, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return site{}, err
	}
	address := listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	return site{l, address, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + l.dir, "TOKCAST_HOME=" + filepath.Join(l.dir, "store"+port),
		"OLLAMA_NO_CLOUD=1", "OLLAMA_HOST=" + address, "OLLAMA_MODELS=" + filepath.Join(l.dir, "ollama"),
		"LLAMA_ARG_HOST=127.0.0.1", "LLAMA_ARG_PORT=" + port, "LLAMA_OFFLINE=1",
	}}, listener.Close()
}

func (s site) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = s.dir, s.env, 10*time.Second
	// An interrupted Ollama stops its runners too.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

// run gives a program's standard output.
func (s site) run(ctx context.Context, args ...string) ([]byte, error) {
	var log bytes.Buffer
	cmd := s.command(ctx, args...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		return nil, failed(args, err, &log)
	}
	return out, nil
}

func failed(args []string, err error, log *bytes.Buffer) error {
	return fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, log.Bytes()[max(log.Len()-1500, 0):])
}

// serve starts a server, works once it answers, and stops it.
func (s site) serve(ctx context.Context, work func() error, args ...string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var log bytes.Buffer
	cmd := s.command(ctx, args...)
	cmd.Stdout, cmd.Stderr = &log, &log
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	tooLate := time.AfterFunc(2*time.Minute, stop)
	for {
		select {
		case err := <-ended:
			return failed(args, fmt.Errorf("it never answered (%w)", err), &log)
		case <-time.After(200 * time.Millisecond):
		}
		if _, err := runtimes.Finder().Find(ctx, s.address); err == nil {
			break
		}
	}
	tooLate.Stop()
	err := work()
	stop()
	<-ended
	return err
}

func (s site) withOllama(ctx context.Context, models []model, work func() error) error {
	return s.serve(ctx, func() error {
		for _, m := range models {
			// With equal logits, the first few tokens would win, and one of them ends the answer.
			modelfile := "FROM " + s.path(m) + "\nPARAMETER top_k 5000\nPARAMETER top_p 1\n"
			if err := os.WriteFile(filepath.Join(s.dir, "Modelfile"), []byte(modelfile), 0o600); err != nil {
				return err
			}
			if _, err := s.run(ctx, "ollama", "create", m.name); err != nil {
				return err
			}
		}
		return work()
	}, "ollama", "serve")
}

// withLlama has the model write one letter over and over, since random bytes are no text.
func (s site) withLlama(ctx context.Context, m model, work func() error) error {
	const letterA = 3 + 'a'
	return s.serve(ctx, work, "llama-server", "-m", s.path(m), "-c", "2048", "-np", "1", "--logit-bias", fmt.Sprintf("%d+100", letterA))
}
