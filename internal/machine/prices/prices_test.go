package prices

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

func machine(t *testing.T, s settings.Settings) catalog.Machine {
	t.Helper()
	m, err := s.Hardware(settings.Home{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAmountsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"$1,500", "1500", "1 500", " $ 1500 ", "1\u00a0500 $", "1500 USD", "US$1,500.00", "1.5k", "1'500"} {
		if got, err := ReadDollars("budget", text); got != 1500 || err != nil {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{
		"1.500": "ambiguous", "$1.500,00": "ambiguous", "-1500": "negative", "-$5": "negative", "€1500": "US dollars",
		"": "not understood", "NaN": "not understood", "15,00,0": "not understood", "1e30": "out of range",
	} {
		if _, err := ReadDollars("budget", text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v, want %s", text, err, cause)
		}
	}
}

func TestEachPriceSaysWhatItIs(t *testing.T) {
	for _, c := range []struct {
		settings.Settings
		price, basis string
	}{
		{
			settings.Settings{Machine: "2x 3090", RAM: "32"},
			"$4,355",
			"2 × $1,565 (used, sales, 2026-11; 7 quotes from $1,203 to $2,030) + 32 × $14.83 (a GiB of DDR5, new, shop price, 2026-11; 7 quotes from $11.87 to $20.94) + $750 (the rest of a computer, assumed)",
		},
		{settings.Settings{Machine: "Framework Desktop 128GB"}, "$3,449", "new, shop price, 2026-11"},
		{settings.Settings{Machine: "Bosgame M5 128GB"}, "$3,324", "new, shop price, 2026-11; 2 quotes from $2,999 to $3,324"},
		{settings.Settings{Machine: "Mac mini M4 10-core 16GB"}, "unknown", "unknown for Mac mini M4 10-core 16GB ($599 at launch 2024-10)"},
		{settings.Settings{Machine: "Framework Desktop 128GB", RAM: "96"}, "unknown", "unknown for Framework Desktop 128GB"},
		{settings.Settings{Machine: "RTX 2080 Ti 11GB"}, "unknown", "unknown for NVIDIA RTX 2080 Ti 11GB ($999 at launch 2018)"},
		{settings.Settings{Machine: "3090", RAM: "16", RAMType: "DDR3"}, "unknown", "unknown for 1 GiB of RAM"},
		{settings.Settings{Machine: "RTX 5060 Laptop"}, "unknown", "unknown for NVIDIA RTX 5060 Laptop 8GB"},
		{settings.Settings{Machine: "typical", GPU: "M1 Max 32-core"}, "unknown", "unknown for Apple M1 Max 32-core 32GB"},
	} {
		if got := (List{}).Price(machine(t, c.Settings)); got.String() != c.price || got.Basis() != c.basis {
			t.Errorf("%s: %s, %s", c.Machine, got, got.Basis())
		}
	}
}

func TestFormat1StillOpens(t *testing.T) {
	list, err := Open(store.Store{Dir: "testdata/format1"}).List()
	if err != nil {
		t.Fatal(err)
	}
	if got := list.Price(machine(t, settings.Settings{Machine: "3090", RAM: "128"})).Total(); got != catalog.From[catalog.Dollars](catalog.Typed, 700+600+64*7.5) {
		t.Errorf("a card with more RAM costs %v", got)
	}
	mac := machine(t, settings.Settings{Machine: "Mac mini M6 12-core 24GB"})
	if before, after := (List{}).Power(mac).String(), list.Power(mac).String(); before != "unknown" || after != "65 W" {
		t.Errorf("a Mac's power is %s, then %s", before, after)
	}
}

func TestTypedFiguresAreKeptAndForgotten(t *testing.T) {
	home := store.Store{Dir: t.TempDir()}
	pair := machine(t, settings.Settings{Machine: "2x 3090"})
	pair.GPUs[1].Name = "NVIDIA GeForce RTX 3090" // as a driver calls it
	card := Card(pair.GPUs[0])
	expect := func(err error, price, power string) {
		t.Helper()
		list, _ := Open(home).List()
		if err != nil || list.Price(pair).String() != price || list.Power(pair).String() != power {
			t.Errorf("%v, %s, %s; want %s, %s", err, list.Price(pair), list.Power(pair), price, power)
		}
	}
	book := Open(home)
	expect(book.Set(card, "$700", "250 W"), "$3,099", "650 W")
	expect(book.SetPrice(Rest, "0"), "$1,400", "650 W")
	if book.SetPrice(card, "0") == nil || book.Set(card, "500", "lots") == nil {
		t.Error("a free card or a wrong power was taken")
	}
	expect(book.SetPower(card, ""), "$1,400", "850 W")
	expect(book.Forget(card), "$3,130", "850 W")
}

func TestADamagedFileIsLeftAlone(t *testing.T) {
	const damaged = `{"tokcast":"prices","format":1,"data":{"prices_usd":[{"kind":"card","name":"x","value":-1}]}}`
	dir := t.TempDir()
	path := filepath.Join(dir, "prices.json")
	if err := os.WriteFile(path, []byte(damaged), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Open(store.Store{Dir: dir}).SetPrice(RAM, "5")
	if after, _ := os.ReadFile(path); err == nil || string(after) != damaged {
		t.Errorf("%v: %s", err, after)
	}
}

func TestEverySystemIsFoundByItsName(t *testing.T) {
	for _, s := range catalog.Systems() {
		if item, err := Find(strings.ToLower(s.Name), settings.Home{}); item != Whole(s.Machine()) {
			t.Errorf("%s: %v, %v", s.Name, item, err)
		}
	}
}

func TestTheTypicalLaptopIsNoDesktop(t *testing.T) {
	for name, want := range map[string]bool{"typical": true, settings.TypicalLaptop: false} {
		if m, err := (settings.Settings{Machine: name}).Hardware(settings.Home{}); err != nil || Desktop(m) != want {
			t.Errorf("%s: desktop %v, %v", name, Desktop(m), err)
		}
	}
}

func TestAPriceGrowsStale(t *testing.T) {
	now := time.Date(2027, 1, 5, 0, 0, 0, 0, time.UTC)
	for date, want := range map[string]string{"2027-01-02": "this month", "2026-12": "last month", "2026-10": "3 months old", "2026-09": "4 months old, stale", "": ""} {
		if got := Age(date, now); got != want || Stale(date, now) != strings.HasSuffix(want, "stale") {
			t.Errorf("%q is %q", date, got)
		}
	}
}

func TestAConditionChoosesThePrice(t *testing.T) {
	card := machine(t, settings.Settings{Machine: "RX 7900 XTX"}).GPUs[0]
	for condition, want := range map[catalog.Condition]string{"": "$1,100", catalog.Used: "$1,100", catalog.New: "$1,699"} {
		if got := (List{Condition: condition}).Cards(card).String(); got != want {
			t.Errorf("%q: %s", condition, got)
		}
	}
}
