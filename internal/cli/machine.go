package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/hwdetect"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

func (p *program) machineCommand() *cobra.Command {
	var s settings.Settings
	var capture bool
	cmd := &cobra.Command{
		Use:   "machine",
		Short: "Show, correct and measure this computer, and keep other machines",
		Example: `  tokcast-cli machine
  tokcast-cli machine --machine typical --gpu "2x RTX 3090"
  tokcast-cli machine --capture > readings.json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("%.60q is no command of machine, whose --help lists them; to show a machine, write --machine %.60q", args[0], args[0])
			}
			return nil
		},
		RunE: func(*cobra.Command, []string) error {
			switch {
			case !capture:
				return p.showMachine(s)
			case s != settings.Settings{}:
				return errors.New("--capture writes this computer as it is read; leave out the other flags")
			}
			return printJSON(p, p.readings())
		},
	}
	addSettings(cmd, &s, settings.OfMachine)
	cmd.Flags().BoolVar(&capture, "capture", false, "print the raw readings for a bug report, with no serial number or user name")
	cmd.AddCommand(p.setCommand(), p.resetCommand(), p.speedTestCommand(), p.listCommand(), p.saveCommand(),
		p.copyCommand(), p.renameCommand(), p.deleteCommand(), p.exportCommand(), p.importCommand())
	return cmd
}

type machineJSON struct {
	report.MachineJSON
	Figures []machines.Figure `json:"figures"`
	// Now is nil for any machine but this computer.
	Now *stateJSON `json:"now"`
}

type stateJSON struct {
	FreeRAM   *catalog.Bytes   `json:"free_ram"`
	FreeGPU   []*catalog.Bytes `json:"free_gpu"`
	FreeDisk  *catalog.Bytes   `json:"free_disk"`
	OnBattery *bool            `json:"on_battery"`
}

func newStateJSON(state hwdetect.State) *stateJSON {
	j := &stateJSON{known(state.FreeRAM), []*catalog.Bytes{}, known(state.FreeDisk), known(state.OnBattery)}
	for _, free := range state.FreeGPU {
		j.FreeGPU = append(j.FreeGPU, known(free))
	}
	return j
}

func (p *program) showMachine(s settings.Settings) error {
	m, err := s.Hardware(p.home)
	if err != nil {
		return err
	}
	j := machineJSON{MachineJSON: report.NewMachineJSON(&m), Figures: machines.Figures(m)}
	if s == (settings.Settings{Machine: s.Machine}) && p.library.Editable(s.Machine) {
		j.Figures, err = p.library.Figures(s.Machine)
		if err != nil {
			return err
		}
	}
	if s.OnThisComputer() {
		j.Now = newStateJSON(p.state())
	}
	if p.json {
		return printJSON(p, j)
	}
	out := page{p.out}
	out.text(j.Summary)
	out.table(j.table())
	out.bullets("Warnings", j.Warnings)
	if s.OnThisComputer() {
		out.heading("To correct a figure: tokcast-cli machine set KEY VALUE")
		if offer := p.speedTestOffer(m); offer != "" {
			out.text(offer)
		}
		if p.library.SetAside() > 0 {
			out.text("To delete what is set aside: tokcast-cli machine reset --set-aside")
		}
	}
	return nil
}

func (m *machineJSON) table() *table {
	t, part := newTable("", words(""), figures(""), words(""), words(""), words("")), ""
	for _, f := range m.Figures {
		if f.Part != part {
			part = f.Part
			t.title(part)
		}
		value, key := strings.TrimSpace(f.Text+" "+f.Unit), f.Key
		if f.Text == "" {
			value = report.Unknown
		}
		if f.Derived {
			key = ""
		}
		t.add(indent+f.Label, value, cmp.Or(string(f.Origin), "unknown"), key, f.Meaning)
	}
	if m.Now != nil {
		m.addState(t)
	}
	return t
}

func (m *machineJSON) addState(t *table) {
	t.title("Right now")
	t.add(indent+"Free RAM", shown(m.Now.FreeRAM, report.Memory))
	for i, free := range m.Now.FreeGPU {
		t.add(fmt.Sprintf("%sFree on GPU %d", indent, i+1), shown(free, report.Memory))
	}
	t.add(indent+"Free disk", shown(m.Now.FreeDisk, report.Download))
	t.add(indent+"On battery", shown(m.Now.OnBattery, func(on bool) string { return map[bool]string{true: "yes", false: "no"}[on] }))
}

// takes checks the number of arguments, and answers with the command's form.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("write %s %s, with quotes around anything that has spaces", cmd.Parent().CommandPath(), cmd.Use)
		}
		return nil
	}
}
