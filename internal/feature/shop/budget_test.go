package shop

import (
	"context"
	"math"
	"regexp"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

func answer(t testing.TB, r Request, list prices.List) *Answer {
	t.Helper()
	b, err := r.Buyer(settings.Home{})
	if err != nil {
		t.Fatal(err)
	}
	return Recommend(t.Context(), b, catalog.Models(), list)
}

func forWork(workload, budget string) Request {
	return Request{Budget: budget, Settings: settings.Settings{Workload: workload}}
}

func TestABudgetBuysAFewBuildsThatDiffer(t *testing.T) {
	for _, workload := range []string{"chat", "coding"} {
		for _, budget := range []string{"800", "$2,000", "5k"} {
			a := answer(t, forWork(workload, budget), prices.List{})
			if n := len(a.Builds); n < 3 || n > 5 || a.SpendMore() == "" {
				t.Errorf("%s for %s: %d builds, %q", workload, budget, n, a.SpendMore())
			}
			for i, b := range a.Builds {
				checkBuild(t, a, b)
				for _, other := range a.Builds[:i] {
					if b.sameHardware(other) || b.Why == other.Why {
						t.Errorf("%s is offered beside %s", b.Name, other.Name)
					}
				}
			}
			if (a.Less != nil && a.Less.Cost() >= a.Builds[0].Cost()) || (a.More != nil && a.Buyer.Affords(a.More.Option)) {
				t.Errorf("%s for %s: %s %s", workload, budget, a.SpendLess(), a.SpendMore())
			}
		}
	}
}

func checkBuild(t *testing.T, a *Answer, b Build) {
	t.Helper()
	var sum catalog.Dollars
	for _, part := range b.Parts() {
		if sum += catalog.Dollars(part.Count) * part.Each; part.Date == "" && part.Basis != "assumed" {
			t.Errorf("%s has the undated %+v", b.Name, part)
		}
	}
	if math.Abs(float64(sum-b.Cost())) > 0.01 || !a.Buyer.Affords(b.Option) {
		t.Errorf("%s costs %v, and its parts %v", b.Name, b.Cost(), sum)
	}
	for _, cheaper := range a.Market {
		x, y := cheaper.Estimate, b.Estimate
		if cheaper.Cost() < b.Cost() && x.Quality >= y.Quality && x.Decode >= y.Decode && x.TTFT <= y.TTFT && cheaper.drawbacks().within(b.drawbacks()) {
			t.Errorf("%s matches %s", cheaper.Name, b.Name)
		}
	}
	// Whoever buys it, and asks Tokcast there, gets the same advice.
	typed := b.Typed
	typed.Workload = a.Buyer.Workload.Name
	e, err := typed.Estimator(settings.Home{})
	if err != nil {
		t.Fatal(err)
	}
	if pick := e.Rank(catalog.Models()).Best; pick.Model != b.Estimate.Model || pick.Decode != b.Estimate.Decode {
		t.Errorf("%s is sold with %s, and recommends %s at %v", b.Name, b.Runs(), report.Title(pick), pick.Decode)
	}
}

func TestTheConditionHolds(t *testing.T) {
	for _, condition := range []catalog.Condition{catalog.New, catalog.Used} {
		r := forWork("coding", "4000")
		r.Condition = " " + strings.ToUpper(string(condition))
		a := answer(t, r, prices.List{})
		for _, b := range a.Market {
			if got := b.Parts()[0].Condition; got != condition && b.Kind != NoCard {
				t.Errorf("%s is %s", b.Name, got)
			}
		}
		if len(a.Builds) < 3 {
			t.Errorf("%s: %d builds", condition, len(a.Builds))
		}
	}
	if _, err := (Request{Condition: "mint"}).Buyer(settings.Home{}); err == nil {
		t.Error("an unknown condition was taken")
	}
}

func TestTooSmallABudgetLearnsTheLeast(t *testing.T) {
	a := answer(t, forWork("chat", "50"), prices.List{})
	least := regexp.MustCompile(`The least is (\$[\d,]+\d)`).FindStringSubmatch(a.Verdict())
	if len(a.Builds) > 0 || least == nil || len(answer(t, forWork("chat", least[1]), prices.List{}).Builds) == 0 {
		t.Errorf("%d builds: %s", len(a.Builds), a.Verdict())
	}
}

func TestATypedPriceWins(t *testing.T) {
	const name = "NVIDIA RTX 6000 Ada 48GB" // which has only a launch price
	item, _ := prices.Find(name, settings.Home{})
	if best := answer(t, forWork("coding", "2000"), prices.List{}.WithPrice(item, 500)).Builds[0]; !strings.Contains(best.Name, name) || best.Parts()[0].Basis != "typed" {
		t.Errorf("the best is %s, of %+v", best.Name, best.Parts())
	}
	for _, b := range answer(t, forWork("chat", "1000"), prices.List{}.WithPrice(prices.Rest, 0)).Builds {
		if parts := b.Parts(); b.Kind.hasCards() && b.Cost() != catalog.Dollars(parts[0].Count)*parts[0].Each {
			t.Errorf("with a desktop of one's own, %s costs %s", b.Name, b.Price.Basis())
		}
	}
}

func TestACancelledSearchFindsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b, _ := forWork("chat", "2000").Buyer(settings.Home{})
	if a := Recommend(ctx, b, catalog.Models(), prices.List{}); len(a.Market) > 0 {
		t.Errorf("it went on to %d builds", len(a.Market))
	}
}

// The goal is 300 ms.
func BenchmarkBudget(b *testing.B) {
	for _, work := range estimator.Workloads() {
		b.Run(work.Name, func(b *testing.B) {
			for b.Loop() {
				answer(b, forWork(work.Name, "2000"), prices.List{})
			}
		})
	}
}
