// Package cli is the command line. Each command has a file of its own, and is
// listed in newRoot. docs/cli.md is its manual.
package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/hwdetect"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/store"
	"tokcast/internal/base/text"
	"tokcast/internal/base/version"
	"tokcast/internal/feature/installed"
	"tokcast/internal/feature/measure"
	"tokcast/internal/feature/run"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
	"tokcast/internal/machine/prices"
	"tokcast/internal/machine/speedtest"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/library"
	"tokcast/internal/model/update"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// World is what the commands can reach outside the program.
type World struct {
	In       io.Reader
	Out, Err io.Writer
	// Interactive says that In is a terminal, where a question can be asked.
	Interactive bool
	// Runtimes finds the servers to measure.
	Runtimes runtime.Finder
	Store    store.Store
	// Installed says where other programs keep models. The zero value looks nowhere.
	Installed installed.Env
	// Hub is asked for models by add and update, and after a file by run. The zero Client asks nobody.
	Hub hub.Client
	// Busy gives the share of the CPUs that is in use. It may be nil.
	Busy func(context.Context) float64
	// Offline reports whether this computer has no network. Nil means that it has one.
	Offline func() bool
	// Now tells how old prices and the catalog are.
	Now func() time.Time
	// Read reads this computer. It is called once at most.
	Read      func(context.Context) Readings
	SpeedTest func(context.Context, speedtest.Options, func(speedtest.Progress)) (speedtest.Result, error)
}

// Readings are what hwdetect reads of a computer.
type Readings interface {
	Machine() catalog.Machine
	Now() hwdetect.State
	json.Marshaler
}

// The exit statuses.
const (
	succeeded = iota
	failed
	wrongCall
)

// program is what the commands share.
type program struct {
	in io.Reader
	// out keeps the first error in writing, which Run reports.
	out  *bufio.Writer
	err  io.Writer
	json bool

	home        settings.Home
	runs        *measure.Book
	finder      runtime.Finder
	launcher    run.Env
	interactive bool
	library     *machines.Library
	models      *library.Library
	hub         *hub.Client
	now         func() time.Time
	store       store.Store
	prices      *prices.Book
	inventory   func() *installed.Inventory
	readings    func() Readings
	state       func() hwdetect.State
	speedTest   func(context.Context, speedtest.Options, func(speedtest.Progress)) (speedtest.Result, error)
}

// failure marks an error that is not the caller's fault. Any other is a wrong call.
type failure struct{ error }

// Run carries out a command line, without the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, world World) int {
	p := &program{in: world.In, out: bufio.NewWriterSize(world.Out, 64<<10), err: world.Err, speedTest: world.SpeedTest, now: world.Now, store: world.Store}
	update.Apply(world.Store)
	p.readings = sync.OnceValue(func() Readings { return world.Read(ctx) })
	p.state = sync.OnceValue(func() hwdetect.State { return p.readings().Now() })
	p.library = machines.Open(world.Store, sync.OnceValue(func() catalog.Machine { return p.readings().Machine() }))
	p.models, p.hub = library.Open(world.Store), &world.Hub
	p.inventory = sync.OnceValue(func() *installed.Inventory { return installed.Scan(ctx, world.Installed) })
	p.prices = prices.Open(world.Store)
	p.home = p.library.Home()
	p.home.Model = p.models.Find
	p.home.Runtime = runtimes.Auto(world.Installed.Computer)
	p.home.Installed = func() *estimator.Installed { return p.inventory().Files() }
	p.runs, p.finder = measure.Open(world.Store, p.home), world.Runtimes
	p.home = p.runs.Home()
	p.launcher = run.Env{Hub: world.Hub, Store: world.Store, Computer: world.Installed.Computer, Finder: world.Runtimes, Yard: guard.In(world.Store.Dir), Busy: world.Busy, Now: func(context.Context) hwdetect.State { return p.state() }}
	p.interactive = world.Interactive
	if world.Offline != nil {
		p.home.Offline = sync.OnceValue(world.Offline)
	}
	root := p.newRoot()
	root.SetArgs(joinSwitches(args))
	root.SetOut(p.out)
	root.SetErr(p.err)
	err := root.ExecuteContext(ctx)
	if unwritten := p.out.Flush(); unwritten != nil {
		err = failure{unwritten}
	}
	_, unstored := errors.AsType[*store.Error](err)
	for _, problem := range []error{p.library.Problem(), p.models.Problem(), p.runs.Problem(), catalog.Problem()} {
		if problem != nil && !unstored {
			p.tell(problem.Error())
		}
	}
	if err == nil {
		return succeeded
	}
	p.tell(err.Error())
	if unstored || errors.As(err, new(failure)) {
		return failed
	}
	return wrongCall
}

func (p *program) newRoot() *cobra.Command {
	// With no command, the program is recommend.
	root := p.recommendCommand()
	root.Use = "tokcast-cli"
	root.Long = "Tokcast forecasts how language models will run on a machine: whether they fit, how good they are\nand how fast. With no command, it recommends models for this computer."
	root.Version = version.Line
	root.SetVersionTemplate("{{.Version}}\n")
	root.Args = refuseUnknownCommand
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.HiddenDefaultCmd = true
	root.PersistentFlags().BoolVar(&p.json, "json", false, "print JSON")
	cobra.AddTemplateFunc("flagUsages", flagUsages)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", " | flagUsages "))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(p.recommendCommand(), p.estimateCommand(), p.modelsCommand(), p.hardwareCommand(), p.machineCommand(), p.installedCommand(), p.addCommand(), p.updateCommand())
	root.AddCommand(p.runCommand(), p.testDriveCommand(), p.measureCommand(), p.compareCommand(), p.capacityCommand())
	root.AddCommand(p.shopCommand(), p.upgradeCommand(), p.pricesCommand())
	p.addCompletion(root)
	return root
}

func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var commands []string
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			commands = append(commands, cmd.Name())
		}
	}
	return fmt.Errorf("unknown command %.60q; use one of: %s", args[0], strings.Join(commands, ", "))
}

// tell writes one line to standard error.
func (p *program) tell(message string) { fmt.Fprintln(p.err, "tokcast-cli:", text.Printable(message)) }

// lineEncoder writes one value on each line.
func lineEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}

// printJSON indents in a step of its own, which reserves its room at once. An
// encoder's own indenting allocates five times what it writes.
func printJSON[T any](p *program, value T) error {
	var line, indented bytes.Buffer
	if err := cmp.Or(lineEncoder(&line).Encode(value), json.Indent(&indented, line.Bytes(), "", "  ")); err != nil {
		return failure{err}
	}
	if _, err := indented.WriteTo(p.out); err != nil {
		return failure{err}
	}
	return nil
}
