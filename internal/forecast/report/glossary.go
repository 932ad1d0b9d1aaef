package report

import (
	_ "embed" // the glossary
	"strings"
	"sync"
)

//go:embed glossary.md
var glossaryText string

// Term is an entry of the glossary.
type Term struct {
	Name, Meaning string
	// Lesson is the id of the lesson that teaches it.
	Lesson string
}

// Glossary lists every term once, lesson by lesson.
var Glossary = sync.OnceValue(func() (terms []Term) {
	for _, section := range strings.Split(glossaryText, "\n# Lesson: ")[1:] {
		entries := strings.Split(section, "\n## ")
		for _, entry := range entries[1:] {
			name, meaning, _ := strings.Cut(entry, "\n")
			terms = append(terms, Term{strings.TrimSpace(name), strings.Join(strings.Fields(meaning), " "), strings.TrimSpace(entries[0])})
		}
	}
	return terms
})

// Explain gives a term's sentence, or "" for a term that the glossary lacks.
func Explain(name string) string {
	for _, term := range Glossary() {
		if strings.EqualFold(term.Name, name) {
			return term.Meaning
		}
	}
	return ""
}

// TermIn finds the term that a text explains: the one whose sentence it quotes first.
func TermIn(text string) (found Term, ok bool) {
	first := len(text)
	for _, term := range Glossary() {
		if at := strings.Index(text, term.Meaning); at >= 0 && at < first {
			found, first, ok = term, at, true
		}
	}
	return found, ok
}
