package export

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"tokcast/internal/base/text"
)

var (
	// markup is what acts anywhere in a line. An underscore inside a word does not.
	markup = regexp.MustCompile("[\\\\`*\\[\\]<>|~&$#]|\\b_+|_+\\b|://|www\\.")
	// opener is what makes a list or a heading at the start of a line.
	opener = regexp.MustCompile(`^(\d+)([.)](?:\s|$))|^([-+=])`)
	marks  = regexp.MustCompile(`[[:punct:]]`)
)

// literal keeps text from acting as Markdown or HTML.
func literal(words string) string {
	words = markup.ReplaceAllStringFunc(strings.TrimSpace(text.Printable(words)), func(match string) string {
		return marks.ReplaceAllString(match, `\$0`)
	})
	return opener.ReplaceAllString(words, `$1\$2$3`)
}

func (d *Document) markdown() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# %s\n\n", literal(d.title))
	for _, s := range d.heading() {
		fmt.Fprintf(&out, "- **%s:** %s\n", s.Name, literal(s.Value))
	}
	for _, s := range d.sections {
		if s.heading != "" {
			fmt.Fprintf(&out, "\n## %s\n", literal(s.heading))
		}
		for _, sentence := range s.lead {
			fmt.Fprintf(&out, "\n%s\n", literal(sentence))
		}
		s.table.markdown(&out)
		if len(s.notes) > 0 {
			out.WriteString("\n")
		}
		for _, note := range s.notes {
			fmt.Fprintf(&out, "- %s\n", literal(note))
		}
	}
	return out.Bytes()
}

func (t table) markdown(out *bytes.Buffer) {
	if len(t.rows) == 0 {
		return
	}
	titles, rule := "\n|", "\n|"
	for _, c := range t.columns {
		titles += " " + literal(c.title) + " |"
		if c.figures {
			rule += "--:|"
		} else {
			rule += "---|"
		}
	}
	out.WriteString(titles + rule + "\n")
	for _, row := range t.rows {
		for _, cell := range row {
			out.WriteString("| " + literal(cell) + " ")
		}
		out.WriteString("|\n")
	}
}
