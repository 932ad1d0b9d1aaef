package prices

import (
	"slices"

	"tokcast/catalog"
)

// assumedRestPower is a round figure for a desktop without its cards.
const assumedRestPower catalog.Watts = 150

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
