package lessons

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"tokcast/internal/forecast/report"
)

// Search lists the terms of the glossary that hold every typed word, whatever its
// case: first the term of that name, then those with the words in their name, then
// the rest, each from A to Z.
func Search(typed string) []report.Term {
	const named, inName, inMeaning, absent = 0, 1, 2, 3
	wanted := words(typed)
	holds := func(text string) bool {
		joined := strings.Join(words(text), " ")
		return !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(joined, word) })
	}
	rank := map[string]int{}
	for _, term := range report.Glossary() {
		switch {
		case strings.Join(words(term.Name), "") == strings.Join(wanted, ""):
			rank[term.Name] = named
		case holds(term.Name):
			rank[term.Name] = inName
		case holds(term.Name + " " + term.Meaning):
			rank[term.Name] = inMeaning
		default:
			rank[term.Name] = absent
		}
	}
	found := slices.DeleteFunc(slices.Clone(report.Glossary()), func(t report.Term) bool { return rank[t.Name] == absent })
	slices.SortFunc(found, func(a, b report.Term) int {
		return cmp.Or(rank[a.Name]-rank[b.Name], cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	return found
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
