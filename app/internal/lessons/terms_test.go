package lessons

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tokcast/internal/forecast/report"
)

func TestEveryTermHasALessonAndLeadsToIt(t *testing.T) {
	for _, term := range report.Glossary() {
		if Index(term.Lesson) < 0 {
			t.Errorf("%s belongs to the lesson %q, which does not exist", term.Name, term.Lesson)
		}
		if found, _ := report.TermIn("First: " + term.Meaning + " " + report.Explain("Range")); found != term {
			t.Errorf("the sentence of %s leads to %q", term.Name, found.Name)
		}
	}
}

func TestLessonsUseOnlyTermsOfTheGlossary(t *testing.T) {
	for _, lesson := range All() {
		everyPage(t, lesson.ID, Subject{}, Picks{}, 0, func(p *Page, _ Picks) {
			var terms []string
			for _, block := range p.blocks() {
				for _, span := range block.Spans {
					terms = append(terms, span.Term)
				}
			}
			for _, figure := range p.Exhibit.Figures {
				terms = append(terms, figure.Term)
			}
			for _, column := range p.Exhibit.Ladder.Columns {
				terms = append(terms, column.Term)
			}
			for _, phase := range p.Exhibit.Phases {
				terms = append(terms, phase.Term)
			}
			for _, term := range terms {
				if term != "" && report.Explain(term) == "" {
					t.Errorf("%s uses %q", lesson.ID, term)
				}
			}
		})
	}
}

// The source is read, since no test visits every state of every screen.
func TestEveryTermThatTheCodeAsksForIsInTheGlossary(t *testing.T) {
	asks, module, count := regexp.MustCompile(`(?:\bExplain\(|\b[tT]erm(?::| :?=) |\b(?:ranged|part)\()"([^"]+)"`), os.DirFS("../../.."), 0
	for _, root := range []string{"app", "internal/forecast/report", "internal/feature/compare", "internal/feature/capacity"} {
		err := fs.WalkDir(module, root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(module, path)
			for _, match := range asks.FindAllSubmatch(source, -1) {
				if count++; report.Explain(string(match[1])) == "" {
					t.Errorf("%s asks for %q", path, match[1])
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if count < 40 {
		t.Errorf("only %d terms were found in the source", count)
	}
}

func TestSearch(t *testing.T) {
	for typed, want := range map[string]string{" kv-CACHE ": "KV cache", "kvcache": "KV cache", "ram": "RAM", "p99": "Percentile", "experts mixture": "MoE", "tok/s": "tok/s"} {
		if found := Search(typed); !slices.ContainsFunc(found[:min(len(found), 1)], func(term report.Term) bool { return term.Name == want }) {
			t.Errorf("%q finds %v, want %s first", typed, found, want)
		}
	}
	if all, none := Search(" "), Search("zebra"); len(all) != len(report.Glossary()) || len(none) != 0 {
		t.Errorf("a space finds %d terms, and a zebra %d", len(all), len(none))
	}
}
