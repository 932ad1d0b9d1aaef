package catalog

import (
	"slices"
	"sync"
)

// Condition says whether hardware is new or used.
type Condition string

// The conditions.
const (
	New  Condition = "new"
	Used Condition = "used"
)

// Quote is a price that one source saw.
type Quote struct {
	Condition Condition
	Price     Dollars
	// Date is a month, as in 2026-11.
	Date string
	// Basis is sold, retail, retail-median, list, sale, ask, lowest-ask, listing or old-stock.
	Basis string
}

// Quotes lists the recent prices of a card, a system or a GiB of a kind of RAM, by its exact name.
func Quotes(name string) []Quote { return allQuotes()[name] }

// oldestCurrent is the first month whose list prices still say what a system costs.
const oldestCurrent = "2026-06"

var allQuotes = sync.OnceValue(func() map[string][]Quote {
	quotes := map[string][]Quote{}
	eachRow("prices.csv", func(r row) {
		name := r.Text("name")
		quotes[name] = append(quotes[name], Quote{Condition(r.Text("condition")), Dollars(r.Number("usd")), r.Text("date"), r.Text("basis")})
	})
	for _, s := range Systems() {
		listed := Quote{New, s.Price, s.Priced, "list"}
		if s.Priced >= oldestCurrent && !slices.Contains(quotes[s.Name], listed) {
			quotes[s.Name] = append(quotes[s.Name], listed)
		}
	}
	return quotes
})
