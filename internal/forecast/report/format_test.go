package report

import (
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
)

func TestFormats(t *testing.T) {
	for _, c := range [][2]string{
		{Memory(4700 * catalog.MiB), "4.6 GiB"},
		{Memory(catalog.MiB), "0.01 GiB"},
		{Memory(1024 * catalog.GiB), "1,024 GiB"},
		{Capacity(24 * catalog.GiB), "24 GiB"},
		{Download(4920 * 1e6), "4.9 GB"},
		{Context(768), "768"},
		{Context(4096), "4K"},
		{Context(40959), "39K"},
		{Context(1 << 20), "1M"},
		{Params(8_190_000_000), "8.2B"},
		{Params(671e9), "671B"},
		{Params(1.04e12), "1.0T"},
		{Speed(0), Unknown},
		{Speed(0.5), "0.50"},
		{Speed(9.96), "10"},
		{Speed(12345), "12,000"},
		{Time(0.08), "80 ms"},
		{Time(0.0999), "0.10 s"},
		{Time(3.24), "3.2 s"},
		{Time(117), "1.9 min"},
		{Feel(&estimator.Summary{Decode: 39.7, Shortfall: 1.01}, estimator.Workload{Goal: estimator.Goal{Speed: 40}}), "nearly 40"},
		{Time(270), "4.5 min"},
		{Time(9000), "2.5 h"},
		{TPOT(0.222), "220 ms"},
		{TimeBounds(estimator.Range[estimator.Seconds]{Value: 150, Low: 90, High: 240}), "1.5–4.0 min"},
		{Rating(&catalog.Model{}, 0), Unknown},
		{Rating(&catalog.Model{Quality: catalog.Quality{Known: true, Inferred: true}}, 41.6), "~42"},
		{text.Printable("a\x1b[2J\n\u202eb"), "a [2J  b"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestPaceAgreesWithTheFigureShown(t *testing.T) {
	for speed, want := range map[estimator.TokensPerSecond]string{
		4.9: "painful", 4.96: "slow", 9.9: "slow", 9.96: "reading speed", 19.4: "reading speed", 19.6: "comfortable", 29.6: "fast",
	} {
		if got := Pace(speed); got != want {
			t.Errorf("%s tok/s is %q, want %q", Speed(speed), got, want)
		}
	}
}

func TestGlossaryExplainsEachTermOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, term := range Glossary() {
		if seen[term.Name] || term.Meaning == "" || Explain(term.Name) != term.Meaning {
			t.Errorf("%q is listed twice, or has no meaning", term.Name)
		}
		seen[term.Name] = true
	}
	if Explain("ttft") == "" || Explain("no such term") != "" {
		t.Error("terms are found in any case, and only those listed")
	}
}
