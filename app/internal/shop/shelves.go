package shop

import (
	"fmt"
	"slices"
	"time"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

// The shelves that the list can show.
const (
	bestBuys = iota
	qualifying
	missing
	unpriced
)

var optionColumns = []widgets.TableColumn{
	{Title: "Hardware", Width: 280},
	{Title: "Price", Meaning: "For a working computer: a card's price includes its RAM and the rest of one.", Width: 70, Figures: true},
	{Title: "Priced", Meaning: shop.AboutPrices, Width: 120, Spare: 2},
	{Title: "Fit", Meaning: report.Explain("Fit"), Width: 72, Spare: 1},
	{Title: "tok/s", Meaning: report.Explain("tok/s"), Width: 48, Figures: true},
	{Title: "TTFT", Meaning: report.Explain("TTFT"), Width: 62, Figures: true},
	{Title: "End to end", Meaning: report.Explain("End to end"), Width: 80, Figures: true, Spare: 3},
}

func (f *Find) shelfTitles() []widgets.Segment {
	title := func(text string, index int) string { return fmt.Sprintf("%s (%d)", text, len(f.shelf(index))) }
	return []widgets.Segment{
		{Text: title("Best buys", bestBuys), Hint: "The cheapest, the cheapest without an old or server card, and each clear step up by the measure chosen above the plot."},
		{Text: title("Does it", qualifying), Hint: "Everything that meets your wish, the cheapest first."},
		{Text: title("Falls short", missing), Hint: "It runs the model, but is too slow or costs too much. The nearest come first."},
		{Text: title("No price", unpriced), Hint: "Fast enough, but it has no current price. Type one to rank it."},
	}
}

// shelf lists those of a shelf's options that match the search.
func (f *Find) shelf(index int) []shop.Option {
	return slices.DeleteFunc(slices.Clone(f.wholeShelf(index)), func(o shop.Option) bool {
		return f.filter.Text != "" && !listing.Matches(o.Name, f.filter.Text)
	})
}

func (f *Find) turnToMatches() {
	for _, index := range []int{f.shelves.Selected, qualifying, missing, unpriced} {
		if len(f.shelf(index)) > 0 {
			f.shelves.Mark(index)
			break
		}
	}
	f.list()
}

func (f *Find) wholeShelf(index int) []shop.Option {
	switch {
	case f.result == nil:
		return nil
	case index == bestBuys:
		return f.result.BestBuys()
	case index == missing:
		return f.result.NearestFirst()
	case index == unpriced:
		return f.result.Unpriced
	}
	return f.result.Options
}

func indexOf(options []shop.Option, name string) int {
	return slices.IndexFunc(options, func(o shop.Option) bool { return o.Name == name })
}

// choose selects an option, and turns to a shelf that has it.
func (f *Find) choose(name string) {
	f.chosen = name
	for _, index := range []int{f.shelves.Selected, qualifying, missing, unpriced} {
		if name == "" || indexOf(f.shelf(index), name) >= 0 {
			f.shelves.Mark(index)
			break
		}
	}
	f.list()
}

func (f *Find) list() {
	if f.result == nil {
		return
	}
	f.shelves.Segments = f.shelfTitles()
	f.shelves.Refresh()
	f.rows = f.shelf(f.shelves.Selected)
	row := f.table.Selected()
	// One machine may stand twice, with two files.
	if row < 0 || row >= len(f.rows) || f.rows[row].Name != f.chosen {
		row = min(max(indexOf(f.rows, f.chosen), 0), len(f.rows)-1)
	}
	f.table.SetRows(len(f.rows), row)
	f.table.ScrollTo(row)
	f.empty.Set()
	if widgets.ShowIf(f.detail.view, row >= 0); row < 0 {
		f.empty.Set(f.whyEmpty())
		f.plot.show(f.result, "")
	} else {
		f.plot.show(f.result, f.rows[row].Name)
		f.detail.show(f.result, f.rows[row])
	}
	widgets.Relayout(f.view)
}

func (f *Find) whyEmpty() string {
	if len(f.wholeShelf(f.shelves.Selected)) > 0 {
		return "Nothing here matches the search; clear it to see the list. Hardware that cannot hold the model is never listed."
	}
	return "Nothing is on this list. Look at the others, or change the wish above."
}

func (f *Find) cells(row int) []widgets.Cell {
	o, w := f.rows[row], &f.result.Wish
	x := o.Estimate
	name := widgets.Cell{Text: text.Printable(o.Name)}
	switch {
	case o.BestBuy:
		name.Tag = "best buy"
	case x.Quant != w.Quant:
		name.Tag = x.Quant.Name
	case slices.ContainsFunc(f.result.Nearest, func(c shop.Compromise) bool { return c.Estimate == x }):
		name.Tag = "nearest"
	}
	if name.Note = o.RAM(); o.Kind == shop.Saved {
		name.Note = string(o.Kind)
	}
	limited := func(text string, met bool) widgets.Cell {
		if met {
			return widgets.Cell{Text: text}
		}
		return widgets.Cell{Text: text, Color: look.Bad}
	}
	return []widgets.Cell{
		name, limited(o.Price.String(), w.Affords(o)),
		{Text: shop.Dated(o.Price, time.Now()), Color: look.Muted},
		widgets.FitCell(x.Fit),
		limited(report.Speed(x.Decode), w.WritesFast(o)), limited(report.Time(x.TTFT), w.StartsSoon(o)),
		{Text: report.Time(x.Timing.Total.Value)},
	}
}
