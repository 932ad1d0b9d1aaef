package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
	"tokcast/internal/runtime/runtimes"
)

func (p *program) shopByBudget(cmd *cobra.Command, r shop.Request, list prices.List) error {
	if strings.TrimSpace(r.Budget) == "" {
		return errors.New(`give a budget or a model, as in: shop --budget 2000, or shop "qwen3 32b"`)
	}
	for _, flag := range []string{"min-tps", "max-ttft", "by", "quant", "file-size", "gpu-layers", "cpu-moe"} {
		if cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s is for one model; name the model, or leave it out", flag)
		}
	}
	buyer, err := r.Buyer(p.home)
	if err != nil {
		return err
	}
	answer := shop.Recommend(cmd.Context(), buyer, p.models.Models(), list)
	if err := cmd.Context().Err(); err != nil {
		return failure{err}
	}
	if p.json {
		return printJSON(p, newAnswerJSON(answer, p.now()))
	}
	page{p.out}.answer(answer, p.now())
	return nil
}

func (p page) answer(a *shop.Answer, now time.Time) {
	p.text(a.Label() + ".")
	p.heading(a.Verdict())
	for i, b := range a.Builds {
		p.heading(fmt.Sprintf("%d. %s: %s (%s)", i+1, b.Name, b.Price, b.Shape))
		p.build(b, now)
	}
	steps := slices.DeleteFunc([]string{a.SpendLess(), a.SpendMore()}, func(step string) bool { return step == "" })
	p.bullets("For less or more", steps)
	p.bullets("About the prices", append(a.Notes(now), howToPrice, "If you already have a computer, see: tokcast-cli upgrade"))
}

func (p page) build(b shop.Build, now time.Time) {
	x := b.Estimate
	p.hanging(indent+"Runs   ", b.Runs()+", in "+x.Runtime.Title+".")
	p.hanging(indent+"Why    ", b.Why)
	for i, c := range b.Catches() {
		p.hanging(indent+[]string{"Catch  ", "       "}[min(i, 1)], c.Text)
	}
	if b.Power.Total().Known() {
		p.hanging(indent+"Power  ", b.Power.String()+": "+b.Power.Basis()+".")
	} else {
		p.hanging(indent+"Power  ", "No rating is known.")
	}
	t := newTable(indent, words("Part"), figures("Price"), words("Priced"), words("Quotes"))
	for _, part := range b.Parts() {
		t.add(part.Name, part.Bill(), part.Priced(now), part.Spread)
	}
	p.table(t)
}

type answerJSON struct {
	Budget  *catalog.Dollars `json:"budget_usd"`
	Verdict string           `json:"verdict"`
	Builds  []buildJSON      `json:"builds"`
	Less    *buildJSON       `json:"less"`
	More    *buildJSON       `json:"more"`
	Least   *catalog.Dollars `json:"least_usd"`
	Notes   []string         `json:"notes"`
}

type buildJSON struct {
	Name     string              `json:"name"`
	Kind     shop.Shape          `json:"kind"`
	Price    catalog.Dollars     `json:"price_usd"`
	Parts    []billJSON          `json:"parts"`
	Power    *catalog.Watts      `json:"power_w"`
	Why      string              `json:"why"`
	Catches  []string            `json:"catches"`
	Usable   bool                `json:"usable"`
	Estimate report.EstimateJSON `json:"estimate"`
}

type billJSON struct {
	Name      string             `json:"name"`
	Count     int                `json:"count"`
	Price     catalog.Dollars    `json:"price_usd"`
	Condition *catalog.Condition `json:"condition"`
	Date      *string            `json:"date"`
	Basis     string             `json:"basis"`
	Spread    string             `json:"spread,omitempty"`
	Stale     bool               `json:"stale"`
}

func newAnswerJSON(a *shop.Answer, now time.Time) answerJSON {
	step := func(b *shop.Build, why string) *buildJSON {
		if b == nil {
			return nil
		}
		out := newBuildJSON(*b, now)
		out.Why = why
		return &out
	}
	out := answerJSON{
		Budget: ifKnown(a.Buyer.Budget), Verdict: a.Verdict(), Notes: a.Notes(now), Less: step(a.Less, a.SpendLess()), More: step(a.More, a.SpendMore()),
		Builds: each(a.Builds, func(b shop.Build) buildJSON { return newBuildJSON(b, now) }),
	}
	if len(a.Market) > 0 {
		out.Least = new(a.Market[0].Cost())
	}
	return out
}

func newBuildJSON(b shop.Build, now time.Time) buildJSON {
	return buildJSON{
		Name: b.Name, Kind: b.Shape, Price: b.Cost(), Parts: newBillJSON(b.Option, now), Power: ifKnown(b.Power.Total()), Why: b.Why, Usable: b.Serves(),
		Catches: each(b.Catches(), func(c shop.Catch) string { return c.Text }), Estimate: runtimes.EstimateJSON(b.Estimate),
	}
}

func newBillJSON(o shop.Option, now time.Time) []billJSON {
	return each(o.Parts(), func(p shop.Part) billJSON {
		return billJSON{p.Name, p.Count, p.Each, unlessEmpty(p.Condition), unlessEmpty(p.Date), p.Basis, p.Spread, prices.Stale(p.Date, now)}
	})
}

func unlessEmpty[T ~string](text T) *T {
	if text == "" {
		return nil
	}
	return &text
}
