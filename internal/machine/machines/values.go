package machines

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// value reads and writes a catalog.Figure as text.
type value interface {
	describe(f *Figure)
	// exact is the text that set would take to give the same value.
	exact() string
	set(key, text string, origin catalog.Origin) error
	// check refuses an impossible value.
	check(key string) error
}

type numeric interface{ ~int | ~int64 | ~float64 }

type number[T numeric] struct {
	at          *catalog.Figure[T]
	unit        settings.Unit
	least, most float64
}

func numberAt[T numeric](at *catalog.Figure[T], unit settings.Unit, least, most float64) value {
	return number[T]{at, unit, least, most}
}

func (n number[T]) describe(f *Figure) {
	f.Unit, f.Origin = n.unit.Name, n.at.Origin
	if n.at.Known() {
		f.Text = n.unit.Rounded(float64(n.at.Value))
	}
}

func (n number[T]) exact() string { return n.unit.Exact(float64(n.at.Value)) }

func (n number[T]) set(key, text string, origin catalog.Origin) error {
	value, err := n.unit.Read(key, text, n.least, n.most)
	if err != nil {
		return err
	}
	if float64(T(value)) != value {
		value = math.Round(value)
	}
	*n.at = catalog.From(origin, T(value))
	return nil
}

func (n number[T]) check(key string) error {
	if *n.at == (catalog.Figure[T]{}) {
		return nil
	}
	if _, err := n.unit.Read(key, n.exact(), n.least, n.most); err != nil {
		return err
	}
	return checkOrigin(key, n.at.Origin)
}

func checkOrigin(key string, origin catalog.Origin) error {
	if slices.Contains([]catalog.Origin{catalog.Detected, catalog.LookedUp, catalog.Measured, catalog.Assumed, catalog.Typed}, origin) {
		return nil
	}
	return fmt.Errorf("%s has the origin %.40q; use typed, measured, detected, looked up or assumed", key, origin)
}

type word struct {
	at      *catalog.Figure[string]
	choices []string
}

func (w word) describe(f *Figure) { f.Text, f.Origin, f.Choices = w.at.Value, w.at.Origin, w.choices }

func (w word) exact() string { return w.at.Value }

func (w word) set(key, text string, origin catalog.Origin) error {
	choice, err := settings.Word(key, text, w.choices...)
	if err == nil && choice == "" {
		err = &settings.Error{Setting: key, Problem: "is empty; use one of: " + strings.Join(w.choices, ", ")}
	}
	if err == nil {
		*w.at = catalog.From(origin, choice)
	}
	return err
}

// check also mends the word's case.
func (w word) check(key string) error {
	if err := w.set(key, w.at.Value, w.at.Origin); err != nil {
		return err
	}
	return checkOrigin(key, w.at.Origin)
}

// ramType replaces an assumed speed with the new type's usual one.
type ramType struct{ ram *catalog.RAM }

func (t ramType) describe(f *Figure) {
	f.Text, f.Origin = t.ram.Type.Value, t.ram.Type.Origin
	f.Choices = []string{"DDR2", "DDR3", "DDR4", "DDR5", "LPDDR3", "LPDDR4", "LPDDR4X", "LPDDR5", "LPDDR5X"}
}

func (t ramType) exact() string { return t.ram.Type.Value }

func (t ramType) set(key, text string, _ catalog.Origin) error {
	kind, speed, err := settings.RAMType(key, text)
	if err != nil {
		return err
	}
	if kind.Value != t.ram.Type.Value && t.ram.Speed.Origin == catalog.Assumed {
		t.ram.Speed = speed
	}
	t.ram.Type = kind
	return nil
}

// check lets any type pass, since it is only a label.
func (t ramType) check(key string) error {
	if t.ram.Type == (catalog.Figure[string]{}) {
		return nil
	}
	if err := checkLabel(key, t.ram.Type.Value); err != nil {
		return err
	}
	return checkOrigin(key, t.ram.Type.Origin)
}
