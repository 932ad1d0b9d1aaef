package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/feature/compare"
	"tokcast/internal/feature/export"
	"tokcast/internal/forecast/settings"
)

// compareFlags are what compare was given.
type compareFlags struct {
	machines, gpus []string
	// host describes the computer around a GPU that is named alone.
	host, shared settings.Settings
	ownQuants    bool
	export       exportFlags
}

func (p *program) compareCommand() *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare --machine A --machine B MODEL...",
		Short: "Set two to six machines side by side",
		Long: "Set two to six machines side by side, on one model or several. A machine is this, typical, a saved\n" +
			"one, a catalog system, or GPUs, which stand in the typical desktop. Add \"with 128GB\" for its RAM.",
		Example: `  tokcast-cli compare --machine "RTX 3090" --machine "2x 5060 Ti 16GB" "gemma 3 27b"
  tokcast-cli compare --machine this --machine "M4 Max 40-core with 64GB" qwen3:8b gpt-oss:20b
  tokcast-cli compare --machine 4090 --machine 5090 qwen3:32b --export answer.png`,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := f.export.check(p.json); err != nil {
				return err
			}
			c, err := p.compare(f, args)
			switch {
			case err != nil:
				return err
			case f.export.wanted():
				return p.export(export.Comparison(c, time.Now()), f.export)
			case p.json:
				return p.export(export.Comparison(c, time.Now()), exportFlags{format: export.JSON})
			}
			printComparison(page{p.out}, c)
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.machines, "machine", nil, "a `machine` to compare; give it two to six times")
	flags.StringArrayVar(&f.gpus, "gpu", nil, "one more machine: the typical desktop with these `GPUs`")
	for _, field := range f.host.Fields() {
		if field.Group == settings.OfMachine && flags.Lookup(field.Key) == nil {
			addFlag(cmd, field).Usage += " (for typical, and machines named by their GPUs)"
		}
	}
	addSettings(cmd, &f.shared, settings.OfFile, settings.OfRun)
	flags.Lookup("quant").Usage = "`quantization` for all (default: the smallest that any would choose)"
	flags.BoolVar(&f.ownQuants, "own-quants", false, "give each machine its recommended quantization")
	f.export.add(cmd)
	return cmd
}

func (p *program) compare(f compareFlags, args []string) (*compare.Comparison, error) {
	r := compare.Request{Shared: f.shared, OwnQuants: f.ownQuants}
	if n := len(f.machines) + len(f.gpus); n < compare.FewestMachines || n > compare.MostMachines {
		return nil, fmt.Errorf("give --machine from %d to %d times, not %d", compare.FewestMachines, compare.MostMachines, n)
	}
	for _, name := range f.machines {
		if strings.TrimSpace(name) == "" {
			return nil, errors.New("--machine is empty; name a machine, or this")
		}
		r.Entrants = append(r.Entrants, compare.Entrant{Settings: p.machineNamed(name, f.host), Color: len(r.Entrants)})
	}
	for _, gpus := range f.gpus {
		s := f.host
		s.Machine, s.GPU = "typical", gpus
		r.Entrants = append(r.Entrants, compare.Entrant{Settings: s, Color: len(r.Entrants)})
	}
	var err error
	r.Subjects, err = p.subjects(f.shared, args)
	if err != nil {
		return nil, err
	}
	r.Prices, r.Candidates = p.typedPrices(), p.models.Models()
	return compare.New(p.home, r)
}

var withRAM = regexp.MustCompile(`(?i)^(.+?)\s+with\s+(\d.*?)(?:\s+(?:of\s+)?RAM)?\s*$`)

// machineNamed reads a value of --machine. Whole computers keep their own parts.
func (p *program) machineNamed(name string, host settings.Settings) settings.Settings {
	saved := func(name string) bool {
		_, found := p.home.FindSaved(name)
		return found
	}
	var ram string
	if parts := withRAM.FindStringSubmatch(name); parts != nil && !saved(name) {
		name, ram = parts[1], parts[2]
	}
	switch part, noPart := catalog.FindPart(name); {
	case settings.IsThis(name) || saved(name) || settings.NamesSystem(name):
		host = settings.Settings{Machine: name}
	case noPart == nil:
		host.Machine, host.GPU = settings.BaseFor(part), name
	default:
		host.Machine = name
	}
	host.RAM = cmp.Or(ram, host.RAM)
	return host
}

// subjects takes each argument for a model or, where that fails, all of them for
// one name that was typed without quotes.
func (p *program) subjects(typed settings.Settings, args []string) (subjects []compare.Subject, err error) {
	if len(args) > compare.MostModels {
		return nil, fmt.Errorf("name at most %d models, not %d", compare.MostModels, len(args))
	}
	if len(args) == 0 {
		args = []string{""}
	}
	for _, name := range args {
		var s compare.Subject
		s.Model, s.Quant, err = p.home.FindModel(name)
		if err != nil {
			if model, quant, whole := p.home.FindModel(strings.Join(args, " ")); whole == nil {
				return []compare.Subject{{Model: model, Quant: quant}}, nil
			}
			return nil, err
		}
		s.Quant = typed.WithNamedFile(name, s.Quant).Quant
		if !slices.ContainsFunc(subjects, func(o compare.Subject) bool { return o.Model.ID == s.Model.ID && o.Quant == s.Quant }) {
			subjects = append(subjects, s)
		}
	}
	return subjects, nil
}
