package settings

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/names"
)

// Hardware is the base machine with the typed parts in place of its own.
func (s Settings) Hardware(home Home) (catalog.Machine, error) {
	s = s.trimmed()
	m, err := s.baseMachine(home)
	if err != nil {
		return m, err
	}
	for _, replace := range []func(*catalog.Machine) error{s.replaceCPU, s.replaceGPUs, s.replaceRAM, s.replaceLink} {
		if err := replace(&m); err != nil {
			return m, err
		}
	}
	m.Warnings = append(m.Warnings, m.CPUWarnings()...)
	return m, nil
}

func (s *Settings) baseMachine(home Home) (catalog.Machine, error) {
	name := s.Machine
	switch {
	case IsThis(name):
		return home.This().Clone(), nil
	case SameName(name, "typical"):
		return catalog.Typical(), nil
	}
	if m, found := home.FindSaved(name); found {
		return m, nil
	}
	m, err := s.catalogMachine()
	if err == nil {
		return m, nil
	}
	var saved []string
	for _, other := range home.saved() {
		saved = append(saved, other.Name)
	}
	if len(saved) > 0 {
		err = fmt.Errorf("%w; your saved machines are: %.300s", err, strings.Join(saved, ", "))
	}
	return m, err
}

func (h Home) saved() []catalog.Machine {
	if h.Saved == nil {
		return nil
	}
	return h.Saved()
}

// FindSaved gives a copy of the saved machine of that name.
func (h Home) FindSaved(name string) (m catalog.Machine, found bool) {
	for _, m := range h.saved() {
		if SameName(m.Name, name) {
			return m.Clone(), true
		}
	}
	return m, false
}

// NamesSystem reports whether a name stands for one of the catalog's computers. A
// chip's name does not, though it is a part of the names of those that carry it.
func NamesSystem(name string) bool {
	if mac, isMac := catalog.ReadMacName(name); isMac {
		return !mac.OnlyChip()
	}
	_, err := catalog.FindSystem(name)
	return err == nil && len(catalog.PartsNamed(name)) != 1
}

// TypicalLaptop names the base machine for a laptop's GPU.
const TypicalLaptop = "typical-laptop"

func (s *Settings) onTypical() bool {
	return SameName(s.Machine, "typical") || isTypicalLaptop(s.Machine)
}

func isTypicalLaptop(name string) bool {
	return SameName(name, TypicalLaptop) || SameName(name, catalog.TypicalLaptop().Name)
}

// BaseFor names the typical machine that usually has a part.
func BaseFor(part *catalog.Part) string {
	// A unified chip without a CPU is integrated graphics, such as a Radeon 780M.
	if part.Kind == catalog.Laptop || (part.Unified() && part.CPU == nil) {
		return TypicalLaptop
	}
	return "typical"
}

func (s *Settings) catalogMachine() (catalog.Machine, error) {
	name := s.Machine
	if isTypicalLaptop(name) {
		return catalog.TypicalLaptop(), nil
	}
	if mac, isMac := catalog.ReadMacName(name); isMac && !mac.OnlyChip() {
		return s.mac(mac)
	}
	system, err := catalog.FindSystem(name)
	if NamesSystem(name) {
		return system.Machine(), nil
	}
	m, partErr := s.machineAround(name)
	_, isChip := catalog.ReadMacName(name)
	if partErr == nil || isChip || (!ambiguous(err) && (ambiguous(partErr) || modelNumber.MatchString(name))) {
		return m, partErr
	}
	return m, err
}

var modelNumber = regexp.MustCompile(`\d{3}([^\dg]|$)`)

// machineAround takes the name of a GPU or a CPU for the typical machine that has it.
func (s *Settings) machineAround(name string) (catalog.Machine, error) {
	around := Settings{Machine: "typical", GPU: name, RAM: s.RAM}
	parts, _, err := around.parts()
	single, _ := splitSockets(name)
	switch {
	case err == nil:
		around.Machine = BaseFor(parts[0])
	case ambiguous(err):
		return catalog.Machine{}, err
	case catalog.ProcessorNamed(single) != nil, modelNumber.MatchString(name) && len(catalog.ProcessorsMeant(single)) > 1:
		around.GPU, around.CPU = "", name
	default:
		return catalog.Machine{}, err
	}
	m, _ := around.baseMachine(Home{}) // it is built in
	err = cmp.Or(around.replaceCPU(&m), around.replaceGPUs(&m))
	return m, err
}

func ambiguous(err error) bool {
	named, ok := errors.AsType[*names.Error](err)
	return ok && named.Ambiguous
}
