package shop

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
	"tokcast/internal/machine/prices"
)

// priceField edits one item's price where it is shown. Enter, or leaving the
// field, keeps it; an empty field goes back to the catalog's.
type priceField struct {
	state   *state.State
	entry   *widgets.Entry
	problem *widgets.Paragraph
	item    prices.Item
	// changed says that the text is not the stored price.
	changed bool
}

func newPriceField(st *state.State) *priceField {
	f := &priceField{state: st, problem: widgets.NewProblem()}
	f.entry = widgets.NewEntry("", func(string) { f.changed = true })
	f.entry.OnLeft = f.keep
	f.entry.OnKey = func(event *fyne.KeyEvent) bool {
		switch event.Name {
		case fyne.KeyReturn, fyne.KeyEnter:
			f.keep()
		case fyne.KeyEscape:
			f.changed = false
			f.problem.Set()
			st.Edit(unchanged)
		default:
			return false
		}
		return true
	}
	return f
}

func (f *priceField) field() widgets.Item { return widgets.Item{Object: f.entry, Width: 92} }

// show leaves alone what is being typed for the same item.
func (f *priceField) show(line prices.Line[catalog.Dollars]) {
	kept, placeholder := "", "unknown"
	if line.Each.Origin == catalog.Typed {
		kept, placeholder = prices.Dollars(line.Each.Value), ""
	} else if line.Each.Known() {
		placeholder = prices.Dollars(line.Each.Value)
	}
	f.entry.SetPlaceHolder(placeholder)
	if line.Item != f.item || !f.changed {
		if f.item != line.Item {
			f.problem.Set()
		}
		f.item, f.changed = line.Item, false
		f.entry.Mark(kept)
	}
}

func (f *priceField) keep() {
	if !f.changed {
		return
	}
	item, text, book := f.item, f.entry.Text, prices.Open(f.state.Store)
	f.state.Change(func(*machines.Library) error { return book.SetPrice(item, text) }, func(err error) {
		f.problem.Set(widgets.Sentence(err))
		if f.item == item {
			f.changed = err != nil || f.entry.Text != text
		}
	})
}

func unchanged(*settings.Settings) {}

// priceRow is a priceField for the selected row of a list, with what it is for.
type priceRow struct {
	*priceField
	view         *fyne.Container
	label, basis *widgets.Paragraph
}

func newPriceRow(st *state.State) *priceRow {
	r := &priceRow{priceField: newPriceField(st), label: widgets.NewParagraph("", look.Small), basis: widgets.NewParagraph("", look.Caption)}
	r.view = widgets.Column(look.Tight, widgets.Row(look.Gap, r.field(), widgets.Item{Object: r.label, Width: 150, Grows: true}), r.problem, r.basis)
	return r
}

// showField offers the first term that is missing, or else the first.
func (r *priceRow) showField(price prices.Price) {
	line := price.Lines[max(slices.IndexFunc(price.Lines, func(l prices.Line[catalog.Dollars]) bool { return !l.Each.Known() }), 0)]
	r.show(line)
	what := map[prices.Kind]string{prices.OfCard: "one card", prices.OfMachine: "this computer"}[line.Item.Kind]
	if what == "" {
		what = line.Item.String()
	}
	if r.label.Set("Type your price for " + what + ", and press Enter."); line.Each.Origin == catalog.Typed {
		r.label.Set("Your price for " + what + ". Clear it to forget it.")
	}
}

// showPrice says what the price is made of, too.
func (r *priceRow) showPrice(price prices.Price) {
	r.showField(price)
	r.basis.Set("The price is " + price.Basis() + ".")
	if price.Total().Known() {
		r.basis.Set(price.String() + ": " + price.Basis() + ".")
	}
}
