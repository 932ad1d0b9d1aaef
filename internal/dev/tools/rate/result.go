package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
)

// result is one score of one model.
type result struct {
	model     *catalog.Model
	benchmark string
	score     float64
	// plain is 1 where a reasoning model had its thinking off, 0 where it thought
	// or cannot, and a half where it can switch and the source does not say.
	plain float64
	// vendor marks a score that the model's maker reported.
	vendor bool
	// doubt multiplies the benchmark's noise.
	doubt float64
}

// What a variant's label says of how a model was run.
var (
	plainLabel    = regexp.MustCompile(`(?i)non-reasoning|no think`)
	thinkingLabel = regexp.MustCompile(`(?i)reasoning|thinking|high|max`)
	// A model is rated at its full effort, and as the checkpoint in the catalog.
	otherLabel = regexp.MustCompile(`(?i)\((low|medium)\)|preview \(|\(\w+ 20\d\d\)`)
)

// secondRateDoubt is for a vendor's own score, and for one that its source only estimated.
const secondRateDoubt = 2

// readResults passes over the scores of the benchmarks that are left out.
func readResults(path string, models []*catalog.Model, leftOut ...string) ([]result, error) {
	var results []result
	var unlabelled []int
	err := readTable(path, []string{"model", "benchmark", "score", "reported_by", "variant"}, func(cells []string) error {
		if slices.Contains(leftOut, cells[1]) {
			return nil
		}
		r, err := parseResult(cells, models)
		label := cells[4]
		if err != nil || otherLabel.MatchString(label) {
			return err
		}
		// Others run a model at its best, but the arena lists either mode under the bare name.
		if r.plain == 0 && !r.vendor && strings.HasPrefix(r.benchmark, "LMArena") && !thinkingLabel.MatchString(label) {
			unlabelled = append(unlabelled, len(results))
		}
		results = append(results, r)
		return nil
	})
	for _, i := range unlabelled {
		if switchable(results[i].model, results) {
			results[i].plain = 0.5
		}
	}
	return mergeRepeats(results), err
}

// rareBenchmarks lists those with no description and too few scores to need one:
// a curve has two unknowns, so it passes through any two scores.
func rareBenchmarks(path string) (rare []string, err error) {
	scores := map[string]int{}
	err = readTable(path, []string{"benchmark"}, func(cells []string) error {
		scores[cells[0]]++
		return nil
	})
	for _, name := range slices.Sorted(maps.Keys(scores)) {
		if _, described := benchmarkNamed(name); !described && scores[name] <= 2 {
			rare = append(rare, name)
		}
	}
	return rare, err
}

func parseResult(cells []string, models []*catalog.Model) (result, error) {
	id, label := cells[0], cells[4]
	r := result{model: modelWithID(models, id), benchmark: cells[1], vendor: !strings.EqualFold(cells[3], "independent"), doubt: 1}
	if r.model == nil {
		return r, fmt.Errorf("model %q is not in the catalog", id)
	}
	if _, ok := benchmarkNamed(r.benchmark); !ok {
		return r, fmt.Errorf("benchmark %q is unknown; describe it in benchmark.go", r.benchmark)
	}
	if r.model.Reasoning && plainLabel.MatchString(label) {
		r.plain = 1
	}
	if r.vendor || strings.Contains(label, "estimated") {
		r.doubt = secondRateDoubt
	}
	var err error
	r.score, err = parseNumber(strings.TrimSpace(strings.TrimSuffix(cells[2], "%")))
	return r, err
}

func modelWithID(models []*catalog.Model, id string) *catalog.Model {
	if i := slices.IndexFunc(models, func(m *catalog.Model) bool { return strings.EqualFold(m.ID, id) }); i >= 0 {
		return models[i]
	}
	return nil
}

func switchable(m *catalog.Model, results []result) bool {
	return slices.ContainsFunc(results, func(r result) bool { return r.model == m && r.plain == 1 })
}

// mergeRepeats averages the runs of one test, since running it twice says no
// more about the abilities that it does not test.
func mergeRepeats(results []result) []result {
	var merged []result
	var runs []float64
	places := map[result]int{}
	for _, r := range results {
		key := r
		key.score = 0
		i, seen := places[key]
		if !seen {
			i, places[key] = len(merged), len(merged)
			merged, runs = append(merged, key), append(runs, 0)
		}
		runs[i]++
		merged[i].score += (r.score - merged[i].score) / runs[i]
	}
	return merged
}
