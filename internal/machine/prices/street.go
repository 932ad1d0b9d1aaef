package prices

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"sync"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// Street is what the quotes for one thing in one condition come to.
type Street struct {
	Condition catalog.Condition
	Price     catalog.Dollars
	// Low and High span all the quotes, of which there are Quotes.
	Low, High catalog.Dollars
	Quotes    int
	// Date is the month of the newest that counted, and Evidence their kind.
	Date, Evidence string
	// Thin says that only single listings are known.
	Thin bool
}

// evidence lists the kinds of quote, the strongest first.
var evidence = []struct {
	bases         []string
	ifNew, ifUsed string
}{
	{[]string{"sold", "retail", "retail-median", "list"}, "shop price", "sales"},
	{[]string{"ask", "sale"}, "shop's offer", "asking price"},
	{[]string{"lowest-ask", "listing", "old-stock"}, "single listing", "single listing"},
}

// streetPrice is the median of the strongest kind of quote. Those more than a
// month older than the newest of that kind are left out, since the market moves.
func streetPrice(name string, condition catalog.Condition) (Street, bool) {
	all := slices.DeleteFunc(slices.Clone(catalog.Quotes(name)), func(q catalog.Quote) bool { return q.Condition != condition })
	for strength, kind := range evidence {
		strong := slices.DeleteFunc(slices.Clone(all), func(q catalog.Quote) bool { return !slices.Contains(kind.bases, q.Basis) })
		if len(strong) == 0 {
			continue
		}
		s := Street{Condition: condition, Low: all[0].Price, Quotes: len(all), Evidence: kind.ifNew, Thin: strength == len(evidence)-1}
		if condition == catalog.Used {
			s.Evidence = kind.ifUsed
		}
		for _, q := range all {
			s.Low, s.High = min(s.Low, q.Price), max(s.High, q.Price)
		}
		s.Date = slices.MaxFunc(strong, func(a, b catalog.Quote) int { return cmp.Compare(a.Date, b.Date) }).Date
		recent := slices.DeleteFunc(strong, func(q catalog.Quote) bool { return monthOf(s.Date)-monthOf(q.Date) > 1 })
		s.Price = rounded(catalog.Median(recent, func(q catalog.Quote) catalog.Dollars { return q.Price }))
		return s, true
	}
	return Street{}, false
}

// rounded keeps cents only where they matter, as they do for a GiB.
func rounded(price catalog.Dollars) catalog.Dollars {
	if price < 100 {
		return catalog.Dollars(math.Round(float64(price)*100) / 100)
	}
	return catalog.Dollars(math.Round(float64(price)))
}

// cheapest gives the street price in a condition or, where that is empty, the lower of the two.
func cheapest(name string, condition catalog.Condition) (Street, bool) {
	key := streetKey{name, condition}
	if known, found := streets.Load(key); found {
		s, _ := known.(Street)
		return s, s.Quotes > 0
	}
	var best Street
	for _, c := range []catalog.Condition{catalog.New, catalog.Used} {
		if s, found := streetPrice(name, c); found && cmp.Or(condition, c) == c && (best.Quotes == 0 || s.Price < best.Price) {
			best = s
		}
	}
	streets.Store(key, best)
	return best, best.Quotes > 0
}

type streetKey struct {
	name      string
	condition catalog.Condition
}

// streets remembers the prices, which a search asks for thousands of times.
var streets sync.Map

// Spread says how far the sources disagree, or is empty.
func (s Street) Spread() string {
	if Dollars(s.Low) == Dollars(s.High) {
		return ""
	}
	return Dollars(s.Low) + " to " + Dollars(s.High)
}

// String is the price's basis: "used, sales, 2026-11; 7 quotes from $1,203 to $2,030".
func (s Street) String() string {
	basis := string(s.Condition) + ", " + s.Evidence + ", " + s.Date
	if spread := s.Spread(); spread != "" {
		return basis + "; " + strconv.Itoa(s.Quotes) + " quotes from " + spread
	}
	return basis
}

// ReadCondition parses new, used or any, which is empty.
func ReadCondition(text string) (catalog.Condition, error) {
	word, err := settings.Word("condition", text, string(catalog.New), string(catalog.Used), "any")
	if word == "any" {
		return "", err
	}
	return catalog.Condition(word), err
}
