package settings

import (
	"errors"
	"fmt"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/names"
)

// Hardware is the base machine with the typed parts in place of its own.
func (s Settings) Hardware(home Home) (catalog.Machine, error) {
	s = s.trimmed()
	m, err := baseMachine(home, s.Machine)
	if err != nil {
		return m, err
	}
	for _, replace := range []func(*catalog.Machine) error{s.replaceCPU, s.replaceGPUs, s.replaceRAM} {
		if err := replace(&m); err != nil {
			return m, err
		}
	}
	return m, nil
}

func baseMachine(home Home, name string) (catalog.Machine, error) {
	switch {
	case IsThis(name):
		return home.This().Clone(), nil
	case SameName(name, "typical"):
		return catalog.Typical(), nil
	}
	if m, found := home.FindSaved(name); found {
		return m, nil
	}
	m, err := catalogMachine(name)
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
// chip's whole name does not, though it is a part of the names of those that carry it.
func NamesSystem(name string) bool {
	_, err := catalog.FindSystem(name)
	return err == nil && len(catalog.PartsNamed(name)) != 1
}

// TypicalLaptop names the base machine for a laptop's GPU.
const TypicalLaptop = "typical-laptop"

// typicalLaptop is the typical desktop within a laptop's power and memory. Every
// figure is assumed.
func typicalLaptop() catalog.Machine {
	m := catalog.Typical()
	m.Name, m.CPU.Name, m.CPU.Clock.Value = "Typical laptop", "8-core laptop CPU", 3500
	m.RAM.Size.Value, m.RAM.Speed.Value = 16*catalog.GiB, 4800
	return m
}

func catalogMachine(name string) (catalog.Machine, error) {
	if laptop := typicalLaptop(); SameName(name, TypicalLaptop) || SameName(name, laptop.Name) {
		return laptop, nil
	}
	system, err := catalog.FindSystem(name)
	if NamesSystem(name) {
		return system.Machine(), nil
	}
	// A GPU's name stands for the typical desktop with that GPU.
	m := catalog.Typical()
	gpuErr := (&Settings{GPU: name}).replaceGPUs(&m)
	if gpuErr == nil || (ambiguous(gpuErr) && !ambiguous(err)) {
		return m, gpuErr
	}
	return m, err
}

func ambiguous(err error) bool {
	named, ok := errors.AsType[*names.Error](err)
	return ok && named.Ambiguous
}

func (s *Settings) replaceCPU(m *catalog.Machine) error {
	if s.CPU == "" {
		return nil
	}
	processor, err := catalog.FindProcessor(s.CPU)
	if err == nil {
		size, usable := m.RAM.Size, m.RAM.Usable
		m.CPU, m.RAM = processor.CPU, processor.RAM
		m.RAM.Size, m.RAM.Usable = size, usable
		return nil
	}
	if chips := catalog.PartsNamed(s.CPU); len(chips) == 1 && chips[0].CPU != nil {
		gpus := m.GPUs
		*m = m.WithParts(chips[0])
		m.GPUs = gpus
		return nil
	}
	if ambiguous(err) {
		return err
	}
	m.CPU = catalog.Typical().CPU
	m.CPU.Name = s.CPU
	m.Warnings = append(m.Warnings, fmt.Sprintf("It is assumed to have %d cores with AVX2: %v.", m.CPU.Cores.Value, err))
	return nil
}
