// Package lessons is the course of the Learn screen, free of any user interface.
//
// A lesson is a Markdown template in text/, and a function that forecasts the
// figures for it and sets up something to try. The template has a title and its
// text, then three sections: what to try, what came of it, and a question whose
// answers are a task list, each with its explanation as a quotation. A link names
// a term of the glossary, by its target or else by its text.
package lessons

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"tokcast/internal/forecast/report"
)

//go:embed text/*.md
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Option("missingkey=error").ParseFS(files, "text/*.md"))
})

// Lesson is a step of the course.
type Lesson struct {
	// ID names its file, and its section of the glossary.
	ID   string
	fill func(*sheet)
	// timed says that it needs a model that runs.
	timed bool
}

// All lists the lessons in their order.
func All() []Lesson {
	return []Lesson{
		{"tokens", tokens, true},
		{"fit", fit, false},
		{"quantization", quantization, true},
		{"bandwidth", bandwidth, true},
		{"reading", reading, true},
		{"workloads", workloads, true},
		{"percentiles", percentiles, true},
		{"sharing", sharing, true},
		{"benchmarks", benchmarks, true},
		{"speculation", speculation, true},
	}
}

// Index is a lesson's place in All, or -1.
func Index(id string) int {
	return slices.IndexFunc(All(), func(l Lesson) bool { return l.ID == id })
}

// Title is the first line of the lesson's text.
func (l Lesson) Title() string {
	text, _ := files.ReadFile("text/" + l.ID + ".md") // embedded, and a test reads each
	first, _, _ := bytes.Cut(text, []byte("\n"))
	return strings.TrimSpace(strings.TrimPrefix(string(first), "#"))
}

// Page is a lesson with its figures filled in.
type Page struct {
	// Notice says why the figures are for a stand-in, where they are.
	Notice []Block
	// Label says what the figures in the Text are for, where it has any.
	Text  []Block
	Label string
	// Invitation leads to the Exhibit, and Outcome says what it shows now.
	Invitation, Outcome []Block
	Exhibit             Exhibit
	Check               Check
}

// Check is the question that ends a lesson.
type Check struct {
	Question []Block
	Answers  []Answer
}

// Answer is a reply to a Check, with why it is right or wrong.
type Answer struct {
	Text  string
	Right bool
	Why   []Block
}

// Picks holds the choice made on each control, by its name. One that is missing,
// or no longer on offer, is the control's default.
type Picks map[string]string

// Page fills the lesson in. Any goroutine may call it.
func (l Lesson) Page(subject Subject, picks Picks) (*Page, error) {
	s, err := newSheet(subject, l.timed, picks)
	if err != nil {
		return nil, err
	}
	if l.fill(s); s.err != nil {
		return nil, fmt.Errorf("this lesson has no figures for these settings: %w", s.err)
	}
	text, err := s.render(l.ID)
	if err != nil {
		return nil, err
	}
	notice, err := s.render("notice")
	if err != nil {
		return nil, err
	}
	page := &Page{
		Notice: notice.sections[0], Text: text.sections[1], Invitation: text.sections[2], Outcome: text.sections[3],
		Exhibit: s.Exhibit, Check: Check{text.sections[4], text.answers},
	}
	if !s.general {
		page.Label = report.Label(s.own)
	}
	return page, nil
}

func (s *sheet) render(name string) (document, error) {
	var markdown bytes.Buffer
	if err := templates().ExecuteTemplate(&markdown, name+".md", s.figures); err != nil {
		return document{}, err
	}
	return parse(markdown.Bytes()), nil
}
