package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

func (p *program) listCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the saved machines", Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			saved, t := []report.MachineJSON{}, newTable("", words("Name"), words("Hardware"))
			for _, m := range p.library.Saved() {
				saved = append(saved, report.NewMachineJSON(&m))
				t.add(m.Name, report.Hardware(&m))
			}
			switch {
			case p.json:
				return printJSON(p, map[string][]report.MachineJSON{"machines": saved})
			case len(saved) == 0:
				page{p.out}.text("No machine is saved. To build one: tokcast-cli machine save --help")
			default:
				page{p.out}.table(t)
			}
			return nil
		},
	}
}

func (p *program) saveCommand() *cobra.Command {
	var s settings.Settings
	var spec machines.Spec
	var replace bool
	cmd := &cobra.Command{
		Use:   "save NAME",
		Short: "Build a machine from catalog parts or bare specifications, and keep it",
		Example: `  tokcast-cli machine save Rig --machine typical --gpu "2x RTX 3090" --ram 128GB
  tokcast-cli machine save Next --memory 48GB --bandwidth 2400 --tflops 150 --generation blackwell`,
		Args: takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			m, err := p.library.Build(s, spec)
			if err != nil {
				return err
			}
			return p.keep(args[0], m, replace)
		},
	}
	addSettings(cmd, &s, settings.OfMachine)
	flags := cmd.Flags()
	flags.StringVar(&spec.Memory, "memory", "", "`size` of the memory of a GPU that the catalog lacks")
	flags.StringVar(&spec.Bandwidth, "bandwidth", "", "its bandwidth in `GB/s`")
	flags.StringVar(&spec.TFLOPS, "tflops", "", "its FP32 `TFLOPS`")
	flags.StringVar(&spec.Generation, "generation", "", "the `name` of the nearest generation, such as blackwell, rdna4 or apple-m5")
	flags.BoolVar(&spec.Unified, "unified", false, "it is a chip with unified memory, not a card")
	flags.StringVar(&spec.Name, "gpu-name", "", "its `name`")
	flags.StringVar(&spec.Count, "count", "", "`number` of such cards (default 1)")
	replaceFlag(cmd, &replace)
	return cmd
}

func replaceFlag(cmd *cobra.Command, replace *bool) {
	cmd.Flags().BoolVar(replace, "replace", false, "overwrite what has that name")
}

func (p *program) keep(name string, m catalog.Machine, replace bool) error {
	save := p.library.Save
	if replace {
		save = p.library.Replace
	}
	err := save(name, m)
	if errors.Is(err, machines.ErrNameTaken) {
		return fmt.Errorf("%w, or add --replace", err)
	}
	return p.confirm("Saved", name, err)
}

// confirm shows a machine that was stored, unless there is an error.
func (p *program) confirm(verb, name string, err error) error {
	if err != nil {
		return err
	}
	m, err := settings.Settings{Machine: name}.Hardware(p.home)
	if err != nil {
		return err
	}
	if p.json {
		return printJSON(p, report.NewMachineJSON(&m))
	}
	page{p.out}.text(fmt.Sprintf("%s %q: %s", verb, m.Name, report.Hardware(&m)))
	return nil
}

func (p *program) copyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "copy MACHINE NAME", Short: "Save a copy of any machine", Args: takes(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			return p.confirm("Saved", args[1], p.library.Copy(args[0], args[1]))
		},
	}
}

func (p *program) renameCommand() *cobra.Command {
	return &cobra.Command{
		Use: "rename NAME NEW", Short: "Rename a saved machine", Args: takes(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			return p.confirm("Renamed to", args[1], p.library.Rename(args[0], args[1]))
		},
	}
}

func (p *program) deleteCommand() *cobra.Command {
	return &cobra.Command{
		Use: "delete NAME", Short: "Delete a saved machine", Args: takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := p.library.Delete(args[0]); err != nil {
				return err
			}
			if p.json {
				return printJSON(p, map[string]string{"deleted": args[0]})
			}
			page{p.out}.text(fmt.Sprintf("Deleted %q.", args[0]))
			return nil
		},
	}
}
