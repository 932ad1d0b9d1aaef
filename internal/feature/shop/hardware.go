package shop

import (
	"regexp"
	"slices"
	"sync"

	"tokcast/catalog"
	"tokcast/internal/machine/prices"
)

// Kind is the way that a machine is bought.
type Kind string

// The kinds. Cards go into the wish's desktop.
const (
	System Kind = "system"
	Card   Kind = "card"
	Pair   Kind = "pair"
	NoCard Kind = "no card"
	Saved  Kind = "saved"
)

type candidate struct {
	kind    Kind
	machine catalog.Machine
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
		all = append(all, candidate{System, s.Machine()})
	}
	for _, chip := range catalog.Parts() {
		for _, size := range chip.RAMSizes {
			if !slices.ContainsFunc(catalog.Systems(), func(s *catalog.System) bool { return s.Chip == chip && s.RAM == size }) {
				m := (&catalog.System{Name: chip.Name, Chip: chip, RAM: size}).Machine()
				m.Name = prices.Whole(m).Name
				all = append(all, candidate{System, m})
			}
		}
	}
	return all
})

func (w *Wish) candidates() []candidate {
	all := append(slices.Clone(systems()), candidate{NoCard, w.Desktop})
	for _, m := range w.Saved {
		all = append(all, candidate{Saved, m})
	}
	for _, card := range cards() {
		one, two := w.Desktop.WithParts(card), w.Desktop.WithParts(card, card)
		one.Name, two.Name = card.Name, "2x "+card.Name
		all = append(all, candidate{Card, one}, candidate{Pair, two})
	}
	return all
}
