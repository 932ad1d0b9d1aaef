package shop

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

// Kind is the way that a machine is bought.
type Kind string

// The kinds. Cards go into a desktop.
const (
	System Kind = "system"
	Card   Kind = "card"
	Pair   Kind = "pair"
	// Several is three cards or four.
	Several Kind = "several"
	NoCard  Kind = "no card"
	Saved   Kind = "saved"
)

func (k Kind) hasCards() bool { return k == Card || k == Pair || k == Several }

type candidate struct {
	kind    Kind
	machine catalog.Machine
	// typed describes the machine as a user would.
	typed settings.Settings
}

// module matches GPUs that fit no PCIe slot: SXM and OAM modules, and the Mac Pro's MPX.
var module = regexp.MustCompile(`SXM| B[23]00 |MI\d{3}X|W6[89]00X`)

// cards lists what a desktop can take, as its maker built it.
var cards = sync.OnceValue(func() []*catalog.Part {
	return slices.DeleteFunc(slices.Clone(catalog.Parts()), func(p *catalog.Part) bool {
		return p.Unified() || p.Kind == catalog.Laptop || p.Aftermarket || p.PerBoard > 0 || len(p.Backends()) == 0 || module.MatchString(p.Name)
	})
})

// systems lists the catalog's, then each chip in each size that none of those has.
var systems = sync.OnceValue(func() (all []candidate) {
	for _, s := range catalog.Systems() {
		all = append(all, candidate{System, s.Machine(), settings.Settings{Machine: s.Name}})
	}
	for _, chip := range catalog.Parts() {
		for _, size := range chip.RAMSizes {
			if !slices.ContainsFunc(catalog.Systems(), func(s *catalog.System) bool { return s.Chip == chip && s.RAM == size }) {
				m := (&catalog.System{Name: chip.Name, Chip: chip, RAM: size}).Machine()
				m.Name = prices.Whole(m).Name
				all = append(all, candidate{System, m, settings.Settings{Machine: "typical", GPU: chip.Name, RAM: report.Capacity(size)}})
			}
		}
	}
	return all
})

// candidates lists each piece of hardware in the desktops that it may go into, the cheapest
// first. Only cards with a price are tried in threes and fours.
func (w *Wish) candidates(list prices.List) [][]candidate {
	desktops := w.desktopsAt(list)
	all := append(slices.Collect(slices.Chunk(systems(), 1)), desktops)
	for _, m := range w.Saved {
		all = append(all, []candidate{{kind: Saved, machine: m}})
	}
	for _, card := range cards() {
		most := 2
		if list.Cards(card.GPU).Total().Known() {
			most = mostCards
		}
		for count := 1; count <= most; count++ {
			all = append(all, housing(desktops, card, count))
		}
	}
	return all
}

// outdone reports whether a cheaper card of the same maker has no more drawbacks, as much memory, and
// bandwidth and compute within the slack.
func outdone(card, cheaper *catalog.Part, slack float64) bool {
	return cheaper.Vendor() == card.Vendor() && cardDrawbacks(cheaper.GPU).within(cardDrawbacks(card.GPU)) && cheaper.Memory.Value >= card.Memory.Value &&
		slack*float64(cheaper.Bandwidth.Value) >= float64(card.Bandwidth.Value) && slack*slack*float64(cheaper.Compute.Value) >= float64(card.Compute.Value)
}

// worthTrying lists, from the cheapest, the priced cards that suit and that no cheaper one outdoes. One whose price was typed is always kept.
func worthTrying(list prices.List, suits func(*catalog.Part) bool, slack float64) (kept []*catalog.Part) {
	price := map[*catalog.Part]catalog.Figure[catalog.Dollars]{}
	priced := slices.DeleteFunc(slices.Clone(cards()), func(p *catalog.Part) bool {
		price[p] = list.Cards(p.GPU).Total()
		return !price[p].Known() || !suits(p)
	})
	slices.SortStableFunc(priced, func(a, b *catalog.Part) int {
		return cmp.Or(cmp.Compare(price[a].Value, price[b].Value), cmp.Compare(b.Memory.Value, a.Memory.Value))
	})
	for _, card := range priced {
		if price[card].Origin == catalog.Typed || !slices.ContainsFunc(kept, func(cheaper *catalog.Part) bool { return outdone(card, cheaper, slack) }) {
			kept = append(kept, card)
		}
	}
	return kept
}
