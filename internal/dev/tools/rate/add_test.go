package main

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
)

func pathsIn(folder string) paths {
	return paths{filepath.Join(folder, "ratings.csv"), filepath.Join(folder, "quant-loss.csv"), filepath.Join(folder, "solution.csv")}
}

// addNew runs -add on the catalog and an unrated model, and returns the lines of ratings.csv.
func addNew(t *testing.T, scores string) ([]string, error) {
	t.Helper()
	models := append(slices.Clone(catalog.Models()), twins("new")...)
	to := paths{ratings: filepath.Join(t.TempDir(), "ratings.csv"), solution: "solution.csv"}
	args := []string{"-add"}
	if scores != "" {
		args = append(args, fileWith(t, scoresHeader+scores))
	}
	if err := run(args, to, models, io.Discard); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(to.ratings)
	return strings.Split(strings.TrimSpace(string(text)), "\n"), err
}

func TestAddingAModelChangesNoOtherRating(t *testing.T) {
	committed, err := os.ReadFile("../../../../catalog/data/ratings.csv")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(committed), "\r", "")), "\n")
	for scores, ending := range map[string]string{"": ",,,", "new,MMLU,70,publisher,\n": ",,,MMLU (maker's figure)"} {
		lines, err := addNew(t, scores)
		if err != nil {
			t.Fatal(err)
		}
		last := len(lines) - 1
		if diff := cmp.Diff(want, lines[:last]); diff != "" {
			t.Error(diff)
		}
		if !strings.HasPrefix(lines[last], "new,") || !strings.HasSuffix(lines[last], ending) {
			t.Errorf("the new row is %q, want it to end in %q", lines[last], ending)
		}
	}
}

func TestAddingRefusesScoresThatItCannotWeigh(t *testing.T) {
	for scores, want := range map[string]string{
		"Qwen/Qwen3-8B,MMLU,70,publisher,\n": "rated from the full tables",
		"new,MMLU v9,70,publisher,\n":        "difficulty is unknown",
		"new,MMLU,0.7,publisher,\n":          "percent",
		"new,MMLU,170,publisher,\n":          "percent",
		"new,LMArena Text Elo,70,x,\n":       "Elo",
	} {
		if _, err := addNew(t, scores); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want an error with %q", scores, err, want)
		}
	}
}

func TestAnAddedRatingAgreesWithTheFullFit(t *testing.T) {
	// Holding the solution still is sound only where one more model would hardly move it.
	const count = 40
	models := twins("a")
	names := []string{anchor, "MMLU", "Humanity's Last Exam", "SciCode"}
	var rows string
	for i := range count {
		id := strconv.Itoa(i)
		models = append(models, twins(id)...)
		rows += scoresAt(id, 2*float64(i)/count-1, "", names...)
	}
	own := scoresAt("a", 0.6, "", names...)
	results, err := readResults(fileWith(t, scoresHeader+rows+own), models)
	if err != nil {
		t.Fatal(err)
	}
	others := len(results) - len(names)
	rest, err := fitAbilities(models, results[:others])
	if err != nil {
		t.Fatal(err)
	}
	added, err := fitAgainst(rest.solution(), models, results[others:])
	if err != nil {
		t.Fatal(err)
	}
	full, err := fitAbilities(models, results)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := added.ratings()[0].General, full.ratings()[0].General; math.Abs(got-want) > 3 {
		t.Errorf("added, it is rated %.1f; in the full fit, %.1f", got, want)
	}
}

// A rating is the ability less a caution of a few points, so a solution that
// belongs to other ratings, or to other terms, fails this.
func TestTheCommittedSolutionGivesTheCommittedRatings(t *testing.T) {
	earlier, err := readSolution("solution.csv")
	if err != nil {
		t.Fatal(err)
	}
	f, err := fitAgainst(earlier, catalog.Models(), nil)
	if err != nil {
		t.Fatal(err)
	}
	weakest, points := f.scale()
	for _, m := range catalog.Models() {
		if !earlier.has("results " + m.ID) {
			continue
		}
		estimate := aboveZero(lowest + points*(f.value(f.ability(subject{model: m}))-weakest))
		if caution := estimate - m.Quality.General; caution < -1 || caution > 6 {
			t.Errorf("%s is rated %.1f, and the solution estimates %.1f", m.ID, m.Quality.General, estimate)
		}
	}
}
