package names

import (
	"slices"
	"strings"
	"unicode"
)

// units are the words that belong to the number before them: 8B, 16 GB, 40-core.
var units = map[string]string{"b": "b", "gb": "gb", "gib": "gb", "core": "core", "cores": "core", "e": "e", "sm": "sm"}

var marks = strings.NewReplacer("(r)", " ", "(tm)", " ", "+", " plus ")

// Words splits a name into lower-case words and numbers, so that "RTX4060Ti
// 16 GB" and "rtx 4060 ti 16gb" give the same list. A single letter stays with
// the number that follows it, as in M4 and A100.
func Words(name string) []string {
	var words []string
	for _, field := range strings.FieldsFunc(marks.Replace(strings.ToLower(name)), isSeparator) {
		pieces := splitAtDigits(field)
		for i, piece := range pieces {
			last := len(words) - 1
			unit, isUnit := units[piece]
			startsCode := i == 0 && len(pieces) > 1 && len(piece) == 1
			switch {
			case isUnit && !startsCode && last >= 0 && endsInDigit(words[last]):
				words[last] += unit
			case i > 0 && endsInDigit(piece) && len(words[last]) == 1 && !endsInDigit(words[last]):
				words[last] += piece
			default:
				words = append(words, piece)
			}
		}
	}
	return words
}

// joined runs words together, so that "q4km" is "Q4_K_M", but keeps a size apart
// from a number before it: Gemma 3 1B is not Gemma 31B.
func joined(words []string) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 && endsInDigit(words[i-1]) && isDigit(word[0]) && !endsInDigit(word) {
			text.WriteByte(' ')
		}
		text.WriteString(word)
	}
	return text.String()
}

func isSeparator(r rune) bool { return r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func endsInDigit(word string) bool { return isDigit(word[len(word)-1]) }

// splitAtDigits cuts between letters and numbers. Only a number keeps its dot.
func splitAtDigits(field string) []string {
	var pieces []string
	start := 0
	for i := 1; i <= len(field); i++ {
		numeric := func(at int) bool { return isDigit(field[at]) || field[at] == '.' }
		if i == len(field) || numeric(i) != numeric(i-1) {
			pieces = append(pieces, strings.Trim(field[start:i], "."))
			start = i
		}
	}
	return slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" })
}
