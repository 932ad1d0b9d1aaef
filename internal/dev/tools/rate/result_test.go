package main

import (
	"os"
	"path/filepath"
	"slices"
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
