package widgets

import (
	"strings"

	"tokcast/app/internal/look"
)

// Stream shows the last lines of a text that grows, in a box of a fixed height.
type Stream struct {
	Sketch
	Text string
	rows int
}

// NewStream makes an empty box for so many lines.
func NewStream(rows int) *Stream {
	s := &Stream{rows: rows}
	s.Extend(s)
	return s
}

// Set replaces the text.
func (s *Stream) Set(text string) {
	s.Text = text
	s.Refresh()
}

// Draw implements Drawing.
func (s *Stream) Draw(p *Pen, width float32) float32 {
	const pad, enough = look.Gap, 2000 // bytes, for the lines in view
	height := float32(s.rows)*look.Body.Line() + 2*pad
	if p.dry {
		return height
	}
	p.Fill(Box{0, 0, width, height}, look.Background, 6)
	var lines []string
	// The cut moves in steps, so that the lines in view do not wrap anew with each word.
	for paragraph := range strings.Lines(strings.ToValidUTF8(s.Text[max(len(s.Text)/enough-1, 0)*enough:], "")) {
		lines = append(lines, wrap(strings.TrimSpace(paragraph), look.Body, width-2*pad)...)
	}
	for i, line := range lines[max(len(lines)-s.rows, 0):] {
		p.Text(line, look.Body, pad, pad+float32(i)*look.Body.Line())
	}
	return height
}
