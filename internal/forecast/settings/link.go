package settings

import (
	"regexp"
	"strconv"
	"strings"

	"tokcast/catalog"
)

var pcieLink = regexp.MustCompile(`^(?:pci-?e(?:xpress)?)?(?:gen)?([1-6])(?:[.,]0)?[x×](1|2|4|8|16)$`)

// tunnels gives the generation of the four PCIe lanes that each cable carries.
var tunnels = map[string]int{"thunderbolt": 3, "thunderbolt3": 3, "thunderbolt4": 3, "tb3": 3, "tb4": 3, "usb4": 3, "thunderbolt5": 4, "tb5": 4, "oculink": 4}

func (s *Settings) replaceLink(m *catalog.Machine) error {
	if s.Link == "" {
		return nil
	}
	link, err := readLink(s.Link)
	for i := range m.GPUs {
		if !m.GPUs[i].Unified() {
			m.GPUs[i].Link = catalog.From(catalog.Typed, link)
		}
	}
	return err
}

func readLink(typed string) (catalog.Bandwidth, error) {
	text := strings.ToLower(strings.Join(strings.Fields(typed), ""))
	if generation := tunnels[text]; generation > 0 {
		return catalog.LinkBandwidth(generation, 4), nil
	}
	if match := pcieLink.FindStringSubmatch(text); match != nil {
		generation, _ := strconv.Atoi(match[1])
		lanes, _ := strconv.Atoi(match[2])
		return catalog.LinkBandwidth(generation, lanes), nil
	}
	speed, err := GBs.Read("link", typed, 0.1, 10_000)
	if err != nil {
		return 0, wrong("link", typed, "is no link; write it like pcie4x4, thunderbolt or 7.9GB/s")
	}
	return catalog.Bandwidth(speed), nil
}
