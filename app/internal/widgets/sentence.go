package widgets

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"tokcast/internal/base/text"
	"tokcast/internal/forecast/settings"
)

// Sentence writes an error for the screen, and no error as nothing.
func Sentence(err error) string {
	if err == nil {
		return ""
	}
	message := text.Printable(strings.TrimSuffix(err.Error(), "."))
	if wrong, ok := errors.AsType[*settings.Error](err); ok && FieldTitle(wrong.Setting) != "" {
		if rest, leads := strings.CutPrefix(message, wrong.Setting); leads {
			return FieldTitle(wrong.Setting) + rest + "."
		}
	}
	first, size := utf8.DecodeRuneInString(message)
	return string(unicode.ToUpper(first)) + message[size:] + "."
}
