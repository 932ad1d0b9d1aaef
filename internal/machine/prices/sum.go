package prices

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
)

// Line is one term of a Sum: so many of an item, each with that figure.
type Line[T ~float64] struct {
	Item  Item
	Count int
	Each  catalog.Figure[T]
	// Basis says what the figure is, as in "rated power". Where it is unknown, it may give a hint.
	Basis string
	// Name tells the item from others of its kind, as in "DDR5". Date is when the figure was seen or typed.
	Name, Date string
	// Street has the quotes behind a price of the catalog's.
	Street Street
}

// Sum is a price or a power, with its terms.
type Sum[T ~float64] struct {
	Lines []Line[T]
	write func(T) string
}

// Price is what something costs.
type Price = Sum[catalog.Dollars]

// Power is what something is rated to draw at most.
type Power = Sum[catalog.Watts]

// Total is unknown where any term is. It is assumed where any term is.
func (s Sum[T]) Total() catalog.Figure[T] {
	var total catalog.Figure[T]
	for _, line := range s.Lines {
		if !line.Each.Known() {
			return catalog.Figure[T]{}
		}
		total.Value += T(line.Count) * line.Each.Value
		if total.Origin != catalog.Assumed && (total.Origin != catalog.Typed || line.Each.Origin == catalog.Assumed) {
			total.Origin = line.Each.Origin
		}
	}
	total.Value = T(math.Round(float64(total.Value)*100) / 100)
	return total
}

// String writes the total, or "unknown".
func (s Sum[T]) String() string {
	if total := s.Total(); total.Known() {
		return s.write(total.Value)
	}
	return "unknown"
}

// Basis says what the total is made of, or what is missing from it:
// "2 × $430 (used, asking price, 2026-11) + $700 (the rest of a computer, assumed)".
func (s Sum[T]) Basis() string {
	var terms, missing []string
	for _, line := range s.Lines {
		switch {
		case !line.Each.Known() && line.Basis != "":
			missing = append(missing, line.Item.String()+" ("+line.Basis+")")
		case !line.Each.Known():
			missing = append(missing, line.Item.String())
		case len(s.Lines) == 1 && line.Count == 1:
			return line.Basis
		case line.Count > 1:
			terms = append(terms, fmt.Sprintf("%d × %s (%s)", line.Count, s.write(line.Each.Value), line.Basis))
		default:
			terms = append(terms, fmt.Sprintf("%s (%s)", s.write(line.Each.Value), line.Basis))
		}
	}
	if len(missing) > 0 {
		return "unknown for " + strings.Join(missing, " and ")
	}
	return strings.Join(terms, " + ")
}

// add counts like lines together.
func (s *Sum[T]) add(line Line[T]) {
	if i := slices.IndexFunc(s.Lines, func(l Line[T]) bool { return l.Item == line.Item && l.Each == line.Each }); i >= 0 {
		s.Lines[i].Count += line.Count
	} else {
		s.Lines = append(s.Lines, line)
	}
}

// lineFor takes the typed figure of an item where there is one, and else the given one.
func lineFor[T ~float64](typed []Typed[T], item Item, figure catalog.Figure[T], basis string) Line[T] {
	if t, found := find(typed, item); found {
		return Line[T]{Item: item, Count: 1, Each: catalog.From(catalog.Typed, t.Value), Basis: strings.TrimSpace("typed " + t.Date), Date: t.Date}
	}
	if !figure.Known() {
		basis = ""
	}
	return Line[T]{Item: item, Count: 1, Each: figure, Basis: basis}
}

func restLine[T ~float64](typed []Typed[T], assumed T) Line[T] {
	line := lineFor(typed, Rest, catalog.From(catalog.Assumed, assumed), "")
	line.Basis = Rest.String() + ", " + string(line.Each.Origin)
	return line
}

// Oldest is the date of its oldest dated term, or empty.
func (s Sum[T]) Oldest() (date string) {
	for _, line := range s.Lines {
		if line.Date != "" && (date == "" || line.Date < date) {
			date = line.Date
		}
	}
	return date
}
