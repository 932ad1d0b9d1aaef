// Package manual reads the README and docs, for the tests that keep them true.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Page is a Markdown file.
type Page struct{ Path, Text string }

// Pages reads the README, which comes first, and the docs under a repository's root.
func Pages(t testing.TB, root string) []Page {
	t.Helper()
	docs, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil || len(docs) == 0 {
		t.Fatalf("no docs under %s: %v", root, err)
	}
	var pages []Page
	for _, path := range append([]string{filepath.Join(root, "README.md")}, docs...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, Page{path, string(text)})
	}
	return pages
}

var (
	block     = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	continued = regexp.MustCompile(`(?:\\|(\|))\n`)
	span      = regexp.MustCompile("`([^`]+)`")
)

// Commands lists the lines of the page's sh and unlabelled blocks, with continued lines joined.
func (p Page) Commands() (lines []string) {
	for _, match := range block.FindAllStringSubmatch(p.Text, -1) {
		if match[1] == "sh" || match[1] == "" {
			lines = append(lines, strings.Split(strings.TrimSpace(continued.ReplaceAllString(match[2], "$1 ")), "\n")...)
		}
	}
	return lines
}

// Prose is the text without its blocks of code.
func (p Page) Prose() string { return block.ReplaceAllString(p.Text, "") }

// Mentions lists the code within sentences and tables.
func (p Page) Mentions() (spans []string) {
	for _, match := range span.FindAllStringSubmatch(p.Prose(), -1) {
		spans = append(spans, strings.Join(strings.Fields(match[1]), " "))
	}
	return spans
}
