package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
)

const mostSockets = 8

var (
	socketsBefore = regexp.MustCompile(`(?i)^(?:(\d)\s*[x×*]\s*|(dual|two|quad|four)[\s-]+(?:(?:socket|cpu)s?\s+)?)(\S.*)$`)
	socketsAfter  = regexp.MustCompile(`(?i)^(.*\d{3}.*?)\s+(?:[x×*]\s*(\d)|(\d)\s*[x×])$`)
)

// splitSockets reads "2x Xeon Gold 6138", "dual EPYC 7302" and "E5-2680 v4 x2".
func splitSockets(text string) (name string, sockets int) {
	if match := socketsBefore.FindStringSubmatch(text); match != nil && !strings.HasPrefix(strings.ToLower(match[3]), "core") {
		return match[3], readCount(match[1] + match[2])
	}
	if match := socketsAfter.FindStringSubmatch(text); match != nil {
		return match[1], readCount(match[2] + match[3])
	}
	return text, 1
}

// replaceCPU gives the machine a CPU with its usual RAM. A typical machine also takes
// its size of RAM, and its integrated GPU unless GPUs are typed.
func (s *Settings) replaceCPU(m *catalog.Machine) error {
	if s.CPU == "" {
		return nil
	}
	chip, ram, err := s.chipAsCPU()
	if err != nil {
		return err
	}
	if chip != nil {
		s.takeChip(m, chip, ram)
		return nil
	}
	processor, err := s.processor()
	if err != nil {
		return err
	}
	own := m.RAM
	m.CPU, m.RAM = processor.CPU, processor.RAM
	if !s.onTypical() {
		m.RAM.Size, m.RAM.Usable = own.Size, own.Usable
		return nil
	}
	m.Name = processor.Name
	if igpu := processor.IGPU(); igpu != nil && s.GPU == "" {
		m.GPUs = []catalog.GPU{igpu.GPU}
	}
	return nil
}

// chipAsCPU finds a unified chip that the list of CPUs lacks, such as Apple's.
func (s *Settings) chipAsCPU() (chip *catalog.Part, ram catalog.Bytes, err error) {
	if catalog.ProcessorNamed(s.CPU) != nil {
		return nil, 0, nil
	}
	if _, isMac := catalog.ReadMacName(s.CPU); isMac {
		return s.findPart(s.CPU)
	}
	chips, sure := catalog.PartsMeant(s.CPU)
	if !sure || slices.ContainsFunc(chips, func(p *catalog.Part) bool { return p.CPU == nil }) || len(catalog.ProcessorsMeant(s.CPU)) > 1 {
		return nil, 0, nil
	}
	return s.findPart(s.CPU)
}

func (s *Settings) takeChip(m *catalog.Machine, chip *catalog.Part, ram catalog.Bytes) {
	gpus := m.GPUs
	*m = withParts(*m, []*catalog.Part{chip}, ram)
	if s.onTypical() {
		m.Name = chip.Name
	}
	if !s.onTypical() || s.GPU != "" {
		m.GPUs = gpus
	}
}

// processor describes the typed CPUs. One of no known family is taken for a typical one.
func (s *Settings) processor() (*catalog.Processor, error) {
	name, sockets := splitSockets(s.CPU)
	processor, err := catalog.DescribeProcessor(name)
	switch {
	case err != nil:
		return nil, err
	case sockets < 1 || sockets > mostSockets:
		return nil, wrong("cpu", s.CPU, fmt.Sprintf("is out of range; give from 1 to %d CPUs", mostSockets))
	case processor == nil:
		typical := catalog.Typical()
		if isTypicalLaptop(s.Machine) {
			typical = catalog.TypicalLaptop()
		}
		processor = &catalog.Processor{CPU: typical.CPU.Assumed(name), RAM: typical.RAM}
	}
	if sockets == 1 {
		return processor, nil
	}
	if several := processor.InSockets(sockets); several != nil {
		return several, nil
	}
	return nil, wrong("cpu", s.CPU, "is no one computer: the "+processor.Name+" works only alone, so leave out the count")
}
