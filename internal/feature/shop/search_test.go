package shop

import (
	"slices"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

func wish(t testing.TB, r Request) Wish {
	t.Helper()
	w, err := r.Wish(settings.Home{})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func named(options []Option, name string) int {
	return slices.IndexFunc(options, func(o Option) bool { return o.Name == name })
}

func TestOptionsMeetTheWishCheapestFirst(t *testing.T) {
	for _, request := range []Request{
		{Model: "qwen3:32b", MinTPS: "15", MaxTTFT: "10", Budget: "$4,000"},
		{Model: "gpt-oss:120b", Budget: "6000", Settings: settings.Settings{Workload: "documents"}},
	} {
		w := wish(t, request)
		r := Search(t.Context(), w, prices.List{})
		kinds := map[Kind]bool{}
		for i, o := range r.Options {
			kinds[o.Kind] = true
			if w.Relax(o) != "" || o.Cost() <= 0 || (i > 0 && o.Cost() < r.Options[i-1].Cost()) {
				t.Errorf("%s at %s: %s", o.Name, o.Price, w.Relax(o))
			}
			matched := slices.ContainsFunc(r.Options[:i], func(c Option) bool {
				return w.Pace(c.Estimate) >= leastStep*w.Pace(o.Estimate) && !c.drawbacks().has(serverCard|driversEnded)
			})
			if o.BestBuy && matched {
				t.Errorf("%s: best buy %v", o.Name, o.BestBuy)
			}
		}
		if !kinds[System] || !kinds[Card] || !kinds[Pair] || len(r.Unpriced) == 0 || len(r.Nearest) > 0 || len(r.BestBuys()) > mostBestBuys || !r.Options[0].BestBuy {
			t.Errorf("%s: kinds %v, %d unpriced, %d nearest", request.Model, kinds, len(r.Unpriced), len(r.Nearest))
		}
	}
}

func TestOnlyHardwareThatIsSoldIsOffered(t *testing.T) {
	r := Search(t.Context(), wish(t, Request{Model: "qwen3:14b", MinTPS: "any"}), prices.List{})
	for _, o := range slices.Concat(r.Options, r.Misses, r.Unpriced) {
		if o.Estimate.Quant.Name != "Q4_K_M" {
			t.Errorf("%s has %s", o.Name, o.Estimate.Quant.Name)
		}
		if !o.Kind.hasCards() {
			continue
		}
		card := prices.PartOf(o.Estimate.Machine.GPUs[0])
		if card.Aftermarket || card.Kind == catalog.Laptop || strings.Contains(o.Name, "SXM") || len(o.Estimate.Memory.Cards) != len(o.Estimate.Machine.GPUs) {
			t.Errorf("%s is offered", o.Name)
		}
	}
}

func TestATypedPriceRanksUnpricedHardware(t *testing.T) {
	w := wish(t, Request{Model: "qwen3:32b", MinTPS: "any"})
	for _, name := range []string{"NVIDIA Quadro P6000 24GB", "Apple M1 Max 32-core 64GB"} {
		item, err := prices.Find(name, settings.Home{})
		if before := Search(t.Context(), w, prices.List{}); err != nil || named(before.Unpriced, name) < 0 || named(before.Options, name) >= 0 {
			t.Fatalf("%s is not listed apart: %v", name, err)
		}
		if after := Search(t.Context(), w, prices.List{}.WithPrice(item, 20)); named(after.Options, name) < 0 || named(after.Unpriced, name) >= 0 {
			t.Errorf("%s is not ranked", name)
		}
	}
}

func TestTakingTheAdviceFindsSomething(t *testing.T) {
	request := Request{Model: "llama3.3:70b", MinTPS: "15", Budget: "1500"}
	r := Search(t.Context(), wish(t, request), prices.List{})
	if len(r.Options) > 0 || len(r.Nearest) < 2 {
		t.Fatalf("%d options, %d nearest", len(r.Options), len(r.Nearest))
	}
	for _, c := range r.Nearest {
		looser := request
		if budget, ok := strings.CutPrefix(c.Relax, "raise the budget to "); ok {
			looser.Budget = budget
		} else if speed, ok := strings.CutPrefix(c.Relax, "accept "); ok {
			looser.MinTPS = speed
		} else {
			looser.Quant = c.Estimate.Quant.Name
		}
		if named(Search(t.Context(), wish(t, looser), prices.List{}).Options, c.Name) < 0 {
			t.Errorf("%s is not found once you %s", c.Name, c.Relax)
		}
	}
}

func TestExpertsNeedTheDesktopsRAM(t *testing.T) {
	for ram, runs := range map[string]bool{"64": true, "16": false} {
		r := Search(t.Context(), wish(t, Request{Model: "gpt-oss:120b", MinTPS: "any", Settings: settings.Settings{RAM: ram}}), prices.List{})
		if (named(r.Options, "NVIDIA RTX 3090 24GB") >= 0) != runs {
			t.Errorf("with %s GiB: %s", ram, r.Verdict())
		}
	}
}

func TestEveryRuntimeAndBackendCanBeAskedFor(t *testing.T) {
	for _, s := range []settings.Settings{{Runtime: "mlx"}, {Runtime: "ollama"}, {Quant: "MLX-4BIT"}, {Backend: "sycl"}, {Backend: "rocm"}, {Backend: "cpu"}} {
		if r := Search(t.Context(), wish(t, Request{Model: "qwen3:8b", MinTPS: "1", Settings: s}), prices.List{}); len(r.Options) == 0 {
			t.Errorf("%+v: %s", s, r.Verdict())
		}
	}
}

func TestALargeModelGetsNoTinyCardAndNoLaunchPrice(t *testing.T) {
	r := Search(t.Context(), wish(t, Request{Model: "gpt-oss:120b", Budget: "5000"}), prices.List{})
	for _, o := range r.Options {
		if strings.Contains(o.Name, "5090") || (o.Kind.hasCards() && o.Estimate.Machine.GPUs[0].Memory.Value <= 4*catalog.GiB) {
			t.Errorf("%s is offered at %s", o.Name, o.Price.Basis())
		}
	}
	if i := named(r.Misses, "2x NVIDIA RTX 5090 32GB"); i < 0 || r.Misses[i].Cost() < 12000 {
		t.Errorf("two RTX 5090s are not over the budget")
	}
	tiny, _ := prices.Find("GTX 1050 2GB", settings.Home{})
	for _, o := range Search(t.Context(), r.Wish, prices.List{}.WithPrice(tiny, 20)).Options {
		if strings.Contains(o.Name, "GTX 1050 2GB") {
			t.Errorf("%s is offered", o.Name)
		}
	}
}

func TestEachCardGetsTheRAMThatItNeeds(t *testing.T) {
	for model, want := range map[string]float64{"qwen3:8b": 16, "gpt-oss:120b": 64} {
		r := Search(t.Context(), wish(t, Request{Model: model}), prices.List{})
		if got := r.Options[named(r.Options, "NVIDIA RTX 3060 12GB")].Estimate.Machine.RAM.Size.Value.GiB(); got != want {
			t.Errorf("%s gets %v GiB", model, got)
		}
	}
}

// The goal is 100 ms for a search of all hardware. Where nothing meets the wish, it searches again for each smaller file.
func BenchmarkSearch(b *testing.B) {
	for name, request := range map[string]Request{
		"dense":   {Model: "qwen3:32b", MinTPS: "20", Budget: "3000"},
		"experts": {Model: "gpt-oss:120b", Settings: settings.Settings{Workload: "documents"}},
		"nothing": {Model: "llama3.3:70b", MinTPS: "500", Settings: settings.Settings{Quant: "Q8_0"}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Search(b.Context(), wish(b, request), prices.List{})
			}
		})
	}
}
