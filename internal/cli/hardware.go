package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

func (p *program) hardwareCommand() *cobra.Command {
	var search, kind string
	cmd := &cobra.Command{
		Use:     "hardware [SEARCH]",
		Short:   "List the GPUs, chips, CPUs and systems in the catalog",
		Example: "  tokcast-cli hardware 4090\n  tokcast-cli hardware --kind systems",
		RunE: func(_ *cobra.Command, args []string) error {
			kind, err := settings.Word("kind", kind, "gpus", "chips", "cpus", "systems")
			if err != nil {
				return err
			}
			h, err := findHardware(kind, strings.TrimSpace(search+" "+strings.Join(args, " ")))
			if err != nil {
				return err
			}
			if p.json {
				return printJSON(p, h)
			}
			h.print(page{p.out})
			return nil
		},
	}
	cmd.Flags().StringVar(&search, "search", "", "only hardware with these `words` in its name")
	cmd.Flags().StringVar(&kind, "kind", "", "only this `kind`: gpus, chips, cpus or systems")
	return cmd
}

type hardware struct {
	Date    string       `json:"catalog_date"`
	GPUs    []partJSON   `json:"gpus"`
	Chips   []partJSON   `json:"chips"`
	CPUs    []cpuJSON    `json:"cpus"`
	Systems []systemJSON `json:"systems"`
}

type partJSON struct {
	Name       string             `json:"name"`
	Vendor     string             `json:"vendor"`
	Generation string             `json:"generation"`
	Memory     *catalog.Bytes     `json:"memory"`
	RAMSizes   []catalog.Bytes    `json:"ram_sizes,omitempty"`
	Bandwidth  *catalog.Bandwidth `json:"bandwidth_gbs"`
	Compute    *catalog.TFLOPS    `json:"fp32_tflops"`
	Released   string             `json:"released,omitempty"`
	Price      *catalog.Dollars   `json:"launch_price_usd"`
}

type cpuJSON struct {
	report.CPUJSON
	RAM       string             `json:"ram_type"`
	Bandwidth *catalog.Bandwidth `json:"ram_bandwidth_gbs"`
	Kind      catalog.Kind       `json:"kind"`
	Threads   *int               `json:"threads"`
	Power     *catalog.Watts     `json:"power_w"`
	MaxPower  *catalog.Watts     `json:"max_power_w"`
}

type systemJSON struct {
	Name   string           `json:"name"`
	Chip   string           `json:"chip"`
	RAM    catalog.Bytes    `json:"ram"`
	Price  *catalog.Dollars `json:"price_usd"`
	Priced string           `json:"priced,omitempty"`
}

func known[T comparable](figure catalog.Figure[T]) *T {
	if !figure.Known() {
		return nil
	}
	return &figure.Value
}

func findHardware(kind, search string) (*hardware, error) {
	h := &hardware{catalog.Date, []partJSON{}, []partJSON{}, []cpuJSON{}, []systemJSON{}}
	wanted := func(of, name string) bool { return (kind == "" || kind == of) && listing.Matches(name, search) }
	// A driver's name for a part has words that the catalog's lacks.
	named, unknown := catalog.FindPart(search)
	for _, p := range catalog.Parts() {
		list, of := &h.GPUs, "gpus"
		if p.Unified() {
			list, of = &h.Chips, "chips"
		}
		if wanted(of, p.Vendor()+" "+p.Name) || (p == named && wanted(of, search)) {
			*list = append(*list, newPartJSON(p))
		}
	}
	cpu := catalog.ProcessorNamed(search)
	for _, c := range catalog.Processors() {
		if wanted("cpus", c.Name) || (c == cpu && wanted("cpus", search)) {
			h.CPUs = append(h.CPUs, cpuJSON{report.NewCPUJSON(c.CPU), c.RAM.Label(), known(c.RAM.Peak()), c.Kind, known(c.Threads), known(c.Power), known(c.MaxPower)})
		}
	}
	for _, s := range catalog.Systems() {
		if wanted("systems", s.Name+" "+s.Chip.Name) {
			h.Systems = append(h.Systems, newSystemJSON(s))
		}
	}
	if kind == "" || kind == "systems" {
		h.addMacs(search)
	}
	if len(h.GPUs)+len(h.Chips)+len(h.CPUs)+len(h.Systems) > 0 {
		return h, nil
	}
	return nil, nothingNamed(kind, search, unknown)
}

// addMacs lists the Macs that are not listed yet, in the size that the search gives or else their base size.
func (h *hardware) addMacs(search string) {
	name, isMac := catalog.ReadMacName(search)
	meant := name.Macs()
	for _, mac := range catalog.Macs() {
		var ram catalog.Bytes
		if isMac && slices.Contains(meant, mac) {
			ram = name.RAM
		} else if !listing.Matches(mac.Name+" "+mac.Chip.Name, search) {
			continue
		}
		m := mac.Machine(ram)
		system := &catalog.System{Name: m.Name, Chip: mac.Chip, RAM: m.RAM.Size.Value}
		if i := slices.IndexFunc(catalog.Systems(), func(s *catalog.System) bool { return s.Name == m.Name }); i >= 0 {
			system = catalog.Systems()[i]
		}
		if !slices.ContainsFunc(h.Systems, func(s systemJSON) bool { return s.Name == m.Name }) {
			h.Systems = append(h.Systems, newSystemJSON(system))
		}
	}
}

// nothingNamed gives the nearest names of the kind that was asked for.
func nothingNamed(kind, search string, unknown error) error {
	switch kind {
	case "cpus":
		_, unknown = catalog.FindProcessor(search)
	case "systems":
		_, unknown = catalog.FindSystem(search)
	}
	if unknown != nil {
		return unknown
	}
	return fmt.Errorf("none of the %s has all of %.60q in its name; use fewer words, or leave out --kind", kind, search)
}

func newPartJSON(p *catalog.Part) partJSON {
	j := partJSON{p.Name, p.Vendor(), p.Generation.Value, known(p.Memory), p.RAMSizes, known(p.Bandwidth), known(p.Compute), p.Released, known(p.Price)}
	if peak := p.RAM.Peak(); j.Bandwidth == nil && peak.Value > 0 {
		j.Bandwidth = &peak.Value
	}
	return j
}

func newSystemJSON(s *catalog.System) systemJSON {
	j := systemJSON{s.Name, s.Chip.Name, s.RAM, nil, s.Priced}
	if s.Price > 0 {
		j.Price = &s.Price
	}
	return j
}
