package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tokcast/catalog"
)

func TestTypedScoresReadLikeCleanOnes(t *testing.T) {
	read := func(text string) []result {
		t.Helper()
		path := filepath.Join(t.TempDir(), "scores.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		results, err := readResults(path, catalog.Models())
		if err != nil {
			t.Fatal(err)
		}
		return results
	}
	clean := read("model,benchmark,score,reported_by,variant\nQwen/Qwen3-8B,MMLU,70,independent,\n")
	typed := read("\ufeffModel, Benchmark, Score, Reported_by, Variant\r\n\r\nqwen/qwen3-8b, MMLU, 70 %, Independent\r\n,,,,\r\n")
	if len(clean) != 1 || clean[0].vendor || !slices.Equal(clean, typed) {
		t.Errorf("clean: %+v, typed: %+v", clean, typed)
	}
}

func TestOnlyARareBenchmarkMayLackADescription(t *testing.T) {
	rows := "a,MMLU,70,independent,\n" + strings.Repeat("a,Rare,1,independent,\n", 2) + strings.Repeat("a,Common,1,independent,\n", 3)
	path := fileWith(t, scoresHeader+rows)
	rare, err := rareBenchmarks(path)
	if err != nil || !slices.Equal(rare, []string{"Rare"}) {
		t.Fatal(rare, err)
	}
	if _, err := readResults(path, twins("a"), rare...); err == nil || !strings.Contains(err.Error(), `"Common" is unknown`) {
		t.Errorf("got %v", err)
	}
}
