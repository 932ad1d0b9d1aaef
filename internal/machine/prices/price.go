package prices

import (
	"cmp"
	"math"
	"strings"

	"tokcast/catalog"
)

// What a desktop is assumed to cost without its cards and RAM. They are round figures, not anyone's offer.
const (
	// basePrice buys eight cores, a board, a disk, a case and a supply for baseWatts of cards,
	// and olderBasePrice the same for DDR4 or older.
	basePrice, olderBasePrice catalog.Dollars = 550, 400
	baseWatts                 catalog.Watts   = 300
	// secondSlotPrice is for a board with room for two cards, and furtherSlotPrice for each beyond, with its riser and frame.
	secondSlotPrice, furtherSlotPrice catalog.Dollars = 100, 200
	// supplyPrice is for each supplyWatts of cards beyond baseWatts.
	supplyPrice catalog.Dollars = 25
	supplyWatts catalog.Watts   = 100
)

// RestRAM is the RAM that a typed price of the rest of a computer includes.
const RestRAM = 64 * catalog.GiB

// Price is the price of a working computer: that typed for the whole machine, a
// catalog system's, or that of its cards, its RAM and the rest of a desktop.
func (l List) Price(m catalog.Machine) Price {
	whole := lineFor(l.Prices, Whole(m), catalog.Figure[catalog.Dollars]{}, "")
	if system := systemOf(m); system != nil {
		whole = l.quoted(Whole(m), l.Condition, system.Price, system.Priced)
	}
	if whole.Each.Known() || !Desktop(m) {
		return Price{[]Line[catalog.Dollars]{whole}, Dollars}
	}
	price, rest, ram := l.Cards(m.GPUs...), l.Rest(m), m.RAM
	if rest.Each.Origin == catalog.Typed {
		ram.Size.Value -= RestRAM
	}
	// A free rest is a desktop that the buyer has, with all its RAM.
	if ram.Size.Value >= catalog.GiB && rest.Each.Value > 0 {
		price.add(l.ram(ram))
	}
	price.add(rest)
	return price
}

// Cards is the price of cards alone. Integrated GPUs are left out.
func (l List) Cards(gpus ...catalog.GPU) Price {
	price := Price{write: Dollars}
	for _, gpu := range gpus {
		if gpu.Unified() {
			continue
		}
		part := cmp.Or(PartOf(gpu), &catalog.Part{GPU: gpu})
		year, _, _ := strings.Cut(part.Released, "-")
		price.add(l.quoted(Item{OfCard, part.Name}, l.Condition, part.Price.Value, year))
	}
	return price
}

// Kit is the price of RAM alone.
func (l List) Kit(ram catalog.RAM) Price { return Price{[]Line[catalog.Dollars]{l.ram(ram)}, Dollars} }

// quoted is an item's typed price, or else its street price. A launch price is only a hint.
func (l List) quoted(item Item, condition catalog.Condition, launch catalog.Dollars, launched string) Line[catalog.Dollars] {
	line := l.street(item, item.Name, condition)
	switch other, sold := cheapest(item.Name, ""); {
	case line.Each.Known():
	case sold:
		line.Basis = Dollars(other.Price) + " " + string(other.Condition)
	case launch > 0:
		line.Basis = strings.TrimSpace(Dollars(launch) + " at launch " + launched)
	}
	return line
}

func (l List) street(item Item, name string, condition catalog.Condition) Line[catalog.Dollars] {
	line := lineFor(l.Prices, item, catalog.Figure[catalog.Dollars]{}, "")
	if s, found := cheapest(name, condition); found && !line.Each.Known() {
		line.Each, line.Basis, line.Date, line.Street = catalog.From(catalog.LookedUp, s.Price), s.String(), s.Date, s
	}
	return line
}

// Rest is the price of a desktop without its cards and, unless it is typed, without its RAM.
func (l List) Rest(m catalog.Machine) Line[catalog.Dollars] {
	price, slots, watts := basePrice, 0, -baseWatts
	if m.RAM.Type.Value == "DDR4" || m.RAM.Type.Value == "DDR3" {
		price = olderBasePrice
	}
	for _, gpu := range m.GPUs {
		if !gpu.Unified() {
			slots, watts = slots+1, watts+gpu.Power.Value
		}
	}
	if slots > 1 {
		price += secondSlotPrice + furtherSlotPrice*catalog.Dollars(slots-2)
	}
	return restLine(l.Prices, price+supplyPrice*catalog.Dollars(math.Ceil(float64(max(watts, 0)/supplyWatts))))
}

// ram counts GiB. Boards with more than two channels take registered modules, and the large kits of DDR5 cost more.
func (l List) ram(ram catalog.RAM) Line[catalog.Dollars] {
	const twoChannels, usualKit = 128, 64 * catalog.GiB
	kind := ram.Type.Value
	quotedAs := kind
	switch {
	case ram.Bus.Value > twoChannels:
		kind += " RDIMM"
		quotedAs = kind
	case kind == "DDR5" && ram.Size.Value > usualKit:
		quotedAs += " large kit"
	}
	line := l.street(RAM, quotedAs, "")
	line.Count, line.Name = int(math.Round(ram.Size.Value.GiB())), kind
	if line.Each.Known() {
		line.Basis = "a GiB of " + cmp.Or(kind, "RAM") + ", " + line.Basis
	}
	return line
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
