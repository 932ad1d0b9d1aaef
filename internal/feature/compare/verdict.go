package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// Leaders lists the machines that may be the best by a measure: the one with the
// best forecast, then any whose range overlaps its own.
func (r *Round) Leaders(m Measure) []Result {
	ranked := r.ranked(m)
	return slices.DeleteFunc(slices.Clone(ranked), func(x Result) bool { return !overlap(m.Of(x), m.Of(ranked[0])) })
}

// ranked lists the machines that run the model, the best first.
func (r *Round) ranked(m Measure) []Result {
	ranked := r.Running()
	slices.SortStableFunc(ranked, func(a, b Result) int {
		if m.Wait {
			return cmp.Compare(m.Of(a).Value, m.Of(b).Value)
		}
		return cmp.Compare(m.Of(b).Value, m.Of(a).Value)
	})
	return ranked
}

func overlap(a, b estimator.Range[float64]) bool { return a.Low <= b.High && b.Low <= a.High }

// Verdict weighs generation and the wait for the first token apart, a sentence for
// each, and then says where the model does not fit.
func (r *Round) Verdict() (sentences []string) {
	running := r.Running()
	switch len(running) {
	case 0:
		return []string{text.Printable(r.Model.Name) + " fits none of these machines. Choose a smaller model or context, or a machine with more memory."}
	case 1:
		x := running[0]
		sentences = []string{fmt.Sprintf("Only %s runs it: %s, after a wait of %s.", x.On.Name, Decode.WithUnit(x), TTFT.WithUnit(x))}
	default:
		sentences = []string{r.judge(Decode, "Generation", "is the fastest"), r.judge(TTFT, "First token", "is the soonest")}
	}
	if out := slices.DeleteFunc(slices.Clone(r.Results), Result.Runs); len(out) > 0 {
		sentences = append(sentences, "Does not fit: "+list(out, "and", name)+".")
	}
	return sentences
}

func (r *Round) judge(m Measure, topic, wins string) string {
	leaders, ranked := r.Leaders(m), r.ranked(m)
	told := func(x Result) string { return fmt.Sprintf("%s (%s)", x.On.Name, m.WithUnit(x)) }
	text := fmt.Sprintf("%s: no clear winner between %s", topic, list(leaders, "and", told))
	if len(leaders) == 1 {
		text = fmt.Sprintf("%s: %s %s, at %s", topic, leaders[0].On.Name, wins, m.WithUnit(leaders[0]))
	}
	if first, last := ranked[0], ranked[len(ranked)-1]; !overlap(m.Of(first), m.Of(last)) {
		a, b := m.Of(first).Value, m.Of(last).Value
		text += fmt.Sprintf("; %s takes %s times as long", told(last), report.Figure(max(a/b, b/a)))
	}
	return text + "."
}

func name(x Result) string { return x.On.Name }

func list(results []Result, conjunction string, word func(Result) string) string {
	words := make([]string, len(results))
	for i, x := range results {
		words[i] = word(x)
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}
