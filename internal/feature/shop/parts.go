package shop

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
)

// Part is one line of a build's bill.
type Part struct {
	Name  string
	Count int
	// Each is the price of one.
	Each catalog.Dollars
	// Condition and Date are empty for an assumed price, and Condition for a typed one.
	Condition catalog.Condition
	Date      string
	// Basis says what the price rests on, and Spread how far its sources disagree.
	Basis, Spread string
}

// Parts lists what adds up to the option's price.
func (o Option) Parts() (parts []Part) {
	for _, line := range o.Price.Lines {
		street := line.Street
		part := Part{line.Item.Name, line.Count, line.Each.Value, street.Condition, line.Date, cmp.Or(street.Evidence, string(line.Each.Origin)), ""}
		switch line.Item {
		case prices.RAM:
			gib := catalog.Dollars(line.Count)
			part.Name, part.Count, part.Each = fmt.Sprintf("%d GiB of %s", line.Count, line.Name), 1, catalog.Dollars(math.Round(float64(gib*part.Each)*100)/100)
			street.Low, street.High = gib*street.Low, gib*street.High
		case prices.Rest:
			part.Name = "The rest of a computer"
		}
		part.Spread = street.Spread()
		parts = append(parts, part)
	}
	return parts
}

// Bill writes the price with the count: "2 × $330".
func (p Part) Bill() string {
	if p.Count > 1 {
		return fmt.Sprintf("%d × %s", p.Count, prices.Dollars(p.Each))
	}
	return prices.Dollars(p.Each)
}

// Priced words a part's condition, basis and age: "used, sales, 2026-11 (last month)".
func (p Part) Priced(now time.Time) string {
	words := slices.DeleteFunc([]string{string(p.Condition), p.Basis, p.Date}, func(word string) bool { return word == "" })
	if age := prices.Age(p.Date, now); age != "" {
		return strings.Join(words, ", ") + " (" + age + ")"
	}
	return strings.Join(words, ", ")
}

// RAM words a desktop's memory. It is empty for any other machine.
func (o Option) RAM() string {
	if o.Kind == System || o.Kind == Saved {
		return ""
	}
	ram := o.Estimate.Machine.RAM
	return report.Capacity(ram.Size.Value) + " of " + ram.Type.Value
}

// Title names the whole computer.
func (o Option) Title() string {
	switch name := o.Estimate.Machine.Name; {
	case o.Kind == NoCard:
		return "Desktop with " + o.RAM() + " and no card"
	case o.Kind.hasCards():
		return name + " with " + o.RAM()
	default:
		return name
	}
}

// AboutPrices says what the catalog's prices are.
const AboutPrices = "Prices are what US shops and sellers took or asked, without tax. A price that you type wins."

// AboutRest says what a desktop's price holds beside its cards.
const AboutRest = "A desktop's price adds its RAM and the rest of a computer, which is an assumption that grows with slots and power."

// PriceNotes say what some prices rest on, and how old the oldest is.
func PriceNotes(now time.Time, all ...prices.Price) []string {
	oldest := ""
	for _, price := range all {
		if date := price.Oldest(); date != "" {
			oldest = min(cmp.Or(oldest, date), date)
		}
	}
	notes := []string{AboutPrices}
	if oldest != "" {
		notes[0] += " The oldest here is of " + oldest + " (" + prices.Age(oldest, now) + ")."
	}
	if prices.Stale(oldest, now) {
		notes[0] += " Check today's before you buy."
	}
	return append(notes, AboutRest)
}

// Dated says in a word or two what a price rests on: "used 2026-11", "typed" or, where there is none, a hint.
func Dated(price prices.Price, now time.Time) string {
	line := price.Lines[0]
	dated := string(line.Each.Origin)
	switch line.Each.Origin {
	case catalog.Unknown:
		return line.Basis
	case catalog.LookedUp:
		dated = string(line.Street.Condition) + " " + line.Date
	}
	if prices.Stale(line.Date, now) {
		return dated + ", stale"
	}
	return dated
}
