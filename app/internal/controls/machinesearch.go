package controls

import (
	"slices"
	"strings"
	"unicode"

	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// matching lists the saved machines that have every typed word, then what the name
// stands for, the most common first, and then the other choices with those words.
func matching(all []machineChoice, typed string) []machineChoice {
	if strings.TrimSpace(typed) == "" {
		return all
	}
	var saved, others []machineChoice
	for _, c := range all {
		switch {
		case !listing.Matches(c.name+" "+c.kind+" "+c.memory, typed):
		case c.kind == savedKind:
			saved = append(saved, c)
		default:
			others = append(others, c)
		}
	}
	var found []machineChoice
	for _, c := range slices.Concat(saved, several(typed), meant(typed), others) {
		if !slices.ContainsFunc(found, c.sameAs) {
			found = append(found, c)
		}
	}
	return found
}

func (c machineChoice) sameAs(other machineChoice) bool {
	return c.name == other.name && c.bandwidth == other.bandwidth && (c.kind == savedKind) == (other.kind == savedKind)
}

// meant lists the Macs, cards, chips and CPUs that have the name. Cards that only
// share a CPU's number give way to it, unless that number is all that was typed.
func meant(typed string) (choices []machineChoice) {
	if name, isMac := catalog.ReadMacName(typed); isMac {
		return macChoices(name)
	}
	parts, sure := catalog.PartsMeant(typed)
	cpus := cpuChoices(typed)
	if !sure && len(cpus) > 0 && strings.ContainsFunc(typed, unicode.IsLetter) {
		return cpus
	}
	for _, part := range parts {
		choices = append(choices, partChoice(part))
	}
	return append(choices, cpus...)
}

func macChoices(name catalog.MacName) (choices []machineChoice) {
	for _, mac := range name.Macs() {
		choice := macChoice(mac, name.RAM)
		if name.OnlyChip() {
			choice = partChoice(mac.Chip)
		}
		if name.OnlyChip() && name.RAM > 0 && len(mac.Chip.RAMSizes) > 1 {
			choice.memory, choice.ram = report.Capacity(name.RAM), report.Capacity(name.RAM)
		}
		choices = append(choices, choice)
	}
	return choices
}

// cpuChoices waits for a digit, since a line such as Xeon has hundreds of CPUs.
func cpuChoices(typed string) (choices []machineChoice) {
	if !strings.ContainsAny(typed, "0123456789") {
		return nil
	}
	for _, p := range catalog.ProcessorsMeant(typed) {
		if chip := p.IGPU(); chip != nil && chip.Name == p.Name {
			choices = append(choices, partChoice(chip))
		} else {
			choices = append(choices, machineChoice{name: p.Name, kind: "CPU", memory: report.Capacity(p.RAM.Size.Value), machine: p.Name})
		}
	}
	if len(choices) == 0 {
		return unlistedCPU(typed)
	}
	return choices
}

// several offers what no one row holds: "2x 3090", or two sockets.
func several(typed string) []machineChoice {
	m, err := settings.Settings{Machine: typed}.Hardware(settings.Home{This: catalog.Typical})
	if err != nil || max(len(m.GPUs), m.CPU.Sockets) < 2 {
		return nil
	}
	choice := machineChoice{name: m.Name, kind: "Computer", memory: report.Capacity(m.RAM.Size.Value), machine: m.Name}
	if len(m.GPUs) > 1 {
		choice.kind, choice.memory, choice.machine, choice.gpu, choice.card = "Cards", "", "typical", m.Name, true
	}
	return []machineChoice{choice}
}

// unlistedCPU offers a CPU whose family is known.
func unlistedCPU(typed string) []machineChoice {
	p, _ := catalog.DescribeProcessor(typed) // a slip gets no row
	m, err := settings.Settings{Machine: "typical", CPU: typed}.Hardware(settings.Home{})
	if p == nil || err != nil || !m.CPU.Guessed() {
		return nil
	}
	return []machineChoice{{name: text.Printable(typed), kind: "Unlisted CPU", memory: report.Capacity(m.RAM.Size.Value), machine: "typical", cpu: typed}}
}
