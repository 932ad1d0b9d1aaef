// Package prices tells what a working computer costs and what power it is rated
// for, and what each figure rests on. It keeps the figures that the user types.
package prices

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

const mostWatts = 1e6

// Typed is a figure that the user gave for an item.
type Typed[T ~float64] struct {
	Item
	Value T      `json:"value"`
	Date  string `json:"date,omitempty"`
}

// List is the typed figures at one moment. The zero List has only the catalog's.
type List struct {
	Prices []Typed[catalog.Dollars] `json:"prices_usd,omitempty"`
	Powers []Typed[catalog.Watts]   `json:"powers_w,omitempty"`
	// Condition keeps the catalog's prices of cards and whole computers to new or to used. It is not stored.
	Condition catalog.Condition `json:"-"`
}

var format = store.Format[List]{Topic: "prices", Version: 1, MostMB: 4, Check: func(l *List) error {
	if err := check(l.Prices, mostDollars); err != nil {
		return err
	}
	return check(l.Powers, mostWatts)
}}

func check[T ~float64](figures []Typed[T], most T) error {
	for _, f := range figures {
		named := f.Kind == OfCard || f.Kind == OfMachine
		switch {
		case named == (f.Name == "") || (!named && f.Item != Rest && f.Item != RAM):
			return fmt.Errorf("kind %.20q with name %.60q is nothing that has a price", f.Kind, f.Name)
		case f.Value < 0 || f.Value > most || (f.Value == 0 && f.Item != Rest):
			return fmt.Errorf("the value %v for %.60q is out of range", f.Value, f.Item)
		}
	}
	return nil
}

func find[T ~float64](figures []Typed[T], item Item) (Typed[T], bool) {
	if i := slices.IndexFunc(figures, func(f Typed[T]) bool { return f.is(item) }); i >= 0 {
		return figures[i], true
	}
	return Typed[T]{}, false
}

func without[T ~float64](figures []Typed[T], item Item) []Typed[T] {
	return slices.DeleteFunc(slices.Clone(figures), func(f Typed[T]) bool { return f.is(item) })
}

func with[T ~float64](figures []Typed[T], item Item, value T) []Typed[T] {
	return append(without(figures, item), Typed[T]{item, value, time.Now().Format(time.DateOnly)})
}

// WithPrice gives a copy of the list with one more typed price, which is not kept.
func (l List) WithPrice(item Item, price catalog.Dollars) List {
	l.Prices = with(l.Prices, item, price)
	return l
}

// Items lists what has a typed price, then what has a typed power.
func (l List) Items() (items []Item) {
	for _, f := range l.Prices {
		items = append(items, f.Item)
	}
	for _, f := range l.Powers {
		items = append(items, f.Item)
	}
	return items
}

// Book keeps the typed figures. Every change is written at once, on top of
// whatever another program has written. It is safe for concurrent use.
type Book struct {
	document store.Document[List]
}

// Open gives the prices in a store.
func Open(s store.Store) *Book {
	return &Book{document: store.Document[List]{Store: s, Format: format}}
}

// List reads the typed figures. Where the file is damaged or newer, it gives the
// error together with an empty list, which still serves.
func (b *Book) List() (List, error) { return b.document.Load() }

func (b *Book) update(change func(*List)) error {
	_, err := b.document.Update(func(l *List) error {
		change(l)
		return nil
	})
	return err
}

// Set keeps a price and a rated power as they were typed, or with an error
// neither. Empty text leaves a figure as it is. Only the Rest may be zero.
func (b *Book) Set(item Item, usd, watts string) error {
	hasPrice, hasPower := strings.TrimSpace(usd) != "", strings.TrimSpace(watts) != ""
	price, err := ReadDollars("price", usd)
	if hasPrice && err != nil {
		return err
	}
	if hasPrice && price == 0 && item != Rest {
		return &settings.Error{Setting: "price", Value: usd, Problem: "is zero, which only the rest of a computer may be; give what it costs"}
	}
	least := 1.0
	if item == Rest {
		least = 0
	}
	power, err := settings.Watts.Read("power", watts, least, mostWatts)
	if hasPower && err != nil {
		return err
	}
	return b.update(func(l *List) {
		if hasPrice {
			l.Prices = with(l.Prices, item, price)
		}
		if hasPower {
			l.Powers = with(l.Powers, item, catalog.Watts(power))
		}
	})
}

// SetPrice keeps a price as it was typed. Empty text forgets it.
func (b *Book) SetPrice(item Item, text string) error {
	if strings.TrimSpace(text) == "" {
		return b.update(func(l *List) { l.Prices = without(l.Prices, item) })
	}
	return b.Set(item, text, "")
}

// SetPower keeps a rated power as it was typed. Empty text forgets it.
func (b *Book) SetPower(item Item, text string) error {
	if strings.TrimSpace(text) == "" {
		return b.update(func(l *List) { l.Powers = without(l.Powers, item) })
	}
	return b.Set(item, "", text)
}

// Forget drops an item's typed price and power.
func (b *Book) Forget(item Item) error {
	return b.update(func(l *List) { l.Prices, l.Powers = without(l.Prices, item), without(l.Powers, item) })
}
