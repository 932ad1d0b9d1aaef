package names

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func cards(strict bool) *Index[string] {
	index := New[string]("card", Rules{
		Noise: []string{"acme"}, Synonyms: map[string]string{"mobile": "laptop"}, Strict: strict,
		Optional: func(word string) bool { return strings.HasSuffix(word, "gb") },
	})
	for _, name := range []string{"Bolt 70 8GB", "Bolt 70 Laptop 8GB", "Bolt 80 8GB", "Bolt 80 16GB", "Spark 3 1B"} {
		index.Add(name, name)
	}
	index.AddExact("Bolt 80 16GB", "big one")
	return index
}

func TestFind(t *testing.T) {
	for typed, want := range map[string]string{
		"ACME bolt-80 16 GiB": "Bolt 80 16GB",
		"bolt70":              "Bolt 70 8GB", // the whole name beats a part of the laptop's
		"bolt 70 mobile":      "Bolt 70 Laptop 8GB",
		"laptop":              "Bolt 70 Laptop 8GB",
		"BigOne":              "Bolt 80 16GB",
		"big":                 "",
		"bolt 70 16gb":        "",
		"spark 31b":           "",
		"acme":                "",
	} {
		if got, err := cards(false).Find(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q finds %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestStrictRefusesAPart(t *testing.T) {
	if got, err := cards(true).Find("laptop"); err == nil {
		t.Errorf("found %q", got)
	}
}

func TestRefusalsNameTheCandidates(t *testing.T) {
	for typed, want := range map[string]string{
		"bolt 80":      `card "bolt 80" could be several; name one of: Bolt 80 8GB, Bolt 80 16GB`,
		"blot 80 16gb": `unknown card "blot 80 16gb"; the nearest are: Bolt 80 16GB, Bolt 80 8GB,`,
	} {
		if _, err := cards(false).Find(typed); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnyTextIsFoundOrRefusedInOneShortLine(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	index := cards(false)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-e0-9. +\n-]*`)).Draw(t, "text")
		_, err := index.Find(strings.Repeat(text, rapid.SampledFrom([]int{1, 1000}).Draw(t, "repeats")))
		var refusal *Error
		if err != nil && (!errors.As(err, &refusal) || len(err.Error()) > 1000 || strings.Contains(err.Error(), "\n")) {
			t.Fatalf("got %v", err)
		}
	})
}

func TestWords(t *testing.T) {
	for name, want := range map[string][]string{
		"RTX4060Ti 16 GB":     {"rtx", "4060", "ti", "16gb"},
		"M4 Max (40 cores)":   {"m4", "max", "40core"},
		"Qwen3.5-35B-A3B":     {"qwen", "3.5", "35b", "a3b"},
		"Gemma 4 E4B":         {"gemma", "4", "e4b"},
		"Intel(R) Core(TM) 5": {"intel", "core", "5"},
		"Max+ 395":            {"max", "plus", "395"},
		" .-. ":               nil,
	} {
		if diff := cmp.Diff(want, Words(name)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", name, diff)
		}
	}
}
