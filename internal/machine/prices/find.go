package prices

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/names"
	"tokcast/internal/forecast/settings"
)

var endsInSize = regexp.MustCompile(`(?i)^(.+?)[\s,]+(\d+)\s*gi?b$`)

// Find gives the item that a name stands for: rest, ram, this, a saved machine, a
// catalog system, a card, or a chip with its memory, as in "M1 Max 32-core 64GB".
func Find(name string, home settings.Home) (Item, error) {
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		return Item{}, errors.New("nothing is named; name a card, a computer, rest or ram")
	case settings.SameName(name, "rest"), settings.SameName(name, "typical"):
		return Rest, nil
	case settings.SameName(name, "ram"):
		return RAM, nil
	case settings.IsThis(name), settings.SameName(name, "this computer"):
		return Whole(home.This()), nil
	}
	if m, found := home.FindSaved(name); found {
		return Whole(m), nil
	}
	return findInCatalog(name)
}

func findInCatalog(name string) (Item, error) {
	part, partErr := catalog.FindPart(name)
	if partErr == nil && !part.Unified() {
		return Card(part.GPU), nil
	}
	system, systemErr := catalog.FindSystem(name)
	if systemErr == nil {
		return Whole(system.Machine()), nil
	}
	if match := endsInSize.FindStringSubmatch(name); match != nil {
		if chip, err := catalog.FindPart(match[1]); err == nil && chip.Unified() {
			return Item{OfMachine, chip.Name + " " + match[2] + "GB"}, nil
		}
	}
	if partErr == nil {
		size := slices.Max(append([]catalog.Bytes{16 * catalog.GiB}, part.RAMSizes...))
		return Item{}, fmt.Errorf("the %s comes in a whole computer; name its memory too, as in \"%[1]s %.0fGB\"", part.Name, size.GiB())
	}
	if named, ok := errors.AsType[*names.Error](systemErr); ok && named.Ambiguous {
		return Item{}, systemErr
	}
	return Item{}, partErr
}
