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
