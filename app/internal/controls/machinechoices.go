package controls

import (
	"cmp"
	"slices"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

const thisComputer = "This computer"

// machineChoice is a line of the machine picker.
type machineChoice struct {
	name, kind, memory, bandwidth string
	// machine and gpu are the settings that ask for it.
	machine, gpu string
	card         bool
}

var machineColumns = []widgets.TableColumn{
	{Title: "Machine", Width: 220},
	{Title: "Kind", Width: 100, Spare: 1},
	{Title: "Memory", Width: 80, Figures: true},
	{Title: "Bandwidth", Width: 90, Figures: true},
}

func (c machineChoice) cells() []widgets.Cell {
	return []widgets.Cell{{Text: c.name}, {Text: c.kind, Color: look.Muted}, {Text: c.memory}, {Text: c.bandwidth}}
}

// machineChoices lists this computer, then the catalog's cards and chips, the
// newest first, then its systems.
func machineChoices() []machineChoice {
	all := []machineChoice{{name: thisComputer, kind: "Detected"}, typicalChoice("typical"), typicalChoice(settings.TypicalLaptop)}
	parts := slices.Clone(catalog.Parts())
	slices.SortStableFunc(parts, func(a, b *catalog.Part) int { return cmp.Compare(b.Released, a.Released) })
	for _, part := range parts {
		all = append(all, partChoice(part))
	}
	for _, system := range catalog.Systems() {
		all = append(all, machineChoice{
			name: system.Name, kind: "Computer", memory: report.Capacity(system.RAM), bandwidth: bandwidthOf(system.Chip), machine: system.Name,
		})
	}
	return all
}

func typicalChoice(base string) machineChoice {
	m, _ := settings.Settings{Machine: base}.Hardware(settings.Home{}) // it is built in
	return machineChoice{name: m.Name + ", no GPU", kind: "Computer", memory: report.Capacity(m.RAM.Size.Value), machine: base}
}

// partChoice puts a card or chip into the kind of computer that usually has it.
func partChoice(part *catalog.Part) machineChoice {
	choice := machineChoice{name: part.Name, kind: "Chip", bandwidth: bandwidthOf(part), machine: "typical", gpu: part.Name}
	if !part.Unified() {
		choice.kind, choice.memory, choice.card = part.Vendor()+" card", report.Capacity(part.Memory.Value), true
	} else if len(part.RAMSizes) > 0 {
		choice.memory = "to " + report.Capacity(slices.Max(part.RAMSizes))
	}
	switch {
	case part.Kind == catalog.Laptop:
		choice.kind, choice.machine = "Laptop GPU", settings.TypicalLaptop
	case part.Unified() && part.CPU == nil: // integrated graphics, such as a Radeon 780M
		choice.machine = settings.TypicalLaptop
	}
	return choice
}

// withSaved puts the user's machines after this computer.
func withSaved(all []machineChoice, saved []catalog.Machine) []machineChoice {
	own := make([]machineChoice, len(saved))
	for i, m := range saved {
		own[i] = machineChoice{name: text.Printable(m.Name), kind: "Saved", memory: report.Capacity(m.RAM.Size.Value), machine: m.Name}
		if gpus := m.Accelerators(); len(gpus) > 0 && !gpus[0].Unified() {
			own[i].memory = report.Capacity(gpus[0].Memory.Value)
		}
	}
	return slices.Concat(all[:1], own, all[1:])
}

func bandwidthOf(part *catalog.Part) string {
	if !part.Bandwidth.Known() {
		return report.Unknown
	}
	return report.Count(int(part.Bandwidth.Value+0.5)) + " GB/s"
}

// matching keeps the choices that have every typed word, the closest names first.
func matching(all []machineChoice, typed string) []machineChoice {
	found := slices.DeleteFunc(slices.Clone(all), func(c machineChoice) bool {
		return !listing.Matches(c.name+" "+c.kind+" "+c.memory, typed)
	})
	if part, err := catalog.FindPart(typed); err == nil {
		named := func(c machineChoice) bool { return c.gpu == part.Name }
		found = slices.Insert(slices.DeleteFunc(found, named), 0, all[slices.IndexFunc(all, named)])
	}
	return found
}

// apply replaces the machine in the settings, and drops what was said of the old
// one. With keepHost, a card goes into this computer.
func (c machineChoice) apply(s *settings.Settings, keepHost bool) {
	state.UseMachine(s, c.machine)
	if s.GPU = c.gpu; c.card && keepHost {
		s.Machine = ""
	}
}
