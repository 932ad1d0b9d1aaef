package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
)

const scoresHeader = "model,benchmark,score,reported_by,variant\n"

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// twins are made-up models that differ only in their results.
func twins(ids ...string) []*catalog.Model {
	var models []*catalog.Model
	for _, id := range ids {
		models = append(models, &catalog.Model{ID: id, Released: "2025-01", Reasoning: true, Shape: catalog.Shape{Hidden: 4000, Vocab: 1e6}})
	}
	return models
}

// scoresAt writes a model's independent results, as its ability would give them.
func scoresAt(id string, ability float64, variant string, names ...string) (rows string) {
	for _, name := range names {
		b, _ := benchmarkNamed(name)
		logit := ability
		if name == "Humanity's Last Exam" {
			logit -= 2
		}
		score, _ := b.score(logit)
		rows += fmt.Sprintf("%s,%s,%.2f,independent,%s\n", id, name, score, variant)
	}
	return rows
}

func rateTwins(t *testing.T, rows string) map[string]catalog.Quality {
	t.Helper()
	models := twins("weak", "middle", "strong", "a", "b")
	for i, m := range models[:3] {
		rows += scoresAt(m.ID, float64(i-1), "", anchor, "MMLU", "Humanity's Last Exam", "SciCode")
	}
	results, err := readResults(fileWith(t, scoresHeader+rows), models)
	if err != nil {
		t.Fatal(err)
	}
	fitted, err := fitAbilities(models, results)
	if err != nil {
		t.Fatal(err)
	}
	byID := map[string]catalog.Quality{}
	for i, q := range fitted.ratings() {
		byID[models[i].ID] = q
	}
	return byID
}

func TestALowScoreOnAHardBenchmarkBeatsAHigherOneOnAnEasy(t *testing.T) {
	got := rateTwins(t, scoresAt("a", 1, "", "Humanity's Last Exam")+scoresAt("b", -1, "", "MMLU"))
	if got["a"].General <= got["b"].General || got["strong"].General <= got["middle"].General {
		t.Errorf("got %+v", got)
	}
}

func TestAnUnscoredModelIsInferredWithCaution(t *testing.T) {
	got := rateTwins(t, "")
	if a := got["a"]; !a.Inferred || got["middle"].Inferred || a.General >= got["middle"].General || a.General <= got["weak"].General {
		t.Errorf("got %+v; want a below the middle, and above the weakest", got)
	}
}

func TestAVendorsScoreCountsForLess(t *testing.T) {
	got := rateTwins(t, "a,MMLU,80,independent,\nb,MMLU,80,publisher,\n")
	if got["a"].General <= got["b"].General || !slices.Equal(got["b"].Benchmarks, []string{"MMLU (maker's figure)"}) {
		t.Errorf("independent %+v, vendor %+v", got["a"], got["b"])
	}
}

func TestThinkingAndCodingAreRatedApart(t *testing.T) {
	got := rateTwins(t, scoresAt("a", 0.5, "A (Reasoning)", anchor)+scoresAt("a", -0.5, "A (Non-reasoning)", anchor)+
		scoresAt("b", 0, "", anchor)+scoresAt("b", 1, "", "SciCode"))
	if a := got["a"]; !a.Switchable || a.Plain.General > a.General-10 {
		t.Errorf("a model that gains from thinking is rated %+v", a)
	}
	if b := got["b"]; b.Switchable || b.Coding <= b.General {
		t.Errorf("a good coder is rated %+v", b)
	}
}

func TestRepeatsAreAveragedAndLowEffortIsLeftOut(t *testing.T) {
	rows := "a,MMLU,60,independent,\r\n,,,,\r\na, MMLU ,70,independent,\r\na,MMLU,10,independent,A (low)\r\n"
	got, err := readResults(fileWith(t, "\ufeff"+scoresHeader+rows), twins("a"))
	if err != nil || len(got) != 1 || got[0].score != 65 {
		t.Errorf("got %+v, %v; want one score of 65", got, err)
	}
}

func TestBadScoresNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		scoresHeader:                               "has no rows",
		"model,score\na,1\n":                       `no column "benchmark"`,
		scoresHeader + "z,MMLU,1,independent,\n":   `row 2: model "z"`,
		scoresHeader + "a,Chess,1,independent,\n":  `benchmark "Chess"`,
		scoresHeader + "a,MMLU,NaN,independent,\n": `"NaN" is not a number`,
	} {
		if _, err := readResults(fileWith(t, text), twins("a")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
}

func TestAnotherModelsDivergenceIsScaledToTheMeasuredOne(t *testing.T) {
	all := trials{
		{model: measuredModel, quant: bridge, metric: "kld_mean", value: 0.04},
		{model: measuredModel, quant: bridge, metric: "kld_mean", value: 0.03},
		{model: "other", quant: bridge, metric: "kld_mean", value: 0.01},
		{model: "other", quant: "MXFP4", metric: "kld_mean", value: 0.02},
	}
	if nats, shape, err := all.divergence("MXFP4"); err != nil || shape != "other" || math.Abs(nats-0.06) > 1e-9 {
		t.Errorf("got %v on %s, %v; want 0.06", nats, shape, err)
	}
	if _, _, err := all.divergence("Q2_K"); err == nil {
		t.Error("an unmeasured quantization got a divergence")
	}
}

func TestRunWritesTheSameTablesEveryTime(t *testing.T) {
	models := slices.DeleteFunc(slices.Clone(catalog.Models()), func(m *catalog.Model) bool { return m.Family != "Llama" && m.Family != "Gemma" })
	scores, quality := scoresHeader, "model,quant,dataset,reference,metric,value\n"
	for i, m := range models {
		scores += scoresAt(m.ID, float64(i)/10-1, "", anchor, "MMLU-Pro")
	}
	for _, kind := range stockKinds(catalog.Models()) {
		quality += measuredModel + "," + kind + ",text,F16,kld_mean,0.05\n"
	}
	quality += measuredShape + ",BF16,MMLU-Pro,BF16,score,60\n" + measuredShape + ",MLX-4BIT,MMLU-Pro,BF16,score,58\n"
	args := []string{fileWith(t, scores), fileWith(t, quality)}
	outputs := func() string {
		var all strings.Builder
		folder := t.TempDir()
		if err := run(args, pathsIn(folder), models, &all); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"ratings.csv", "quant-loss.csv", "solution.csv"} {
			text, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				t.Fatal(err)
			}
			all.Write(text)
		}
		return all.String()
	}
	first := outputs()
	if diff := cmp.Diff(first, outputs()); diff != "" {
		t.Errorf("two runs differ:\n%s", diff)
	}
	for _, want := range []string{"Left out", "\nMMLU-Pro ", "\n" + measuredShape + ",", "\nQ8_0,8.50,", "\nMLX-4BIT,4.50,"} {
		if !strings.Contains(first, want) {
			t.Errorf("the output lacks %q:\n%s", want, first)
		}
	}
	if err := run(args[:1], pathsIn(t.TempDir()), models, io.Discard); err == nil {
		t.Error("one argument was enough")
	}
}
