package prices

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// Kind is a sort of thing that has a price.
type Kind string

// The kinds.
const (
	OfCard    Kind = "card"
	OfMachine Kind = "machine" // a whole computer: a catalog system, a saved one or this one
	OfRest    Kind = "rest"
	OfRAM     Kind = "ram"
)

// Item is something whose price or power can be typed.
type Item struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name,omitempty"`
}

// The items that have no name.
var (
	// Rest is a desktop without its cards. A typed price of it includes RestRAM.
	Rest = Item{Kind: OfRest}
	// RAM is one GiB of it.
	RAM = Item{Kind: OfRAM}
)

// Card is the item for one graphics card.
func Card(gpu catalog.GPU) Item {
	if part := PartOf(gpu); part != nil {
		return Item{OfCard, part.Name}
	}
	return Item{OfCard, gpu.Name}
}

// Whole is the item for a machine as a whole, which is known by its name. One
// that is named after its chip is known by its memory too.
func Whole(m catalog.Machine) Item {
	if len(m.GPUs) == 1 && m.GPUs[0].Unified() && m.GPUs[0].Name == m.Name {
		return Item{OfMachine, fmt.Sprintf("%s %.0fGB", m.Name, m.RAM.Size.Value.GiB())}
	}
	return Item{OfMachine, m.Name}
}

func (i Item) String() string {
	switch i.Kind {
	case OfRest:
		return "the rest of a computer"
	case OfRAM:
		return "1 GiB of RAM"
	}
	return i.Name
}

func (i Item) is(other Item) bool {
	return i.Kind == other.Kind && settings.SameName(i.Name, other.Name)
}

// PartOf finds the catalog's part for a GPU, which may have a driver's name for
// it. It gives nil where there is none.
func PartOf(gpu catalog.GPU) *catalog.Part {
	if part := partsByName()[gpu.Name]; part != nil {
		return part
	}
	named := catalog.PartsNamed(gpu.Name)
	if len(named) == 0 {
		return nil
	}
	gap := func(p *catalog.Part) catalog.Bytes {
		return max(p.Memory.Value-gpu.Memory.Value, gpu.Memory.Value-p.Memory.Value)
	}
	return slices.MinFunc(named, func(a, b *catalog.Part) int { return cmp.Compare(gap(a), gap(b)) })
}

var partsByName = sync.OnceValue(func() map[string]*catalog.Part {
	parts := map[string]*catalog.Part{}
	for _, part := range catalog.Parts() {
		parts[part.Name] = part
	}
	return parts
})
