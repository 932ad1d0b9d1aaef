package catalog

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEveryQuoteIsOfSomethingThatWeList(t *testing.T) {
	for name, quotes := range allQuotes() {
		card := slices.ContainsFunc(Parts(), func(p *Part) bool { return p.Name == name })
		system := slices.ContainsFunc(Systems(), func(s *System) bool { return s.Name == name })
		if !card && !system && !strings.HasPrefix(name, "DDR") {
			t.Errorf("%s is not in the catalog", name)
		}
		for _, q := range quotes {
			if _, err := time.Parse("2006-01", q.Date); err != nil || q.Price <= 0 || q.Date < oldestCurrent || (q.Condition != New && q.Condition != Used) {
				t.Errorf("%s: %+v", name, q)
			}
		}
	}
}
