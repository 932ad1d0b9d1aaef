// Package text reads text from files, and makes foreign text safe to show.
package text

import (
	"strings"
	"unicode"
)

// Printable keeps foreign text from acting on a terminal or breaking a line.
func Printable(foreign string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, foreign)
}

// IsPrintable reports whether text can be shown as it is.
func IsPrintable(foreign string) bool { return Printable(foreign) == foreign }

// Lines is Printable for text whose line breaks count, such as a model's answer.
func Lines(foreign string) string {
	lines := strings.Split(strings.ReplaceAll(foreign, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}
