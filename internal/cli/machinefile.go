package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

func (p *program) exportCommand() *cobra.Command {
	var replace bool
	cmd := &cobra.Command{
		Use: "export MACHINE [FILE]", Short: "Write any machine to a file, or to standard output", Args: takes(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			m, err := settings.Settings{Machine: args[0]}.Hardware(p.home)
			if err != nil {
				return err
			}
			data, err := machines.Export(m)
			if err != nil {
				return failure{err}
			}
			if len(args) == 1 || args[1] == "-" {
				_, err = p.out.Write(data)
				return err
			}
			if err := writeFile(args[1], data, replace); err != nil {
				return err
			}
			if p.json {
				return printJSON(p, map[string]string{"exported": m.Name, "file": args[1]})
			}
			page{p.out}.text(fmt.Sprintf("Wrote %q to %s", m.Name, args[1]))
			return nil
		},
	}
	replaceFlag(cmd, &replace)
	return cmd
}

func writeFile(path string, data []byte, replace bool) error {
	mode := os.O_EXCL
	if replace {
		mode = os.O_TRUNC
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists; choose another file, or add --replace", path)
	}
	if err != nil {
		return failure{err}
	}
	_, err = file.Write(data)
	err = cmp.Or(err, file.Close())
	if err != nil {
		return failure{err}
	}
	return nil
}

func (p *program) importCommand() *cobra.Command {
	var replace bool
	cmd := &cobra.Command{
		Use: "import FILE [NAME]", Short: "Save the machine in an exported file; - is standard input", Args: takes(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			in := p.in
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				in = file
			}
			m, err := machines.Import(in)
			if err != nil {
				return fmt.Errorf("%s cannot be imported: %w", args[0], err)
			}
			if len(args) == 2 {
				m.Name = args[1]
			}
			return p.keep(m.Name, m, replace)
		},
	}
	replaceFlag(cmd, &replace)
	return cmd
}
