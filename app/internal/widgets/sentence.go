package widgets

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"tokcast/internal/report"
	"tokcast/internal/settings"
)

// Sentence writes an error for the screen, and no error as nothing.
func Sentence(err error) string {
	if err == nil {
		return ""
	}
	text := report.Printable(strings.TrimSuffix(err.Error(), "."))
	if wrong, ok := errors.AsType[*settings.Error](err); ok && FieldTitle(wrong.Setting) != "" {
		if rest, leads := strings.CutPrefix(text, wrong.Setting); leads {
			return FieldTitle(wrong.Setting) + rest + "."
		}
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:] + "."
}
