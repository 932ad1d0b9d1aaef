// Package names finds things by the names that people and drivers use for them,
// and never guesses between several.
package names

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Rules say which words of a name matter.
type Rules struct {
	// Noise is ignored wherever it stands: vendors and trade dress.
	Noise []string
	// Optional words may be left out, but must match where they are given.
	Optional func(word string) bool
	// Synonyms replace a word.
	Synonyms map[string]string
	// Strict refuses a part of a name, even where only one thing has it.
	Strict bool
}

// Index holds things of one kind under their names.
type Index[T comparable] struct {
	kind    string
	rules   Rules
	entries []entry[T]
	exact   map[string][]T
	labels  map[T]string
	// hidden, if there is one, marks the things that are left out.
	hidden func(T) bool
}

type entry[T comparable] struct {
	item  T
	words []string
}

// New makes an empty index. Kind names its things in messages.
func New[T comparable](kind string, rules Rules) *Index[T] {
	if rules.Optional == nil {
		rules.Optional = func(string) bool { return false }
	}
	return &Index[T]{kind: kind, rules: rules, exact: map[string][]T{}, labels: map[T]string{}}
}

// Add lists a thing under its label and any other names.
func (x *Index[T]) Add(item T, label string, others ...string) {
	x.labels[item] = label
	for _, name := range append([]string{label}, others...) {
		if words := x.words(name); len(words) > 0 {
			x.entries = append(x.entries, entry[T]{item, words})
		}
	}
	x.AddExact(item, label)
}

// AddExact adds names that count only when they are given whole.
func (x *Index[T]) AddExact(item T, names ...string) {
	for _, name := range names {
		if key := joined(x.words(name)); key != "" && !slices.Contains(x.exact[key], item) {
			x.exact[key] = append(x.exact[key], item)
		}
	}
}

// Among is the index of only those things that pass a test.
func (x *Index[T]) Among(keep func(T) bool) *Index[T] {
	view := *x
	view.hidden = func(item T) bool { return !keep(item) }
	return &view
}

func (x *Index[T]) hides(item T) bool { return x.hidden != nil && x.hidden(item) }

// Nearest gives the labels that are most like a name.
func (x *Index[T]) Nearest(name string) (labels []string) {
	for _, item := range x.nearest(name) {
		labels = append(labels, x.labels[item])
	}
	return labels
}

func (x *Index[T]) words(name string) []string {
	words := slices.DeleteFunc(Words(name), func(word string) bool { return slices.Contains(x.rules.Noise, word) })
	for i, word := range words {
		words[i] = cmp.Or(x.rules.Synonyms[word], word)
	}
	return words
}

// longestName bounds the work that a name can cause.
const longestName = 200

// Matches lists the things that fit the name best: those called exactly so, or
// else those that it names but for optional words, or else those that it names in part.
func (x *Index[T]) Matches(name string) (items []T, whole bool) {
	if len(name) > longestName {
		return nil, false
	}
	words := x.words(name)
	if exact := slices.DeleteFunc(slices.Clone(x.exact[joined(words)]), x.hides); len(exact) > 0 || len(words) == 0 {
		return exact, true
	}
	var complete, partial []T
	for _, e := range x.entries {
		if slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(e.words, word) }) || x.hides(e.item) {
			continue
		}
		partial = appendNew(partial, e.item)
		if !slices.ContainsFunc(e.words, func(word string) bool { return !slices.Contains(words, word) && !x.rules.Optional(word) }) {
			complete = appendNew(complete, e.item)
		}
	}
	if len(complete) > 0 {
		return complete, true
	}
	return partial, false
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// Find returns the one thing that the name stands for, or an *Error.
func (x *Index[T]) Find(name string) (T, error) {
	items, whole := x.Matches(name)
	if len(items) == 1 && (whole || !x.rules.Strict) {
		return items[0], nil
	}
	err := &Error{Kind: x.kind, Name: name, Ambiguous: len(items) > 1}
	if len(items) == 0 {
		items = x.nearest(name)
	}
	for _, item := range items {
		err.Candidates = append(err.Candidates, x.labels[item])
	}
	var none T
	return none, err
}

// nearest ranks by how far each given word is from a word of the name, and
// then by how much of the name is left over.
func (x *Index[T]) nearest(name string) []T {
	const listed = 4
	words := x.words(name[:min(len(name), longestName)])
	var items []T
	distances := map[T]float64{}
	for _, e := range x.entries {
		if x.hides(e.item) {
			continue
		}
		distance := 0.02 * float64(levenshtein.ComputeDistance(strings.Join(words, ""), strings.Join(e.words, "")))
		for _, word := range words {
			distance += wordDistance(word, e.words)
		}
		if best, seen := distances[e.item]; !seen || distance < best {
			distances[e.item] = distance
			if !seen {
				items = append(items, e.item)
			}
		}
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(distances[a], distances[b]) })
	return items[:min(listed, len(items))]
}

func wordDistance(word string, among []string) float64 {
	best := 1.0
	for _, other := range among {
		best = min(best, float64(levenshtein.ComputeDistance(word, other))/float64(max(len(word), len(other))+1))
	}
	return best
}

// Error says that a name fits nothing, or several things.
type Error struct {
	Kind, Name string
	Ambiguous  bool
	Candidates []string
}

func (e *Error) Error() string {
	const listed = 8
	list := strings.Join(e.Candidates[:min(listed, len(e.Candidates))], ", ")
	if more := len(e.Candidates) - listed; more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	if e.Ambiguous {
		return fmt.Sprintf("%s %.80q could be several; name one of: %s", e.Kind, e.Name, list)
	}
	return fmt.Sprintf("unknown %s %.80q; the nearest are: %s", e.Kind, e.Name, list)
}
