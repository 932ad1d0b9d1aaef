package catalog

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
)

// Mac is a Mac with one chip, in any of the sizes that it was sold in.
type Mac struct {
	// Name is as in "MacBook Air 13 M2 8-core".
	Name, Product string
	// Inches is a laptop's screen, and 0 for any other.
	Inches, Year int
	Chip         *Part
	// RAMSizes starts with the base size.
	RAMSizes []Bytes
	Fan      bool

	cpuCores []int
	ids      []string
}

// Macs lists the Macs with Apple silicon, each product's base configuration first.
func Macs() []*Mac { return allMacs() }

var allMacs = sync.OnceValue(func() []*Mac {
	return readTable("macs.csv", func(r row) *Mac {
		chip, _, _ := strings.Cut(strings.TrimPrefix(r.Text("chip"), "Apple "), " (")
		mac := &Mac{
			Name: strings.Join(strings.Fields(r.Text("product")+" "+r.Text("inches")+" "+chip), " "), Product: r.Text("product"),
			Inches: int(r.Number("inches")), Year: int(r.Number("year")), Chip: partCalled(r.Text("chip")),
			RAMSizes: readSizes(r.Text("gib")), Fan: r.Text("fan") == "yes", ids: strings.Fields(strings.ToLower(r.Text("ids"))),
		}
		for cores := range strings.FieldsSeq(r.Text("cpu_cores")) {
			mac.cpuCores = append(mac.cpuCores, must(strconv.Atoi(cores)))
		}
		return mac
	})
})

// Machine describes the Mac with so much RAM, or for 0 with its base size, which is assumed.
func (mac *Mac) Machine(ram Bytes) Machine {
	m := Typical().WithParts(mac.Chip)
	m.RAM.Size = lookedUp(ram).Or(From(Assumed, mac.RAMSizes[0]))
	m.Name = fmt.Sprintf("%s %.0fGB", mac.Name, m.RAM.Size.Value.GiB())
	// A MacBook Air's M4 has two more efficiency cores than an iMac's with the same GPU.
	if len(mac.cpuCores) == 1 {
		m.CPU.EfficiencyCores.Value = mac.cpuCores[0] - m.CPU.Cores.Value
	}
	return m
}
