package measure

import (
	"errors"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime/pasted"
)

const (
	bareTable = `| model | size | params | backend | ngl | test | t/s |
| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | tg128 | 70.00 ± 0.10 |`
	verbose = "$ ollama run llama3.1:8b --verbose\nprompt eval count: 500 token(s)\nprompt eval rate: 3000.00 tokens/s\neval count: 200 token(s)\neval rate: 70.00 tokens/s\n"
)

func TestARunThatShowsNoHardwareCountsOnTheUsersWord(t *testing.T) {
	for _, text := range []string{bareTable, verbose} {
		paste := func(b *Book, told Told) []Entry { return must(b.Import(strings.NewReader(text), told)).Entries }
		for way, vouch := range map[string]func(*Book) []Entry{
			"claim":   func(b *Book) []Entry { return must(b.Claim(1)) },
			"again":   func(b *Book) []Entry { return paste(b, Told{Here: true}) },
			"by name": func(b *Book) []Entry { return paste(b, Told{Settings: settings.Settings{Machine: "this"}}) },
		} {
			b := open(t.TempDir(), "RTX 4070")
			if e := paste(b, Told{})[0]; !e.Unclaimed() || e.Forecast != nil || b.Calibration() != nil {
				t.Errorf("unasked: %s", e.Standing())
			}
			if e := vouch(b); len(e) != 1 || e[0].Excluded != "" || len(b.Entries()) != 1 || b.Calibration() == nil {
				t.Errorf("%s: %+v", way, e)
			}
		}
	}
}

func TestAnotherComputersRunCannotBeClaimed(t *testing.T) {
	b, other := open(t.TempDir(), "RTX 4070"), settings.Settings{GPU: "3090"}
	if _, err := b.Import(strings.NewReader(bareTable), Told{Here: true, Settings: other}); !errors.As(err, new(WrongError)) {
		t.Error(err)
	}
	must(b.Import(strings.NewReader(verbose), Told{}))
	must(b.Import(strings.NewReader(bareTable), Told{Settings: other}))
	if _, err := b.Claim(1, 2); err == nil || b.Calibration() != nil {
		t.Error("run 2 was claimed, or run 1 without it:", err)
	}
}

func TestWhichCPUsShowThisComputer(t *testing.T) {
	for _, c := range []struct {
		told, own string
		shown     bool
	}{
		{"AMD Ryzen 5 3600 6-Core Processor", "AMD Ryzen 5 3600", true},
		{"OpenBLAS, AMD EPYC", "AMD EPYC", true},
		{"AMD EPYC", "AMD EPYC 7742", false},
		{"AMD EPYC 0000 64-Core Processor", "AMD EPYC", false},
		{"CPU", "AMD EPYC", false},
	} {
		test, this := pasted.Test{CPU: c.told}, catalog.Machine{CPU: catalog.CPU{Name: c.own}}
		test.Setup.Backend = catalog.CPUOnly
		if why := stranger(&test, &this); (why == "") != c.shown {
			t.Errorf("%q on %q: %q", c.told, c.own, why)
		}
	}
}

func TestFormat2StillOpens(t *testing.T) {
	b := open("testdata/format2", "RTX 4070")
	if entries := b.Entries(); len(entries) != 1 || !entries[0].Unclaimed() || entries[0].Subject.Model.MTPLayers != 1 {
		t.Error(entries, b.Problem())
	}
}
