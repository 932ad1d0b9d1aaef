package widgets

import (
	"slices"
	"sort"
	"strings"

	"tokcast/app/internal/look"
)

// wrap breaks text into lines. It measures a long paragraph word by word, since Fyne
// keeps every measurement and words recur far more than lines do.
func wrap(text string, style look.Text, width float32) (lines []string) {
	for paragraph := range strings.Lines(text) {
		words := Words(paragraph)
		// Each measurement sets up a shaper, and most paragraphs need only this one.
		if whole := strings.Join(words, " "); float32(len(whole))*style.Size/3 < width && style.Width(whole) <= width {
			lines = append(lines, whole)
			continue
		}
		var line []string
		used, space := float32(0), style.Width("n n")-style.Width("nn")
		for _, word := range words {
			if len(line) > 0 && used+style.Width(word) > width {
				lines, line, used = append(lines, strings.Join(line, " ")), nil, 0
			}
			for head := prefix(word, style, width); head != word; head = prefix(word, style, width) {
				lines, word = append(lines, head), word[len(head):]
			}
			line, used = append(line, word), used+style.Width(word)+space
		}
		lines = append(lines, strings.Join(line, " "))
	}
	return lines
}

var units = []string{"ms", "s", "min", "h", "GiB", "GB", "GB/s", "tok/s"}

// Words splits text where a line may break, which is never between a figure and its unit.
func Words(text string) (words []string) {
	afterFigure := false
	for word := range strings.FieldsSeq(text) {
		if afterFigure && slices.Contains(units, strings.TrimRight(word, ".,:;)")) {
			words[len(words)-1] += " " + word
		} else {
			words = append(words, word)
		}
		afterFigure = strings.ContainsAny(word[len(word)-1:], "0123456789")
	}
	return words
}

// prefix is the longest start of text that fits, and at least one character.
func prefix(text string, style look.Text, width float32) string {
	// No more than this can fit, and Chinese or Japanese has whole paragraphs without a space.
	const narrowestGlyph = 0.2
	runes := []rune(text)
	runes = runes[:min(len(runes), max(int(width/(narrowestGlyph*style.Size)), 1))]
	if style.Width(string(runes)) <= width {
		return string(runes)
	}
	fitting := sort.Search(len(runes), func(n int) bool { return style.Width(string(runes[:n+1])) > width })
	return string(runes[:max(fitting, 1)])
}

// Shorten ends text with an ellipsis where it is wider than width.
func Shorten(text string, style look.Text, width float32) string {
	if text == "" || style.Width(text) <= width {
		return text
	}
	return strings.TrimSpace(prefix(text, style, width-style.Width("…"))) + "…"
}
