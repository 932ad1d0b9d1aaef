package listing

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/estimator"
)

func ranking(t testing.TB) *estimator.Ranking {
	t.Helper()
	card, err := catalog.FindPart("RTX 4090")
	if err != nil {
		t.Fatal(err)
	}
	e, err := estimator.New(catalog.Typical().WithParts(card), estimator.Workloads()[0], estimator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return new(e.Rank(catalog.Models()))
}

func TestSearchTakesNamesAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ typed, with, without string }{
		{"llama 3.1 8b", "meta-llama/Llama-3.1-8B-Instruct", "meta-llama/Llama-3.1-70B-Instruct"},
		{"  8B LLAMA3.1 ", "meta-llama/Llama-3.1-8B-Instruct", "meta-llama/Meta-Llama-3-8B-Instruct"},
		{"gptoss", "openai/gpt-oss-20b", "Qwen/Qwen3-8B"},
		{"gpt-oss:20b", "openai/gpt-oss-20b", "openai/gpt-oss-120b"},
		{"Qwen/Qwen3-8B", "Qwen/Qwen3-8B", "Qwen/Qwen3.5-0.8B"},
		{"qwen 3", "Qwen/Qwen3-8B", "Qwen/Qwen2.5-32B-Instruct"},
		{"tiny llama", "TinyLlama/TinyLlama-1.1B-Chat-v1.0", "meta-llama/Llama-3.1-8B-Instruct"},
		{"mist", "mistralai/Mistral-7B-Instruct-v0.3", "Qwen/Qwen3-8B"},
	} {
		var ids []string
		for _, m := range Models(catalog.Models(), Query{Search: c.typed}) {
			ids = append(ids, m.ID)
		}
		if !slices.Contains(ids, c.with) || slices.Contains(ids, c.without) {
			t.Errorf("%q finds %v; want %s and not %s", c.typed, ids, c.with, c.without)
		}
	}
}

func TestEveryModelIsFoundByItsOwnNames(t *testing.T) {
	for _, m := range catalog.Models() {
		for _, name := range []string{m.Name, m.ID, m.Ollama} {
			if len(Models([]*catalog.Model{m}, Query{Search: name})) != 1 {
				t.Errorf("%q does not find %s", name, m.ID)
			}
		}
	}
}

func TestAQueryAdmitsWhatItLists(t *testing.T) {
	r := ranking(t)
	for _, q := range []Query{{}, {Search: "qwen q4_k_m"}, {Fit: AllOnGPU, Vision: true}, {Fit: FastEnough, Family: "gemma"}} {
		q.EveryQuant = true
		listed := map[*estimator.Summary]bool{}
		for _, row := range Rows(r, q) {
			listed[row] = true
		}
		for _, entry := range r.Entries {
			for i := range entry.All {
				if s := &entry.All[i]; q.Admits(s) != listed[s] {
					t.Fatalf("%+v: %s %s is listed: %v", q, s.Model.ID, s.Quant.Name, listed[s])
				}
			}
		}
	}
}

func TestSearchForAQuantization(t *testing.T) {
	for _, typed := range []string{"llama 3.1 70b q3_k_s", "Q3 K S llama 3.1 70b", "llama3.1:70b-q3ks"} {
		rows := Rows(ranking(t), Query{Search: typed})
		if len(rows) != 1 || rows[0].Quant.Name != "Q3_K_S" {
			t.Errorf("%q gives %d rows; want one, in Q3_K_S", typed, len(rows))
		}
	}
}

func TestZeroQueryIsTheRankingOfWhatRuns(t *testing.T) {
	r := ranking(t)
	var want []*estimator.Summary
	for _, entry := range r.Entries {
		if entry.Best.Fit != estimator.NoFit && entry.Best.Obtainable() {
			want = append(want, entry.Best)
		}
	}
	if got := Rows(r, Query{}); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %d rows, want the ranking's %d in its order", len(got), len(want))
	}
}

func TestFiltersKeepAllThatPassAndNoMore(t *testing.T) {
	r := ranking(t)
	for _, c := range []struct {
		query Query
		pass  func(*estimator.Summary) bool
	}{
		{Query{Fit: Everything}, func(*estimator.Summary) bool { return true }},
		{Query{Fit: AllOnGPU}, func(s *estimator.Summary) bool { return s.Fit == estimator.OnGPU }},
		{Query{Fit: FastEnough}, func(s *estimator.Summary) bool { return s.FastEnough() && !s.TooShort }},
		{Query{Family: "gemma "}, func(s *estimator.Summary) bool { return s.Model.Family == "Gemma" && s.Fit != estimator.NoFit }},
		{Query{Fit: Everything, Vision: true, Reasoning: true}, func(s *estimator.Summary) bool { return s.Model.Vision && s.Model.Reasoning }},
	} {
		quants, models := 0, map[*catalog.Model]bool{}
		for _, entry := range r.Entries {
			for i := range entry.All {
				if c.pass(&entry.All[i]) {
					quants++
					if entry.All[i].Obtainable() || c.query.Fit == Everything {
						models[entry.Best.Model] = true
					}
				}
			}
		}
		for every, want := range map[bool]int{true: quants, false: len(models)} {
			c.query.EveryQuant = every
			rows := Rows(r, c.query)
			if len(rows) != want || want == 0 || slices.ContainsFunc(rows, func(s *estimator.Summary) bool { return !c.pass(s) }) {
				t.Errorf("%+v gives %d rows; want the %d that pass", c.query, len(rows), want)
			}
		}
	}
}

func TestSortingPutsUnknownValuesLast(t *testing.T) {
	r := ranking(t)
	for column := ByModel; column <= ByTTFT; column++ {
		for _, reverse := range []bool{false, true} {
			rows := Rows(r, Query{Fit: Everything, EveryQuant: true, Sort: column, Reverse: reverse})
			value := column.value(rows)
			for i := 1; i < len(rows); i++ {
				a, knownA := value(rows[i-1])
				b, knownB := value(rows[i])
				if column.Descending() != reverse {
					a, b = b, a
				}
				if knownB && (!knownA || a > b+1e-9) {
					t.Fatalf("column %d, reverse %v: rows %d and %d are out of order", column, reverse, i-1, i)
				}
			}
		}
	}
}

func TestNamesSortByTheirNumbers(t *testing.T) {
	var got []string
	for _, row := range Rows(ranking(t), Query{Search: "meta llama 3.1", Family: "Llama", Fit: Everything, Sort: ByModel}) {
		got = append(got, strings.Fields(row.Model.Name)[2])
	}
	if diff := cmp.Diff([]string{"8B", "70B", "405B"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFamilies(t *testing.T) {
	models := []*catalog.Model{{Family: "Qwen"}, {Family: "gpt-oss"}, {}, {Family: "Qwen"}, {Family: "Gemma"}}
	if diff := cmp.Diff([]string{"Gemma", "gpt-oss", "Qwen"}, Families(models)); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkRows(b *testing.B) {
	r := ranking(b)
	for name, q := range map[string]Query{
		"models":        {},
		"quants":        {EveryQuant: true, Fit: Everything},
		"quants-sorted": {EveryQuant: true, Fit: Everything, Sort: ByDecode},
		"search":        {EveryQuant: true, Search: "qwen 3 q4"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Rows(r, q)
			}
		})
	}
}
