package controls

import (
	"cmp"
	"fmt"
	"slices"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

const thisComputer, savedKind = "This computer", "Saved"

// machineChoice is a line of the machine picker.
type machineChoice struct {
	name, kind, memory, bandwidth string
	// machine, gpu, cpu and ram are the settings that ask for it.
	machine, gpu, cpu, ram string
	card                   bool
}

var machineColumns = []widgets.TableColumn{
	{Title: "Machine", Width: 220},
	{Title: "Kind", Width: 100, Spare: 1},
	{Title: "Memory", Width: 96, Figures: true},
	{Title: "Bandwidth", Width: 90, Figures: true},
}

func (c machineChoice) cells() []widgets.Cell {
	return []widgets.Cell{{Text: c.name}, {Text: c.kind, Color: look.Muted}, {Text: c.memory}, {Text: c.bandwidth}}
}

// machineChoices lists this computer, then the catalog's cards and chips, the
// newest first, then the Macs and other systems.
func machineChoices() []machineChoice {
	all := []machineChoice{{name: thisComputer, kind: "Detected"}, typicalChoice("typical"), typicalChoice(settings.TypicalLaptop)}
	parts := slices.Clone(catalog.Parts())
	slices.SortStableFunc(parts, func(a, b *catalog.Part) int { return cmp.Compare(b.Released, a.Released) })
	for _, part := range parts {
		all = append(all, partChoice(part))
	}
	for _, mac := range catalog.Macs() {
		all = append(all, macChoice(mac, 0))
	}
	for _, system := range catalog.Systems() {
		if system.Chip.Maker() == "Apple" {
			continue
		}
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
	choice := machineChoice{name: part.Name, kind: "Chip", memory: sizeRange(part.RAMSizes), bandwidth: bandwidthOf(part), machine: settings.BaseFor(part), gpu: part.Name}
	if !part.Unified() {
		choice.kind, choice.memory, choice.card = part.Maker()+" card", report.Capacity(part.Memory.Value), true
	}
	if part.Kind == catalog.Laptop {
		choice.kind = "Laptop GPU"
	}
	return choice
}

// macChoice is a Mac in that size, or for 0 in its base size.
func macChoice(mac *catalog.Mac, ram catalog.Bytes) machineChoice {
	choice := machineChoice{name: mac.Name, kind: "Computer", memory: sizeRange(mac.RAMSizes), bandwidth: bandwidthOf(mac.Chip), machine: mac.Machine(ram).Name}
	if ram > 0 {
		choice.memory = report.Capacity(ram)
	}
	return choice
}

func sizeRange(sizes []catalog.Bytes) string {
	switch len(sizes) {
	case 0:
		return ""
	case 1:
		return report.Capacity(sizes[0])
	}
	return fmt.Sprintf("%.0f–%s", sizes[0].GiB(), report.Capacity(sizes[len(sizes)-1]))
}

// withSaved puts the user's machines after this computer.
func withSaved(all []machineChoice, saved []catalog.Machine) []machineChoice {
	own := make([]machineChoice, len(saved))
	for i, m := range saved {
		own[i] = machineChoice{name: text.Printable(m.Name), kind: savedKind, memory: report.Capacity(m.RAM.Size.Value), machine: m.Name}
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

// apply replaces the machine in the settings, and drops what was said of the old
// one. With keepHost, a card goes into this computer.
func (c machineChoice) apply(s *settings.Settings, keepHost bool) {
	state.UseMachine(s, c.machine)
	if s.GPU, s.CPU, s.RAM = c.gpu, c.cpu, c.ram; c.card && keepHost {
		s.Machine = ""
	}
}
