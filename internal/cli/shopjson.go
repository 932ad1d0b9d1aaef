package cli

import (
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
	"tokcast/internal/runtime/runtimes"
)

type shopJSON struct {
	Wish     wishJSON     `json:"wish"`
	Verdict  string       `json:"verdict"`
	Options  []optionJSON `json:"options"`
	Unpriced []optionJSON `json:"unpriced"`
	Nearest  []optionJSON `json:"nearest"`
	Notes    []string     `json:"notes"`
}

type wishJSON struct {
	Model   string                    `json:"model"`
	Quant   string                    `json:"quant"`
	MinTPS  estimator.TokensPerSecond `json:"min_tps"`
	MaxTTFT estimator.Seconds         `json:"max_ttft_s,omitempty"`
	Budget  *catalog.Dollars          `json:"budget_usd,omitempty"`
	Rest    *catalog.Dollars          `json:"rest_usd"`
	By      shop.Measure              `json:"best_buys_by"`
}

type optionJSON struct {
	Name       string              `json:"name"`
	Kind       shop.Kind           `json:"kind"`
	Price      *catalog.Dollars    `json:"price_usd"`
	PriceBasis string              `json:"price_basis"`
	Power      *catalog.Watts      `json:"power_w"`
	PowerBasis string              `json:"power_basis"`
	BestBuy    bool                `json:"best_buy"`
	Relax      string              `json:"relax,omitempty"`
	Estimate   report.EstimateJSON `json:"estimate"`
}

// ifKnown is null in JSON for an unknown figure.
func ifKnown[T comparable](f catalog.Figure[T]) *T {
	if !f.Known() {
		return nil
	}
	return &f.Value
}

// each converts a list, and gives an empty one in place of nil.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func newShopJSON(r *shop.Result, now time.Time) shopJSON {
	w := &r.Wish
	return shopJSON{
		Wish:    wishJSON{w.Model.ID, w.Quant.Name, w.MinSpeed, w.MaxTTFT, ifKnown(w.Budget), ifKnown(r.Rest.Total()), w.By},
		Verdict: r.Verdict(), Notes: r.Notes(now),
		Options: each(r.Options, newOptionJSON), Unpriced: each(r.Unpriced, newOptionJSON),
		Nearest: each(r.Nearest, func(c shop.Compromise) optionJSON {
			option := newOptionJSON(c.Option)
			option.Relax = c.Relax
			return option
		}),
	}
}

func newOptionJSON(o shop.Option) optionJSON {
	return optionJSON{
		Name: o.Name, Kind: o.Kind, Price: ifKnown(o.Price.Total()), PriceBasis: o.Price.Basis(),
		Power: ifKnown(o.Power.Total()), PowerBasis: o.Power.Basis(), BestBuy: o.BestBuy, Estimate: runtimes.EstimateJSON(o.Estimate),
	}
}

type adviceJSON struct {
	Machine  report.MachineJSON `json:"machine"`
	Workload string             `json:"workload"`
	Context  int                `json:"context"`
	Runtime  catalog.Runtime    `json:"runtime"`
	Upgrades []upgradeJSON      `json:"upgrades"`
	Limits   []string           `json:"limits"`
}

type upgradeJSON struct {
	Change    shop.Change      `json:"change"`
	Name      string           `json:"name"`
	Cost      *catalog.Dollars `json:"cost_usd"`
	CostBasis string           `json:"cost_basis"`
	Check     string           `json:"check"`
	Decode    float64          `json:"decode_factor,omitempty"`
	Prefill   float64          `json:"prefill_factor,omitempty"`
	Unlocked  []gainJSON       `json:"unlocked"`
	Today     []gainJSON       `json:"today"`
}

type gainJSON struct {
	Model      string                    `json:"model"`
	Quant      string                    `json:"quant"`
	Before     estimator.TokensPerSecond `json:"before_tps,omitempty"`
	After      estimator.TokensPerSecond `json:"after_tps"`
	FastEnough bool                      `json:"fast_enough"`
}

func newAdviceJSON(a *shop.Advice) adviceJSON {
	gain := func(g shop.Gain) gainJSON {
		out := gainJSON{Model: g.After.Model.ID, Quant: g.After.Quant.Name, After: g.After.Decode, FastEnough: g.After.FastEnough()}
		if g.Before.Quant == g.After.Quant {
			out.Before = g.Before.Decode
		}
		return out
	}
	return adviceJSON{
		Machine: report.NewMachineJSON(&a.Machine), Workload: a.Workload.Name, Context: a.Workload.Context, Runtime: a.Runtime,
		Limits: append([]string{}, a.Limits...),
		Upgrades: each(a.Upgrades, func(u shop.Upgrade) upgradeJSON {
			return upgradeJSON{u.Change, u.Name, ifKnown(u.Cost.Total()), u.Cost.Basis(), u.Check, u.Decode, u.Prefill, each(u.Unlocked, gain), each(u.Today, gain)}
		}),
	}
}

type typedPricesJSON struct {
	Prices []prices.Typed[catalog.Dollars] `json:"prices_usd"`
	Powers []prices.Typed[catalog.Watts]   `json:"powers_w"`
}
