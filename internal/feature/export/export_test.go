package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/dev/golden"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/settings"
)

var day = time.Date(2027, 3, 4, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// named compares saved machines of these names. The first is too small for the model.
func named(names ...string) *Document {
	r := compare.Request{Subjects: []compare.Subject{{Model: must(catalog.FindModel("llama 3.1 8b"))}}}
	var saved []catalog.Machine
	for i, name := range names {
		m := catalog.Typical()
		m.Name = name
		saved, r.Entrants = append(saved, m), append(r.Entrants, compare.Entrant{Settings: settings.Settings{Machine: name}, Color: i})
	}
	r.Entrants[0].RAM = "1GB"
	return Comparison(must(compare.New(settings.Home{Saved: func() []catalog.Machine { return saved }}, r)), day)
}

func bestOnTypical() *Document {
	e := must(settings.Settings{Machine: "typical"}.Estimator(settings.Home{}))
	return must(List(e, []*estimator.Summary{e.Rank(catalog.Models()).Best}, day))
}

// Each column is pinned with its place, so a new one can only come last.
func TestGoldenCSVColumns(t *testing.T) {
	var lines []string
	for _, d := range []*Document{named("a", "b"), bestOnTypical()} {
		for i, column := range must(csv.NewReader(bytes.NewReader(must(d.Encode(CSV)))).ReadAll())[0] {
			lines = append(lines, fmt.Sprintf("%s %02d %s", d.name, i+1, column))
		}
	}
	golden.Pin(t, "testdata/columns.golden", lines)
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	rows := must(csv.NewReader(bytes.NewReader(must(named("=1+1", " @SUM(A1)", "-2", "a|b", `say "x", y`, "\t+1").Encode(CSV)))).ReadAll())
	var names []string
	for _, row := range rows[1:] {
		names = append(names, row[0])
	}
	if diff := cmp.Diff([]string{"'=1+1", "' @SUM(A1)", "'-2", "a|b", `say "x", y`, "' +1"}, names); diff != "" {
		t.Error(diff)
	}
	if speed := slices.Index(rows[0], "decode_tps"); rows[1][speed] != "" || rows[2][speed] == "" {
		t.Errorf("speeds without and with a fit: %q and %q", rows[1][speed], rows[2][speed])
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"a|b": `a\|b`, `a\|b`: `a\\\|b`, "<b>": `\<b\>`, "[x](y)": `\[x\](y)`, "*a* _b_": `\*a\* \_b\_`, "# a\nb": `\# a b`,
		"- a": `\- a`, "1. a": `1\. a`, "=1+1": `\=1+1`, "Q4_K_M": "Q4_K_M", "2027-03-04": "2027-03-04", "1.5 s": "1.5 s",
	} {
		if got := literal(text); got != want {
			t.Errorf("%q became %q, not %q", text, got, want)
		}
	}
	if page := string(must(named("a|b", "c").Encode(Markdown))); strings.Contains(page, "a|b") || !strings.Contains(page, `| a\|b |`) {
		t.Error(page)
	}
}

func TestEveryFormatHasItsSettingsAndDate(t *testing.T) {
	for _, d := range []*Document{named("a", strings.Repeat("Ü", 300)), bestOnTypical()} {
		for _, format := range []Format{CSV, Markdown, JSON} {
			text := strings.ToLower(string(must(d.Encode(format))))
			for _, part := range []string{"2027-03-04", "chat", "llama.cpp", "8-core desktop cpu", "f16"} {
				if !strings.Contains(text, part) {
					t.Errorf("%s lacks %q", d.FileName(format), part)
				}
			}
		}
		picture := must(png.Decode(bytes.NewReader(must(d.Encode(PNG)))))
		if !json.Valid(must(d.Encode(JSON))) || picture.Bounds().Dx() != pictureWidth {
			t.Errorf("%s is not valid", d.name)
		}
		before := must(d.Encode(PNG))
		d.date = day.AddDate(0, 0, 1)
		if bytes.Equal(before, must(d.Encode(PNG))) {
			t.Errorf("the picture of the %s does not show the date", d.name)
		}
	}
}
