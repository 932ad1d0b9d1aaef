package settings

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/names"
)

const mostGPUs = 64

var (
	// The plus of "Max+ 395" belongs to the name.
	gpuSeparator = regexp.MustCompile(`(?i)ai\s*max\s*\+|max\s*\+\s*(pro\s*)?\d{3}\b|mac\w*\d,\d|\bnitro\+|\+|,|&|\band\b`)
	countBefore  = regexp.MustCompile(`(?i)^(?:(-?\d{1,3})\s*[x×*]|([1-8]|dual|two|triple|three|quad|four)\s)\s*(.+)$`)
	noGPU        = regexp.MustCompile(`(?i)^(none|no( gpu)?|cpu([ -]only)?)$`)
	countAfter   = regexp.MustCompile(`(?i)^(.+[\s\d])[x×*]\s*(\d{1,3})$`)
)

func (s *Settings) replaceGPUs(m *catalog.Machine) error {
	if s.GPU == "" {
		return nil
	}
	if noGPU.MatchString(s.GPU) {
		m.GPUs = nil
		return nil
	}
	parts, ram, err := s.parts()
	if err != nil {
		return err
	}
	before := *m
	*m = withParts(before, parts, ram)
	m.Name = partsName(parts)
	if s.CPU != "" {
		s.keepCPU(m, &before, parts[0])
	}
	m.Warnings = append(m.Warnings, partWarnings(parts)...)
	return nil
}

// withParts gives a chip the size of RAM that its name had, if it had one.
func withParts(m catalog.Machine, parts []*catalog.Part, ram catalog.Bytes) catalog.Machine {
	m = m.WithParts(parts...)
	if ram > 0 {
		m.RAM.Size = catalog.From(catalog.Typed, ram)
	}
	return m
}

// keepCPU puts a typed CPU back in place of a chip's own, and its RAM in place of
// the fastest that its integrated GPU could have.
func (s *Settings) keepCPU(m, before *catalog.Machine, part *catalog.Part) {
	switch {
	case part.Maker() != "Apple":
		m.CPU = before.CPU
	case before.CPU.Name != m.CPU.Name:
		m.Warnings = append(m.Warnings, fmt.Sprintf("The %s brings its own CPU, so %.60q is left out.", part.Name, s.CPU))
	}
	if part.CPU == nil && part.Bandwidth.Known() {
		m.RAM.Size = before.RAM.Size
	} else if part.CPU == nil {
		m.RAM = before.RAM
	}
}

func partWarnings(parts []*catalog.Part) (warnings []string) {
	for _, part := range slices.Compact(slices.Clone(parts)) {
		if len(part.Backends()) == 0 {
			warnings = append(warnings, fmt.Sprintf("The %s is too weak to run a model faster than the CPU does, so the forecasts leave it out.", part.Name))
		}
		if part.PerBoard > 0 {
			warnings = append(warnings, fmt.Sprintf("The %s is one of the %d GPUs on its board. Count each of them, as the driver does.", part.Name, part.PerBoard))
		}
	}
	return warnings
}

// findPart also reads an Apple chip as its owner names it, with any size of RAM.
func (s *Settings) findPart(name string) (part *catalog.Part, ram catalog.Bytes, err error) {
	macName, isMac := catalog.ReadMacName(name)
	if !isMac || (macName.RAM == 0 && len(catalog.PartsNamed(name)) == 1) {
		part, err = catalog.FindPart(name)
		return part, 0, err
	}
	mac, ram, err := s.findMac(macName)
	if err != nil {
		return nil, 0, err
	}
	return mac.Chip, ram, nil
}

// parts lists the typed GPUs, one for each card, and any size of RAM that a chip's name gives.
func (s *Settings) parts() (parts []*catalog.Part, ram catalog.Bytes, err error) {
	text := s.GPU
	if _, isMac := catalog.ReadMacName(text); isMac && !strings.Contains(text, "+") {
		text = strings.ReplaceAll(text, ", ", " ") // as in "M2 Pro, 16 GB"
	}
	listed := gpuSeparator.ReplaceAllStringFunc(text, func(match string) string {
		if len(match) > 1 && !strings.EqualFold(match, "and") {
			return match
		}
		return "\n"
	})
	for name := range strings.SplitSeq(listed, "\n") {
		name, cards := splitCount(strings.TrimSpace(name))
		if name == "" {
			return nil, 0, wrong("gpu", s.GPU, "lacks a name; write it like \"RTX 5080 + RTX 3090\"")
		}
		if cards < 1 || len(parts)+cards > mostGPUs {
			return nil, 0, wrong("gpu", s.GPU, fmt.Sprintf("is out of range; give from 1 to %d cards, or none", mostGPUs))
		}
		part, size, err := s.findPart(name)
		if err != nil {
			return nil, 0, err
		}
		// "K80 24GB" is the whole board.
		if slices.Contains(names.Words(name), fmt.Sprintf("%.0fgb", part.Memory.Value.GiB()*float64(part.PerBoard))) {
			cards *= part.PerBoard
		}
		parts, ram = append(parts, slices.Repeat([]*catalog.Part{part}, cards)...), max(ram, size)
	}
	if chips := slices.DeleteFunc(slices.Clone(parts), func(p *catalog.Part) bool { return !p.Unified() }); len(chips) > 1 ||
		(len(chips) == 1 && len(parts) > 1 && chips[0].Vendor() == "Apple") {
		return nil, 0, wrong("gpu", s.GPU, "is no one computer: name a chip with unified memory alone")
	}
	return parts, ram, nil
}

// splitCount reads "2x RTX 3090" and "RTX 3090 x2", but not "Snapdragon X2", as two cards.
func splitCount(text string) (name string, cards int) {
	name, digits := text, "1"
	if match := countBefore.FindStringSubmatch(text); match != nil {
		digits, name = match[1]+match[2], match[3]
	} else if match := countAfter.FindStringSubmatch(text); match != nil {
		if _, err := catalog.FindPart(text); err != nil && !ambiguous(err) {
			name, digits = match[1], match[2]
		}
	}
	// "2x 4070s" is a plural, where "4070s" alone is the Super.
	if singular, plural := strings.CutSuffix(name, "0s"); plural && digits != "1" && len(catalog.PartsNamed(singular+"0")) > 0 {
		name = singular + "0"
	}
	return name, readCount(digits)
}

func readCount(text string) int {
	count, _ := strconv.Atoi(text)
	return cmp.Or(map[string]int{"dual": 2, "two": 2, "triple": 3, "three": 3, "quad": 4, "four": 4}[strings.ToLower(text)], count)
}

func partsName(parts []*catalog.Part) string {
	var groups []string
	for len(parts) > 0 {
		alike := 1
		for alike < len(parts) && parts[alike] == parts[0] {
			alike++
		}
		name := parts[0].Name
		if alike > 1 {
			name = fmt.Sprintf("%dx %s", alike, name)
		}
		groups, parts = append(groups, name), parts[alike:]
	}
	return strings.Join(groups, " + ")
}

func firstGPU(m *catalog.Machine) string {
	if gpus := m.Accelerators(); len(gpus) > 0 {
		return gpus[0].Name
	}
	return "none"
}
