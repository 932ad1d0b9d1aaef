package settings

import (
	"fmt"
	"slices"

	"tokcast/catalog"
)

// findMac lets a typed RAM size choose among the configurations, where one was sold with it.
func (s *Settings) findMac(name catalog.MacName) (mac *catalog.Mac, ram catalog.Bytes, err error) {
	sized := name
	if size, err := GiB.Read("ram", s.RAM, 0, 64*tib); err == nil {
		if sized.RAM = catalog.Bytes(size); len(sized.Macs()) > 0 {
			name = sized
		}
	}
	mac, err = name.Find()
	return mac, name.RAM, err
}

// mac describes a Mac, and tells of a faster one that has the same name.
func (s *Settings) mac(name catalog.MacName) (catalog.Machine, error) {
	mac, ram, err := s.findMac(name)
	if err != nil {
		return catalog.Machine{}, err
	}
	m := mac.Machine(ram)
	name.RAM = ram
	others := name.Macs()
	if i := slices.IndexFunc(others, func(other *catalog.Mac) bool { return other.Chip.Bandwidth.Value > 1.15*mac.Chip.Bandwidth.Value }); i >= 0 {
		m.Warnings = append(m.Warnings, fmt.Sprintf("The base model is assumed. The %s has faster memory; name it if it is yours.", others[i].Name))
	}
	return m, nil
}
