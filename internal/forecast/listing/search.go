package listing

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tokcast/catalog"
	"tokcast/internal/base/names"
)

// text is what searching and sorting need of a model, worked out once.
type text struct {
	words   []string
	sortKey string
	params  int64
}

var number = regexp.MustCompile(`\d+(\.\d+)?`)

var textOf = catalog.Memoize(newText)

func newText(m *catalog.Model) *text {
	tag := strings.TrimSuffix(m.Ollama, "-q4_K_M")
	t := &text{words: names.Words(strings.Join([]string{m.Name, m.ID, m.Family, tag, m.GGUFRepo}, " "))}
	t.sortKey = number.ReplaceAllStringFunc(strings.Join(names.Words(m.Name), " "), func(digits string) string {
		whole, fraction, _ := strings.Cut(digits, ".")
		return fmt.Sprintf("%08s.%-4s", whole, fraction)
	})
	t.params, _ = m.Params()
	return t
}

var quantTerm = regexp.MustCompile(`(?i)\b(?:ud\b|mlx|i?q\d|b?f16|mxfp)\S*(?:\s+(?:[kmsl01]|x+[sl]|nl|\d-?bit)\b)*`)

// search is a typed text, read whole and also as a model with a quantization.
type search struct {
	whole, model []string
	quant        string
	quants       map[*catalog.Quant]string
}

func newSearch(typed string) *search {
	s := &search{whole: names.Words(typed), quants: map[*catalog.Quant]string{}}
	if term := quantTerm.FindString(typed); term != "" {
		s.model, s.quant = names.Words(strings.Replace(typed, term, " ", 1)), squeezed(term)
	}
	return s
}

func squeezed(name string) string { return strings.Join(names.Words(name), "") }

// find says whether the model is meant, and whether in some quantizations only.
func (s *search) find(m *catalog.Model) (found, byQuant bool) {
	if len(s.whole) == 0 {
		return true, false
	}
	words := textOf(m).words
	// A model's own name may hold a quantization's, as in "…-BF16".
	if hasAll(words, s.whole) && (s.quant == "" || len(s.model) > 0) {
		return true, false
	}
	return s.quant != "" && hasAll(words, s.model), true
}

func (s *search) hasQuant(quant *catalog.Quant, byQuant bool) bool {
	if !byQuant {
		return true
	}
	name, seen := s.quants[quant]
	if !seen {
		name = squeezed(quant.Name)
		s.quants[quant] = name
	}
	return strings.Contains(name, s.quant)
}

// Matches reports whether a name has every word of what was typed.
func Matches(name, typed string) bool { return hasAll(names.Words(name), names.Words(typed)) }

func hasAll(words, typed []string) bool {
	return !slices.ContainsFunc(typed, func(word string) bool { return !has(words, word) })
}

// has finds a typed word at the start of a word, running on into the next, or
// else inside one. A number is never a part of a longer one: 8B is not in 18B.
func has(words []string, typed string) bool {
	inside := len(typed) >= 3 && !strings.ContainsFunc(typed, unicode.IsDigit)
	for i, word := range words {
		if startsWith(words[i:], typed) || (inside && strings.Contains(word, typed)) {
			return true
		}
	}
	return false
}

func startsWith(words []string, typed string) bool {
	for _, word := range words {
		if rest, ok := strings.CutPrefix(word, typed); ok {
			return rest == "" || !isDigit(rest[0]) || !isDigit(typed[len(typed)-1])
		}
		var ok bool
		typed, ok = strings.CutPrefix(typed, word)
		if !ok || isDigit(word[len(word)-1]) {
			return false
		}
	}
	return false
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
