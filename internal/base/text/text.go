// Package text makes text from files, servers and users safe to show.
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
