package shop

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

func TestOnlyWhatAMachineCanTake(t *testing.T) {
	for name, c := range map[string]struct {
		settings.Settings
		want []Change
	}{
		"a Mac":           {settings.Settings{Machine: "Mac mini M6 12-core 24GB"}, nil},
		"a Strix Halo":    {settings.Settings{Machine: "Framework Desktop 64GB"}, nil},
		"a laptop":        {settings.Settings{Machine: "RTX 4060 Laptop", RAM: "16", RAMType: "DDR5-4800"}, []Change{MoreRAM}},
		"on one channel":  {settings.Settings{Machine: "RTX 4060 Laptop", RAM: "16", RAMType: "DDR5-4800", RAMBus: "64"}, []Change{MoreRAM, FasterRAM}},
		"soldered":        {settings.Settings{Machine: "RTX 4060 Laptop", RAM: "16", RAMType: "LPDDR5X"}, nil},
		"of unknown RAM":  {settings.Settings{Machine: "RTX 4060 Laptop", RAM: "16"}, nil},
		"an unlisted one": {settings.Settings{Machine: "typical", CPU: "Intel Core i5-6200U"}, nil},
		"a desktop":       {settings.Settings{Machine: "3060 12GB", RAM: "16", RAMType: "DDR4-2400"}, []Change{MoreRAM, FasterRAM, AddCard, ReplaceCard}},
		"with no card":    {settings.Settings{Machine: "typical", RAMType: "DDR5-6400"}, []Change{MoreRAM, AddCard}},
		"full":            {settings.Settings{Machine: "2x 3090", RAM: "128", RAMType: "DDR4-3600"}, []Change{ReplaceCard}},
	} {
		m, err := c.Hardware(settings.Home{})
		if err != nil {
			t.Fatal(err)
		}
		a := Advice{Machine: m}
		var got []Change
		for _, u := range a.possible(prices.List{}, nil) {
			got = append(got, u.Change)
		}
		if diff := cmp.Diff(c.want, slices.Compact(got)); diff != "" || (got == nil && len(a.Limits) == 0) {
			t.Errorf("%s: %s %q", name, diff, a.Limits)
		}
	}
}

func TestACardSaysWhetherItReplacesOrJoins(t *testing.T) {
	for machine, want := range map[string][]string{
		"typical": {"Add a card"},
		"4070":    {"Keep the NVIDIA RTX 4070 12GB and add", "Replace the NVIDIA RTX 4070 12GB with"},
		"2x 3090": {"Replace both cards with"},
		"3x 3090": {"Replace all 3 cards with"},
	} {
		m, err := settings.Settings{Machine: machine}.Hardware(settings.Home{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, u := range newCards(m, prices.List{}, nil) {
			got = append(got, u.Heading)
		}
		if diff := cmp.Diff(want, slices.Compact(got)); diff != "" {
			t.Errorf("%s: %s", machine, diff)
		}
	}
}

func TestMoreRAMNeverUnlocksFewer(t *testing.T) {
	for _, threads := range []string{"1", "2", "4"} {
		e, err := settings.Settings{Machine: "typical", RAM: "24", RAMType: "DDR4-3200", Threads: threads}.Estimator(settings.Home{})
		if err != nil {
			t.Fatal(err)
		}
		all := Advise(t.Context(), e, catalog.Models(), prices.List{}).Upgrades
		if less, more := all[0], all[1]; more.Change != MoreRAM || len(more.Unlocked) < len(less.Unlocked) {
			t.Errorf("on %s threads, %s unlocks %d, and %s %d", threads, less.Name, len(less.Unlocked), more.Name, len(more.Unlocked))
		}
	}
}

func TestWhatUpgradesBring(t *testing.T) {
	e, err := settings.Settings{Machine: "3060 12GB", RAM: "15.6", RAMType: "DDR4-2400", RAMBandwidth: "30"}.Estimator(settings.Home{})
	if err != nil {
		t.Fatal(err)
	}
	unpriced, _ := FindCard("Quadro P6000")
	a := Advise(t.Context(), e, catalog.Models(), prices.List{}.WithPrice(prices.RAM, 5), unpriced)
	find := func(change Change, name string) Upgrade {
		i := slices.IndexFunc(a.Upgrades, func(u Upgrade) bool { return u.Change == change && u.Name == name })
		if i < 0 {
			t.Fatalf("%s is not offered as %s", name, change)
		}
		return a.Upgrades[i]
	}
	ram := find(MoreRAM, "64 GiB of RAM")
	if ram.Cost.String() != "$320" || !slices.ContainsFunc(ram.Unlocked, func(g Gain) bool { return g.Before.Fit == estimator.NoFit }) {
		t.Errorf("more RAM costs %s and unlocks %d", ram.Cost, len(ram.Unlocked))
	}
	if faster := find(FasterRAM, "Dual-channel DDR4-3200"); faster.Cost.String() != "$80" || faster.Machine.RAM.Reached.Value < 39.9 || faster.Decode < 1 {
		t.Errorf("faster RAM: %s, %v, %v", faster.Cost, faster.Machine.RAM.Reached, faster.Decode)
	}
	if twin := find(AddCard, "NVIDIA RTX 3060 12GB"); twin.Cost.String() != "$330" || len(twin.Unlocked) == 0 || twin.Decode < 1 {
		t.Errorf("a twin: %s, %d, %v", twin.Cost, len(twin.Unlocked), twin.Decode)
	}
	if find(ReplaceCard, unpriced.Name).Cost.Total().Known() {
		t.Error("an unpriced card has a cost")
	}
	for _, g := range find(ReplaceCard, "NVIDIA RTX 5090 32GB").Today {
		if g.Before.Quant != g.After.Quant || g.After.Decode <= g.Before.Decode {
			t.Errorf("%s: %v in %s, then %v in %s", g.After.Model.Name, g.Before.Decode, g.Before.Quant.Name, g.After.Decode, g.After.Quant.Name)
		}
	}
}
