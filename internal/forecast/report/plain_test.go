package report

import (
	"regexp"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

var jargon = regexp.MustCompile(`(?i)token|tok/s|quant|context|layer|\bGPU\b|VRAM|TTFT|prefill|GGUF|GiB|\bI?Q\d|%!`)

func TestSuggestionsAreThreeModelsInPlainWords(t *testing.T) {
	for _, s := range []settings.Settings{
		{GPU: "none", RAM: "8GB"}, {GPU: "4060 laptop", RAM: "16GB"}, {GPU: "M4 10-core", RAM: "16GB"}, {GPU: "780M", RAM: "32GB"}, {GPU: "2x 3090"},
	} {
		for _, w := range estimator.Workloads() {
			s.Workload = w.Name
			e, err := s.Estimator(settings.Home{This: catalog.Typical})
			if err != nil {
				t.Fatal(err)
			}
			r := new(e.Rank(catalog.Models()))
			texts := []string{PlainComputer(new(e.Machine())), TaskOf(w).Example, PlainShortage(r, w), PlainOffline(r)}
			models := map[*catalog.Model]bool{}
			for _, one := range Suggestions(r, w) {
				x, err := e.Estimate(one.Model, one.Quant)
				if err != nil {
					t.Fatal(err)
				}
				models[one.Model] = true
				if Byline(one.Model) == "" || (w.Coding && !one.Model.CallsTools()) || (PlainCaveat(one.Summary, w) == "") != one.FastEnough() {
					t.Errorf("%s for %s on %s", Title(one.Summary), w.Name, s.GPU)
				}
				texts = append(texts, one.Title, one.Trade, GoodFor(x), PlainCaveat(one.Summary, w), PlainEngine(r, one.Summary))
				for _, fact := range PlainFacts(one.Summary, w) {
					texts = append(texts, fact.Value, fact.Words)
				}
				script := ScriptFor(x)
				script.Plain = true
				texts = append(texts, script.Invitation(), script.At(0).Status, script.At(script.TTFT).Status, script.At(script.Wait()).Status, script.At(1e6).Status)
			}
			if all := strings.Join(texts, "\n"); len(models) != 3 || jargon.MatchString(all) {
				t.Errorf("%s on %s has %d models, and %q in:\n%s", w.Name, s.GPU, len(models), jargon.FindString(all), all)
			}
		}
	}
}

func TestWaitsAreRoundedAsPeopleSayThem(t *testing.T) {
	for wait, want := range map[estimator.Seconds]string{
		0.04: "under a second", 1.2: "about a second", 1.5: "about 2 seconds", 22: "about 20 seconds", 91: "about 90 seconds", 92: "about 2 minutes", 3e4: "about 8 hours",
	} {
		if got := plainTime(wait); got != want {
			t.Errorf("%v s is %q, want %q", wait, got, want)
		}
	}
}

func TestFactsCountThinkingAndInstalledFiles(t *testing.T) {
	s := &estimator.Summary{TTFT: 2, Decode: 30, ThinkingTokens: 600, File: 6e9, Download: &catalog.Download{}}
	facts := PlainFacts(s, estimator.Workloads()[0])
	if facts[0] != (Fact{"About 20 seconds", "until it answers, thinking included"}) || facts[1].Value != "3× as fast" || facts[2].Value != Download(6e9) {
		t.Errorf("got %q", facts)
	}
	s.Download.Path, s.Decode, s.ThinkingTokens = "model.gguf", 4, 0
	facts = PlainFacts(s, estimator.Workloads()[1])
	if facts[0].Words != "to read 30 pages and answer" || facts[1].Value != "Slower" || facts[2].Value != "No download" {
		t.Errorf("got %q", facts)
	}
}

func TestGoodForClaimsOnlyWhatIsKnown(t *testing.T) {
	x := &estimator.Estimate{Summary: estimator.Summary{Model: &catalog.Model{}, Quality: 45}, Workload: estimator.Workload{Coding: true}}
	if got := GoodFor(x); got != "No test results are known for it." {
		t.Errorf("got %q", got)
	}
	x.Model.Quality = catalog.Quality{Known: true, Inferred: true}
	if got := GoodFor(x); got != "Fair at programming: rated 45 out of 100, a guess from similar models." {
		t.Errorf("got %q", got)
	}
}
