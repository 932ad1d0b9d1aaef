package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

func machineFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "machine", "", "the `name` of a saved machine (default: this computer)")
}

func (p *program) setCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:     "set KEY VALUE [KEY VALUE]...",
		Short:   "Correct figures, for every later forecast",
		Example: "  tokcast-cli machine set ram.type DDR5-6000\n  tokcast-cli machine set gpu1.memory=16GB gpu1.bandwidth=448",
		Args:    takes(1, math.MaxInt),
		RunE: func(_ *cobra.Command, args []string) error {
			entries, err := readEntries(args)
			if err != nil {
				return err
			}
			if err := p.library.SetAll(name, entries); err != nil {
				return err
			}
			return p.showMachine(settings.Settings{Machine: name})
		},
	}
	machineFlag(cmd, &name)
	return cmd
}

// readEntries takes KEY VALUE and KEY=VALUE, and a unit as an argument of its own.
func readEntries(args []string) (entries []machines.Entry, err error) {
	for _, arg := range args {
		last := len(entries) - 1
		key, text, joined := strings.Cut(arg, "=")
		if last < 0 || joined || (entries[last].Text != "" && strings.Contains(arg, ".")) {
			entries = append(entries, machines.Entry{Key: key, Text: text})
		} else {
			entries[last].Text = strings.TrimSpace(entries[last].Text + " " + arg)
		}
	}
	for _, entry := range entries {
		if entry.Text == "" {
			return nil, fmt.Errorf("%.60q needs a value, as in: tokcast-cli machine set ram.size 64GB", entry.Key)
		}
	}
	return entries, nil
}

func (p *program) resetCommand() *cobra.Command {
	var name string
	var all, setAside bool
	cmd := &cobra.Command{
		Use:   "reset [KEY]...",
		Short: "Take back corrections or measurements",
		RunE: func(_ *cobra.Command, keys []string) (err error) {
			switch {
			case len(keys) > 0 && !all && !setAside:
				err = p.library.Reset(name, keys...)
			case len(keys) == 0 && all && !setAside:
				err = p.library.ResetAll(name)
			case len(keys) == 0 && !all && setAside && settings.IsThis(name):
				err = p.library.ForgetSetAside()
			default:
				err = errors.New("give either keys, such as ram.size, or --all, or for this computer --set-aside")
			}
			if err != nil {
				return err
			}
			return p.showMachine(settings.Settings{Machine: name})
		},
	}
	machineFlag(cmd, &name)
	cmd.Flags().BoolVar(&all, "all", false, "reset every figure")
	cmd.Flags().BoolVar(&setAside, "set-aside", false, "delete the corrections that were made for other hardware")
	return cmd
}
