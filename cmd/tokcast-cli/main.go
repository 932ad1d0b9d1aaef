// Tokcast-cli forecasts, in a terminal, how language models will run on a machine.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/term"

	"tokcast/hwdetect"
	"tokcast/internal/base/crash"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/host"
	"tokcast/internal/base/store"
	"tokcast/internal/cli"
	"tokcast/internal/feature/installed"
	"tokcast/internal/machine/speedtest"
	"tokcast/internal/model/hub"
	"tokcast/internal/runtime/runtimes"
)

func main() {
	guard.Serve()
	hwdetect.Serve()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) (status int) {
	crash.CLI.Watch()
	defer crash.CLI.Catch(tell)
	// A shell that asks for completions throws standard error away.
	if len(args) == 0 || !strings.HasPrefix(args[0], "__complete") {
		if report := crash.CLI.UnseenReport(); report != "" {
			tell("an earlier run crashed; its report is in " + report)
		}
	}
	// Nearly all that a short run allocates is the catalog, which stays in use.
	debug.SetGCPercent(600)
	return cli.Run(context.Background(), args, cli.World{
		Now: time.Now,
		In:  os.Stdin, Out: os.Stdout, Err: os.Stderr, Store: store.Default(), SpeedTest: speedtest.Run, Runtimes: runtimes.LocalFinder(),
		Interactive: term.IsTerminal(int(os.Stdin.Fd())),
		Hub:         *hub.FromEnv(os.Getenv),
		Busy:        host.Busy,
		Offline:     host.Offline,
		Installed:   installed.System(store.Default()),
		Read:        func(ctx context.Context) cli.Readings { return hwdetect.Read(ctx) },
	})
}

func tell(message string) (seen bool) {
	_, err := fmt.Fprintln(os.Stderr, "tokcast-cli:", message)
	return err == nil
}
