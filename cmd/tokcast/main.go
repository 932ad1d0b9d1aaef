// Command tokcast opens a window that shows which language models run on a
// machine, and how fast.
package main

import (
	"fmt"
	"os"
	"slices"

	"tokcast/app"
	"tokcast/hwdetect"
	"tokcast/internal/base/crash"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/version"
)

const usage = "tokcast opens a window and takes no arguments but --version; tokcast-cli gives the same answers in a terminal"

func main() {
	guard.Serve()
	hwdetect.Serve()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) (status int) {
	switch {
	case slices.Equal(args, []string{"--version"}), slices.Equal(args, []string{"-v"}):
		answer(version.Line)
		return 0
	case slices.Equal(args, []string{"--help"}), slices.Equal(args, []string{"-h"}):
		answer(usage)
		return 0
	case len(args) > 0:
		complain(usage)
		return 2
	}
	crash.Window.Watch()
	defer crash.Window.Catch(func(message string) (seen bool) {
		complain(message)
		return hasBox // nobody reads the standard error of a program started from a menu
	})
	if err := app.Run(); err != nil {
		complain("Tokcast cannot start: " + err.Error())
		return 1
	}
	return 0
}

func answer(text string) {
	if _, err := fmt.Println(text); err != nil {
		showBox(text, false)
	}
}

func complain(text string) {
	fmt.Fprintln(os.Stderr, text)
	showBox(text, true)
}
