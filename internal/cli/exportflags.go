package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"tokcast/internal/feature/export"
	"tokcast/internal/forecast/settings"
)

// exportFlags ask for a result as a file's contents.
type exportFlags struct {
	file, name string
	replace    bool
	// format is set by check.
	format export.Format
}

func (f *exportFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.file, "export", "", "write it to a `file` that ends in .csv, .md, .json or .png")
	cmd.Flags().StringVar(&f.name, "format", "", "export as this `kind`: csv, markdown, json or png; without --export, to standard output")
	cmd.Flags().BoolVar(&f.replace, "replace", false, "let --export replace a file that exists")
}

func (f *exportFlags) wanted() bool { return f.file+f.name != "" }

// check settles the format before any work is done.
func (f *exportFlags) check(json bool) (err error) {
	switch {
	case f.name != "":
		f.format, err = export.FormatNamed(f.name)
	case f.file != "":
		f.format, err = export.FormatOf(f.file)
	}
	if err == nil && json && f.wanted() && !f.toFile() && f.format != export.JSON {
		return errors.New("--json and --format both want standard output; leave one out, or add --export FILE")
	}
	return err
}

func (f *exportFlags) toFile() bool { return f.file != "" && f.file != "-" }

func (p *program) export(d *export.Document, f exportFlags) error {
	data, err := d.Encode(f.format)
	if err != nil {
		return failure{err}
	}
	if !f.toFile() {
		_, err = p.out.Write(data)
		return err
	}
	if err := writeFile(f.file, data, f.replace); err != nil {
		return err
	}
	if p.json {
		return printJSON(p, map[string]string{"file": f.file, "format": string(f.format)})
	}
	page{p.out}.text("Wrote " + f.file)
	return nil
}

// exportList exports what recommend lists: all of it, unless there is a limit.
func (p *program) exportList(s settings.Settings, list listFlags, search []string, f exportFlags) error {
	list.limit, list.older = cmp.Or(list.limit, "all"), true
	r, err := p.recommend(s, list, search)
	if err != nil {
		return err
	}
	d, err := export.List(r.e, r.rows, time.Now())
	if err != nil {
		return err
	}
	return p.export(d, f)
}
