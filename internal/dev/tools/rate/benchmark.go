package main

import (
	"math"
	"strings"
)

// benchmark says how to read a score. It climbs along a logistic curve from
// floor, which guessing reaches, to ceiling, which nothing passes.
type benchmark struct {
	floor, ceiling float64
	// noise is how far models of equal ability scatter, in the score's own units.
	noise  float64
	coding bool
}

// anchor fixes the unit of ability, as one logit of the most widely run benchmark.
const anchor = "GPQA Diamond"

var benchmarks = map[string]benchmark{
	anchor:                  {floor: 22, ceiling: 97, noise: 4},
	"GPQA":                  {floor: 22, ceiling: 97, noise: 4},
	"MMLU":                  {floor: 25, ceiling: 93, noise: 3},
	"MMLU-Pro":              {floor: 10, ceiling: 92, noise: 3},
	"Humanity's Last Exam":  {floor: 4, ceiling: 70, noise: 4},
	"IFEval":                {floor: 20, ceiling: 97, noise: 6},
	"IFBench":               {floor: 15, ceiling: 90, noise: 10},
	"AA-LCR":                {ceiling: 85, noise: 11},
	"AA Intelligence Index": {ceiling: 100, noise: 2.5},
	"LMArena Text Elo":      {floor: 950, ceiling: 1550, noise: 15},

	"AA Coding Index":    {ceiling: 100, noise: 4, coding: true},
	"SciCode":            {ceiling: 65, noise: 4.5, coding: true},
	"HumanEval":          {ceiling: 97, noise: 6, coding: true},
	"LiveCodeBench":      {ceiling: 100, noise: 7, coding: true},
	"SWE-bench Verified": {ceiling: 88, noise: 4, coding: true},
	"Aider polyglot":     {ceiling: 95, noise: 9, coding: true},
	"LMArena Coding Elo": {floor: 950, ceiling: 1600, noise: 20, coding: true},
}

// benchmarkNamed ignores a version, although each version gets a curve of its own.
func benchmarkNamed(name string) (benchmark, bool) {
	name, _, _ = strings.Cut(name, " v")
	b, ok := benchmarks[name]
	return b, ok
}

// score gives the score at a logit, and its slope there.
func (b benchmark) score(logit float64) (score, slope float64) {
	share := 1 / (1 + math.Exp(-logit))
	return b.floor + (b.ceiling-b.floor)*share, (b.ceiling - b.floor) * share * (1 - share)
}

// logit is the inverse of score, but finite at the curve's ends.
func (b benchmark) logit(score float64) float64 {
	share := min(max((score-b.floor)/(b.ceiling-b.floor), 0.02), 0.98)
	return math.Log(share / (1 - share))
}
