package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/compare"
	"tokcast/internal/machine/machines"
	"tokcast/internal/machine/prices"
)

// costForm takes the user's own price and power for a machine or its parts.
type costForm struct {
	board  *board
	form   *widgets.Form
	fields []costField
}

type costField struct {
	entry *widgets.Entry
	was   string
	keep  func(text string) error
}

func openCostForm(b *board, m *compare.Machine, over fyne.CanvasObject) *costForm {
	f, book, whole := &costForm{board: b}, prices.Open(b.state.Store), prices.Whole(m.Hardware)
	f.form = widgets.NewForm("Price and power of "+m.Name, "Keep", f.keep,
		widgets.Section("Price, in US dollars", fieldsFor(f, m.Cost.Price.Lines, whole, prices.Dollars, book.SetPrice)),
		widgets.Section("Rated power, in watts", fieldsFor(f, m.Cost.Power.Lines, whole, prices.Watts, book.SetPower)),
		widgets.NewParagraph("An empty field takes the figure that it shows. One for the whole computer replaces those of its parts. What you type is kept, and counts wherever that part does.", look.Caption))
	for _, field := range f.fields {
		field.entry.OnKey = f.form.Key
	}
	f.form.Open(over, f.fields[0].entry)
	return f
}

func fieldsFor[T ~float64](f *costForm, lines []prices.Line[T], whole prices.Item, write func(T) string, set func(prices.Item, string) error) *fyne.Container {
	if !slices.ContainsFunc(lines, func(l prices.Line[T]) bool { return l.Item == whole }) {
		lines = append(slices.Clone(lines), prices.Line[T]{Item: whole})
	}
	var cells []fyne.CanvasObject
	for _, line := range lines {
		field := costField{entry: widgets.NewEntry("unknown", nil), keep: func(text string) error { return set(line.Item, text) }}
		label := text.Printable(line.Item.String())
		switch {
		case line.Item == whole:
			label = "The whole computer"
		case line.Item == prices.Rest:
			label = "A desktop with 64 GiB"
		case line.Item.Kind == prices.OfCard:
			label = "One " + label
		}
		switch {
		case line.Each.Origin == catalog.Typed:
			field.was, field.entry.PlaceHolder = write(line.Each.Value), "the default"
		case line.Item == prices.Rest:
			field.entry.PlaceHolder = string(catalog.Assumed)
		case line.Each.Known():
			basis, _, _ := strings.Cut(line.Basis, ",")
			field.entry.PlaceHolder = fmt.Sprintf("%s (%s)", write(line.Each.Value), cmp.Or(string(line.Street.Condition), basis))
		case line.Count == 0:
			field.entry.PlaceHolder = "the sum of its parts"
		}
		field.entry.Mark(field.was)
		f.fields, cells = append(f.fields, field), append(cells, widgets.Labelled(widgets.Shorten(label, look.Caption, widgets.LeastField+look.Margin), field.entry))
	}
	return widgets.Grid(widgets.LeastField, look.Gap, cells...)
}

func (f *costForm) keep(done func(error)) {
	typed := make([]string, len(f.fields))
	for i, field := range f.fields {
		typed[i] = field.entry.Text
	}
	f.board.state.Change(func(*machines.Library) error {
		for i := range f.fields {
			if field := &f.fields[i]; typed[i] != field.was {
				if err := field.keep(typed[i]); err != nil {
					return err
				}
				field.was = typed[i]
			}
		}
		return nil
	}, func(err error) {
		f.board.readPrices()
		done(err)
	})
}
