package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
)

const mostGPUs = 64

var (
	// The plus of "Max+ 395" belongs to the name.
	gpuSeparator = regexp.MustCompile(`(?i)ai\s*max\s*\+|max\s*\+\s*(pro\s*)?\d{3}\b|\+|,`)
	countBefore  = regexp.MustCompile(`(?i)^(-?\d{1,3})\s*[x×*]\s*(.+)$`)
	countAfter   = regexp.MustCompile(`(?i)^(.+[\s\d])[x×*]\s*(\d{1,3})$`)
)

func (s *Settings) replaceGPUs(m *catalog.Machine) error {
	if s.GPU == "" {
		return nil
	}
	if strings.EqualFold(s.GPU, "none") {
		m.GPUs = nil
		return nil
	}
	parts, err := findParts(s.GPU)
	if err != nil {
		return err
	}
	typedCPU := m.CPU
	*m = m.WithParts(parts...)
	m.Name = partsName(parts)
	if s.CPU != "" && parts[0].Vendor() != "Apple" {
		m.CPU = typedCPU
	} else if s.CPU != "" && typedCPU.Name != m.CPU.Name {
		m.Warnings = append(m.Warnings, fmt.Sprintf("The %s brings its own CPU, so %.60q is left out.", parts[0].Name, s.CPU))
	}
	return nil
}

func findParts(text string) (parts []*catalog.Part, err error) {
	listed := gpuSeparator.ReplaceAllStringFunc(text, func(match string) string {
		if len(match) > 1 {
			return match
		}
		return "\n"
	})
	for name := range strings.SplitSeq(listed, "\n") {
		name, cards := splitCount(strings.TrimSpace(name))
		if name == "" {
			return nil, wrong("gpu", text, "lacks a name; write it like \"RTX 5080 + RTX 3090\"")
		}
		if cards < 1 || len(parts)+cards > mostGPUs {
			return nil, wrong("gpu", text, fmt.Sprintf("is out of range; give from 1 to %d cards, or none", mostGPUs))
		}
		part, err := catalog.FindPart(name)
		if err != nil {
			return nil, err
		}
		parts = append(parts, slices.Repeat([]*catalog.Part{part}, cards)...)
	}
	if chips := slices.DeleteFunc(slices.Clone(parts), func(p *catalog.Part) bool { return !p.Unified() }); len(chips) > 1 ||
		(len(chips) == 1 && len(parts) > 1 && chips[0].Vendor() == "Apple") {
		return nil, wrong("gpu", text, "is no one computer: name a chip with unified memory alone")
	}
	return parts, nil
}

// splitCount reads "2x RTX 3090" and "RTX 3090 x2", but not "Snapdragon X2", as two cards.
func splitCount(text string) (name string, cards int) {
	name, digits := text, "1"
	if match := countBefore.FindStringSubmatch(text); match != nil {
		digits, name = match[1], match[2]
	} else if match := countAfter.FindStringSubmatch(text); match != nil {
		if _, err := catalog.FindPart(text); err != nil && !ambiguous(err) {
			name, digits = match[1], match[2]
		}
	}
	cards, _ = strconv.Atoi(digits)
	return name, cards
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
