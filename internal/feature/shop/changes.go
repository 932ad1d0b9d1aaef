package shop

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

// Change is a sort of upgrade.
type Change string

// The changes.
const (
	MoreRAM     Change = "more RAM"
	FasterRAM   Change = "faster RAM"
	ReplaceCard Change = "replace card"
	AddCard     Change = "add card"
)

// ramSizes are the sizes that kits come in, in GiB.
var ramSizes = []catalog.Bytes{4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048}

// What mainstream boards take, as we assume it: GiB on each 64-bit channel of a
// desktop (a laptop has half the slots), and a speed that most reach with XMP or EXPO.
var (
	mostPerChannel = map[string]catalog.Bytes{"DDR3": 16, "DDR4": 64, "DDR5": 96}
	fastGrade      = map[string]int{"DDR3": 1600, "DDR4": 3200, "DDR5": 6000}
)

const channelBits = 64

// installed is the size of the modules, which is a little more than a system counts.
func installed(m *catalog.Machine) catalog.Bytes {
	size := m.RAM.Size.Value
	for _, gpu := range m.GPUs {
		if gpu.Unified() {
			size += gpu.Memory.Value
		}
	}
	for _, gib := range ramSizes {
		if kit := gib * catalog.GiB; size <= kit && size >= kit.Times(0.85) {
			return kit
		}
	}
	return size
}

// fixedRAM says why the RAM cannot be changed, or is empty.
func fixedRAM(m *catalog.Machine) string {
	switch {
	case prices.Soldered(*m):
		return "Its memory is soldered, so it takes no more or faster RAM."
	case !prices.Desktop(*m) && (!m.RAM.Type.Known() || m.RAM.Type.Origin == catalog.Assumed):
		return "A laptop's RAM is often soldered, and this one's type is not known. Correct the type to see RAM upgrades."
	case mostPerChannel[m.RAM.Type.Value] == 0:
		return "No RAM upgrade is known for this type of RAM."
	}
	return ""
}

// mostRAM is what the machine's board is assumed to take.
func mostRAM(m *catalog.Machine) catalog.Bytes {
	most := mostPerChannel[m.RAM.Type.Value] * catalog.Bytes(max(m.RAM.Bus.Value/channelBits, 2)) * catalog.GiB
	if !prices.Desktop(*m) {
		return most / 2
	}
	return most
}

func moreRAM(m catalog.Machine, list prices.List) (upgrades []Upgrade) {
	now, most := installed(&m), mostRAM(&m)
	last := now
	for _, gib := range ramSizes {
		size := gib * catalog.GiB
		if size > most || size <= last || (size < 2*last && size != most) || len(upgrades) == 2 {
			continue
		}
		after := m.Clone()
		settings.ForgetRAMBudgets(&after)
		after.RAM.Size.Value, last = size, size
		upgrades = append(upgrades, Upgrade{
			Change: MoreRAM, Heading: "More RAM", Name: report.Capacity(size) + " of RAM", Machine: after, Cost: list.Kit(after.RAM),
			Check: fmt.Sprintf("A new kit in place of the %s. Check that the board takes so much.", report.Capacity(now)),
		})
	}
	return upgrades
}

func fasterRAM(m catalog.Machine, list prices.List) []Upgrade {
	after, check := m.Clone(), ""
	if m.RAM.Bus.Value == channelBits {
		after.RAM.Bus.Value, check = 2*channelBits, " Check that there is a slot on the second channel."
	}
	// Laptops and servers hold their RAM to the CPU's rated speed.
	if fast := fastGrade[m.RAM.Type.Value]; prices.Desktop(m) && m.RAM.Bus.Value <= 2*channelBits && fast > m.RAM.Speed.Value {
		after.RAM.Speed.Value, check = fast, check+" Check that the board and the CPU run that speed, and turn on XMP or EXPO."
	}
	if check == "" {
		return nil
	}
	if m.RAM.Speed.Origin == catalog.Assumed {
		check += fmt.Sprintf(" Today's %s is an assumption.", m.RAM.Label())
	}
	after.RAM.Reached.Value *= after.RAM.Peak().Value / m.RAM.Peak().Value
	settings.ForgetSharedBandwidths(&after)
	kit := after.RAM
	kit.Size.Value = installed(&m)
	return []Upgrade{{
		Change: FasterRAM, Heading: "Faster RAM", Name: "Dual-channel " + after.RAM.Label(), Machine: after, Cost: list.Kit(kit),
		Check: "A new kit of " + report.Capacity(installed(&m)) + "." + check,
	}}
}

// newCards tries the shortlist and the wanted cards: beside a single one of the same
// maker, which is usually the cheaper way, and in place of the machine's own.
func newCards(m catalog.Machine, list prices.List, wanted []*catalog.Part) (upgrades []Upgrade) {
	own := slices.DeleteFunc(m.Accelerators(), catalog.GPU.Unified)
	var memory catalog.Bytes
	var bandwidth catalog.Bandwidth
	for _, gpu := range own {
		memory, bandwidth = memory+gpu.Memory.Value, max(bandwidth, gpu.Bandwidth.Value)
	}
	better := func(p *catalog.Part) bool {
		return p.Memory.Value > memory.Times(1.1) || (p.Memory.Value >= memory.Times(0.95) && p.Bandwidth.Value > 1.25*bandwidth)
	}
	if len(own) == 1 {
		upgrades = secondCards(m, own, list, wanted)
	}
	for _, card := range shortlist(list, better, wanted) {
		u := withCard(m, nil, card, list)
		if len(own) > 0 {
			u.Change, u.Heading, u.Check = ReplaceCard, "Replace "+nameCards(own)+" with", "No resale is counted. "+u.Check
		}
		upgrades = append(upgrades, u)
	}
	return upgrades
}

func secondCards(m catalog.Machine, own []catalog.GPU, list prices.List, wanted []*catalog.Part) (upgrades []Upgrade) {
	memory := own[0].Memory.Value
	alike := func(p *catalog.Part) bool {
		return p.Vendor() == own[0].Vendor() && p.Memory.Value >= memory.Times(0.45) && p.Memory.Value <= max(memory.Times(2.1), 16*catalog.GiB)
	}
	if twin := prices.PartOf(own[0]); slices.Contains(cards(), twin) {
		wanted = append(slices.Clip(wanted), twin)
	}
	for _, card := range shortlist(list, alike, wanted) {
		u := withCard(m, own, card, list)
		u.Heading = "Keep " + nameCards(own) + " and add"
		upgrades = append(upgrades, u)
	}
	return upgrades
}

func nameCards(cards []catalog.GPU) string {
	switch len(cards) {
	case 1:
		return "the " + text.Printable(cards[0].Name)
	case 2:
		return "both cards"
	}
	return fmt.Sprintf("all %d cards", len(cards))
}

// withCard adds a card to those that are kept.
func withCard(m catalog.Machine, kept []catalog.GPU, card *catalog.Part, list prices.List) Upgrade {
	m.GPUs = append(slices.Clip(kept), card.GPU)
	check := "Check the slot, the room in the case and the power supply"
	if card.Power.Known() {
		check += ": it is rated at " + prices.Watts(card.Power.Value)
	}
	u := Upgrade{Change: AddCard, Heading: "Add a card", Name: card.Name, Machine: m, Cost: list.Cards(card.GPU), Check: check + "."}
	u.Catches = (drawbacksOf(candidate{kind: Card, machine: catalog.Machine{GPUs: []catalog.GPU{card.GPU}}}, u.Cost) &^ assembled).catches()
	u.Check = strings.Join(append([]string{u.Check}, Sentences(u.Catches)...), " ")
	return u
}

// shortlist keeps, of the priced cards that suit, those with more memory or much more speed
// than any cheaper one of their maker. It adds those that are wanted.
func shortlist(list prices.List, suits func(*catalog.Part) bool, wanted []*catalog.Part) []*catalog.Part {
	const slack = 1.5
	kept := worthTrying(list, suits, slack)
	for _, card := range wanted {
		if !slices.Contains(kept, card) {
			kept = append(kept, card)
		}
	}
	cost := func(p *catalog.Part) catalog.Dollars {
		return list.Cards(p.GPU).Total().Or(catalog.From(catalog.Assumed, catalog.Dollars(math.Inf(1)))).Value
	}
	slices.SortStableFunc(kept, func(a, b *catalog.Part) int { return cmp.Compare(cost(a), cost(b)) })
	return kept
}

// FindCard finds a card that a desktop can take.
func FindCard(name string) (*catalog.Part, error) {
	card, err := catalog.FindPart(name)
	if err == nil && !slices.Contains(cards(), card) {
		return nil, fmt.Errorf("the %s is not sold as a card for a desktop; name another", card.Name)
	}
	return card, err
}
