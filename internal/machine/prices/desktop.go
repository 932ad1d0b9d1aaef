package prices

import (
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
)

// Desktop reports whether a machine is built of parts that are sold apart, as far
// as they tell: nothing in it is made for a laptop, and its RAM is not soldered.
func Desktop(m catalog.Machine) bool {
	if Soldered(m) || slices.ContainsFunc(m.GPUs, func(g catalog.GPU) bool { return g.Kind == catalog.Laptop }) {
		return false
	}
	if m.CPU.Name == catalog.Typical().CPU.Name || m.CPU.Sockets > 1 {
		return true
	}
	cpu := catalog.ProcessorNamed(m.CPU.Name)
	if cpu == nil {
		return !laptopCPU.MatchString(m.CPU.Name)
	}
	return slices.Contains([]catalog.Kind{catalog.Desktop, catalog.Workstation, catalog.Server}, cpu.Kind)
}

// laptopCPU matches the suffixes that Intel and AMD give their mobile CPUs.
var laptopCPU = regexp.MustCompile(`(?i)\b\d{3,5}(U|H|HS|HX|HX3D|HK|HQ|P|V|Y|Q?M|MQ|G[1-7])\b|Ryzen AI|Snapdragon|laptop`)

// Soldered reports whether a machine's RAM cannot be changed.
func Soldered(m catalog.Machine) bool {
	return strings.HasPrefix(m.RAM.Type.Value, "LPDDR") || strings.HasPrefix(m.CPU.Name, "Apple") ||
		slices.ContainsFunc(m.GPUs, func(g catalog.GPU) bool { return g.Vendor() == "Apple" })
}
