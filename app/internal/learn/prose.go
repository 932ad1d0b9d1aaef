package learn

import (
	"strings"

	"tokcast/app/internal/lessons"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

// reading is the style of a lesson's text, a little larger than a table's.
var reading = look.Text{Size: 14, Color: look.Ink}

// prose draws blocks of a lesson. Its terms explain themselves.
type prose struct {
	widgets.Explained
	style  look.Text
	blocks []lessons.Block
	// wash, where it is set, is the colour of a box around the text.
	wash look.Color
}

func newProse(style look.Text, wash look.Color) *prose {
	t := &prose{style: style, wash: wash}
	t.Extend(t)
	t.Hide()
	return t
}

func (t *prose) set(blocks ...lessons.Block) {
	t.blocks = blocks
	widgets.ShowIf(t, len(blocks) > 0)
	t.Refresh()
}

// Disabled keeps Tab from stopping at text that has no terms.
func (t *prose) Disabled() bool {
	for _, block := range t.blocks {
		for _, span := range block.Spans {
			if span.Term != "" {
				return false
			}
		}
	}
	return true
}

// Enable implements fyne.Disableable. The text alone decides.
func (t *prose) Enable() {}

// Disable implements fyne.Disableable.
func (t *prose) Disable() {}

// Draw implements widgets.Drawing.
func (t *prose) Draw(p *widgets.Pen, width float32) float32 {
	const indent, gap = 14, 9
	var pad float32
	if t.wash != "" {
		pad = look.Gap
		p.Fill(widgets.Box{W: width, H: p.Height}, t.wash, 6)
	}
	y := pad
	for _, block := range t.blocks {
		line := typesetter{pen: p, style: t.style, left: pad, right: width - pad, y: y}
		switch block.Kind {
		case lessons.Bullet:
			p.Text("•", t.style.In(look.Accent), pad+2, y)
			line.left += indent
		case lessons.Aside:
			line.style = look.Caption
		}
		y = line.set(block.Spans) + gap
	}
	return max(y-gap+pad, 0)
}

// typesetter flows spans between two margins.
type typesetter struct {
	pen               *widgets.Pen
	style             look.Text
	left, right, x, y float32
}

// set writes a paragraph, and returns where it ends.
func (t *typesetter) set(spans []lessons.Span) float32 {
	t.x = t.left
	for i, span := range spans {
		var glued string // punctuation that must stay on the span's last line
		if i+1 < len(spans) && !strings.HasSuffix(span.Text, " ") {
			glued, _, _ = strings.Cut(spans[i+1].Text, " ")
		}
		if span.Piece {
			t.tile(span.Text)
		} else {
			t.run(span, t.style.Width(glued))
		}
	}
	return t.y + t.style.Line()
}

func (t *typesetter) newLine() { t.x, t.y = t.left, t.y+t.style.Line()+1 }

func (t *typesetter) tile(text string) {
	const pad = 5
	width := t.style.Width(text) + 2*pad
	if t.x+width > t.right {
		t.newLine()
	}
	t.pen.Fill(widgets.Box{X: t.x, Y: t.y - 1, W: width, H: t.style.Line() + 2}, look.AccentWash, 4)
	t.pen.Text(text, t.style.In(look.Accent), t.x+pad, t.y)
	t.x += width
}

// run writes a span as one text for each line, since Fyne keeps a texture for each.
func (t *typesetter) run(span lessons.Span, glued float32) {
	style := t.style
	if span.Strong {
		style = style.Bold()
	}
	if span.Term != "" {
		style = style.In(look.Accent)
	}
	space := style.Width("n n") - style.Width("nn")
	if strings.HasPrefix(span.Text, " ") {
		t.x += space
	}
	words, from, used := widgets.Words(span.Text), 0, float32(0)
	write := func(to int) {
		t.x += t.pen.Term(strings.Join(words[from:to], " "), report.Explain(span.Term), style, t.x, t.y)
	}
	for i, word := range words {
		needed := style.Width(word)
		if i == len(words)-1 {
			needed += glued
		}
		if t.x+used+needed > t.right && t.x+used > t.left {
			if i > from {
				write(i)
			}
			t.newLine()
			from, used = i, 0
		}
		used += style.Width(word) + space
	}
	if len(words) > 0 {
		if write(len(words)); strings.HasSuffix(span.Text, " ") {
			t.x += space
		}
	}
}
