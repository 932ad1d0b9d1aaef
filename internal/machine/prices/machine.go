package prices

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
)

// What is assumed of a desktop without its cards, until the user types otherwise.
// They are round figures for catalog.Typical, not anyone's offer.
const (
	assumedRestPrice catalog.Dollars = 1000
	assumedRestPower catalog.Watts   = 150
)

// Price is the price of a working computer: that typed for the whole machine, a
// catalog system's, or that of its cards and the rest of a desktop. The rest has
// the typical desktop's RAM; more is priced by the GiB, unless the rest is free.
func (l List) Price(m catalog.Machine) Price {
	whole := lineFor(l.Prices, Whole(m), catalog.Figure[catalog.Dollars]{}, "")
	if system := systemOf(m); system != nil && !whole.Each.Known() {
		whole.Each, whole.Basis = catalog.From(catalog.LookedUp, system.Price), "system price, "+system.Priced
	}
	if whole.Each.Known() || !Desktop(m) {
		return Price{[]Line[catalog.Dollars]{whole}, Dollars}
	}
	price, rest := l.Parts(m.GPUs, 0), l.Rest()
	price.add(rest)
	if extra := m.RAM.Size.Value - catalog.Typical().RAM.Size.Value; extra >= catalog.GiB && rest.Each.Value > 0 {
		price.add(l.ram(extra))
	}
	return price
}

// Parts is the price of cards and RAM alone. Integrated GPUs are left out.
func (l List) Parts(gpus []catalog.GPU, ram catalog.Bytes) Price {
	price := Price{write: Dollars}
	for _, gpu := range gpus {
		if gpu.Unified() {
			continue
		}
		launch, basis := catalog.Figure[catalog.Dollars]{}, "launch price"
		if part := PartOf(gpu); part != nil {
			launch = part.Price
			if year, _, _ := strings.Cut(part.Released, "-"); year != "" {
				basis += ", " + year
			}
		}
		price.add(lineFor(l.Prices, Card(gpu), launch, basis))
	}
	if ram > 0 {
		price.add(l.ram(ram))
	}
	return price
}

// Rest is the price of a desktop without its cards.
func (l List) Rest() Line[catalog.Dollars] { return restLine(l.Prices, assumedRestPrice) }

func (l List) ram(size catalog.Bytes) Line[catalog.Dollars] {
	line := lineFor(l.Prices, RAM, catalog.Figure[catalog.Dollars]{}, "")
	line.Count, line.Basis = int(math.Round(size.GiB())), "a GiB of RAM, "+line.Basis
	return line
}

// Power is a machine's rated power: that typed for the whole, a unified chip's,
// or that of its cards and the rest of a computer.
func (l List) Power(m catalog.Machine) Power {
	power := Power{write: Watts}
	whole := lineFor(l.Powers, Whole(m), catalog.Figure[catalog.Watts]{}, "")
	cards := slices.DeleteFunc(slices.Clone(m.GPUs), catalog.GPU.Unified)
	if whole.Each.Known() || (len(cards) == 0 && !Desktop(m)) {
		if !whole.Each.Known() && len(m.GPUs) > 0 {
			whole.Each, whole.Basis = m.GPUs[0].Power, "the chip's rated power"
		}
		power.add(whole)
		return power
	}
	for _, gpu := range cards {
		power.add(lineFor(l.Powers, Card(gpu), gpu.Power, "rated power"))
	}
	power.add(restLine(l.Powers, assumedRestPower))
	return power
}

// systemOf finds the catalog's system that a machine is, with nothing replaced.
func systemOf(m catalog.Machine) *catalog.System {
	for _, s := range catalog.Systems() {
		if s.Name == m.Name && s.RAM == m.RAM.Size.Value && len(m.GPUs) == 1 && m.GPUs[0].Name == s.Chip.Name {
			return s
		}
	}
	return nil
}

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
