package cli

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"tokcast/internal/base/text"
)

// pageWidth is the most columns on a line.
const pageWidth = 100

// page lays out text for a terminal. Its writer keeps any error for later.
type page struct{ out io.Writer }

func width(text string) int { return utf8.RuneCountInString(text) }

func (p page) blank() { fmt.Fprintln(p.out) }

// text writes a paragraph.
func (p page) text(text string) { p.hanging("", text) }

// hanging writes a paragraph after a lead, and indents its other lines as far.
func (p page) hanging(lead, paragraph string) {
	for _, line := range wrap(text.Printable(paragraph), pageWidth-width(lead)) {
		fmt.Fprintln(p.out, strings.TrimRight(lead+line, " "))
		lead = strings.Repeat(" ", width(lead))
	}
}

func (p page) heading(title string) {
	p.blank()
	p.text(title)
}

// bullets writes a titled list, unless it is empty.
func (p page) bullets(title string, items []string) {
	if len(items) > 0 {
		p.heading(title)
	}
	for _, item := range items {
		p.hanging("  - ", item)
	}
}

// A unit stays with its number.
var startsWithUnit = regexp.MustCompile(`^ (s|ms|min|h|GiB|GB|tok/s)\b`)

// wrap breaks text at spaces, and inside a word only where that is longer than a line.
func wrap(text string, most int) (lines []string) {
	for width(text) > most {
		end := len(string([]rune(text)[:most]))
		space := strings.LastIndexByte(text[:end+1], ' ')
		if space > 0 && startsWithUnit.MatchString(text[space:]) {
			space = strings.LastIndexByte(text[:space], ' ')
		}
		if space > 0 {
			end = space
		}
		lines, text = append(lines, strings.TrimRight(text[:end], " ")), strings.TrimLeft(text[end:], " ")
	}
	return append(lines, text)
}
