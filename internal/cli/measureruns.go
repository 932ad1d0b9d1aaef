package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"tokcast/internal/feature/measure"
)

func (p *program) importRunsCommand() *cobra.Command {
	var told measure.Told
	cmd := &cobra.Command{
		Use: "import [FILE]", Args: takes(0, 1),
		Short: "Keep what llama-bench or ollama run --verbose printed, from a file or standard input",
		Long: `Keep what llama-bench printed, in any of its formats, or ollama run --verbose, from a file or standard
input. A run calibrates this computer only if it names this computer's hardware, or with --this-computer.`,
		RunE: func(_ *cobra.Command, args []string) error {
			in, name := p.in, "the input"
			if len(args) > 0 && args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				in, name = file, args[0]
			}
			imported, err := p.runs.Import(in, told)
			if errors.As(err, new(measure.WrongError)) {
				return fmt.Errorf("%s cannot be imported: %w", name, err)
			}
			if err != nil {
				return failure{err}
			}
			if imported.Known > 0 {
				p.tell(fmt.Sprintf("tests left out since they were imported before: %d", imported.Known))
			}
			if imported.Blends > 0 {
				p.tell(fmt.Sprintf("tests left out since they blend reading and writing: %d", imported.Blends))
			}
			return p.printRuns(imported.Entries, "Nothing is new.")
		},
	}
	addTold(cmd, &told)
	cmd.Flags().BoolVar(&told.Here, "this-computer", false, "the runs are this computer's, although they do not show it")
	return cmd
}

func (p *program) claimRunsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "claim RUN...", Short: "Say that imported runs are this computer's, so that they calibrate it",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("give the numbers of runs; see tokcast-cli measure list")
			}
			ids, err := runIDs(args)
			if err != nil {
				return err
			}
			entries, err := p.runs.Claim(ids...)
			if err != nil {
				return err
			}
			return p.printRuns(entries, "")
		},
	}
}

func (p *program) listRunsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the runs, and say which calibrate this computer", Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			entries := p.runs.Entries()
			if err := p.runs.Problem(); err != nil {
				return err
			}
			return p.printRuns(entries, "No run is kept. To time one: tokcast-cli measure")
		},
	}
}

func runID(text string) (int, error) {
	id, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("%.60q is no run's number; see tokcast-cli measure list", text)
	}
	return id, nil
}

func (p *program) showRunCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show RUN", Short: "Show a run beside its forecast", Args: takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			id, err := runID(args[0])
			if err != nil {
				return err
			}
			e, err := p.runs.Entry(id)
			if err != nil {
				return err
			}
			return p.printRun(e)
		},
	}
}

func (p *program) nameRunCommand() *cobra.Command {
	var quant string
	cmd := &cobra.Command{
		Use: "name RUN MODEL", Short: "Say which model a run was of", Args: takes(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			id, err := runID(args[0])
			if err != nil {
				return err
			}
			e, err := p.runs.Name(id, args[1], quant)
			if err != nil {
				return err
			}
			return p.printRun(e)
		},
	}
	cmd.Flags().StringVar(&quant, "quant", "", "its `quantization`, where the runtime did not tell")
	return cmd
}

func (p *program) forgetRunsCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use: "forget RUN...", Short: "Delete runs, and undo their part in the calibration",
		RunE: func(_ *cobra.Command, args []string) error {
			forgotten, err := p.forgetRuns(args, all)
			if err != nil {
				return err
			}
			if p.json {
				return printJSON(p, map[string]int{"forgotten": forgotten})
			}
			page{p.out}.text(fmt.Sprintf("Runs forgotten: %d.", forgotten))
			return nil
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "delete every run")
	return cmd
}

func (p *program) forgetRuns(args []string, all bool) (int, error) {
	if all == (len(args) > 0) {
		return 0, errors.New("give either the numbers of runs or --all; see tokcast-cli measure list")
	}
	if all {
		return p.runs.ForgetAll()
	}
	ids, err := runIDs(args)
	if err != nil {
		return 0, err
	}
	return len(ids), p.runs.Forget(ids...)
}

// runIDs gives each number once.
func runIDs(args []string) (ids []int, err error) {
	for _, arg := range args {
		id, err := runID(arg)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}
