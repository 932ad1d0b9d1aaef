package export

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"

	"tokcast/estimator"
)

// chart is a bar for each machine.
type chart struct {
	title string
	bars  []bar
}

type bar struct {
	name, text string
	color      rgba
	estimator.Range[float64]
}

// The picture's measures, in pixels.
const (
	pictureWidth, pictureMargin = 1800, 48
	innerWidth                  = pictureWidth - 2*pictureMargin
	rowHeight, gutter           = 38, 28
	// mostRows keeps the picture within what viewers open.
	mostRows = 250
)

// png lays the document out twice: once to learn its height.
func (d *Document) png() ([]byte, error) {
	s, err := newSheet()
	if err != nil {
		return nil, err
	}
	s.open(pictureWidth, d.draw(s))
	d.draw(s)
	var out bytes.Buffer
	err = png.Encode(&out, s.image)
	return out.Bytes(), err
}

func (d *Document) draw(s *sheet) (y int) {
	y = s.paragraph(d.title, s.title, ink, pictureMargin) + 8
	for _, setting := range d.heading() {
		y = s.paragraph(setting.Name+": "+setting.Value, s.body, muted, y)
	}
	for _, part := range d.sections {
		if part.heading != "" {
			y = s.paragraph(part.heading, s.heading, ink, y+gutter) + 6
		}
		for _, sentence := range part.lead {
			y = s.paragraph(sentence, s.body, ink, y)
		}
		y = part.table.draw(s, y+gutter/2) + gutter/2
		bottom := y
		for i, c := range part.charts {
			width := (innerWidth + 2*gutter) / len(part.charts)
			bottom = c.draw(s, pictureMargin+i*width, y+gutter/2, width-2*gutter)
		}
		y = bottom
		for _, note := range part.notes {
			y = s.paragraph(note, s.body, muted, y)
		}
	}
	return y + pictureMargin
}

// widths fits the columns to their cells and then, the widest first, to the picture.
func (t table) widths(s *sheet, rows [][]string) []int {
	widths, total := make([]int, len(t.columns)), 0
	for i := range widths {
		for _, row := range rows {
			widths[i] = max(widths[i], min(measure(row[i], s.body), innerWidth)+gutter)
		}
		total += widths[i]
	}
	for ; total > innerWidth; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	for i := range widths {
		widths[i] += min((innerWidth-total)/len(widths), 2*gutter)
	}
	return widths
}

func (t table) draw(s *sheet, y int) int {
	titles := make([]string, len(t.columns))
	for i, c := range t.columns {
		titles[i] = c.title
	}
	rows := append([][]string{titles}, t.rows[:min(len(t.rows), mostRows)]...)
	widths := t.widths(s, rows)
	for n, row := range rows {
		x, color := pictureMargin, ink
		if n == 0 {
			color = muted
		}
		for i, cell := range row {
			cell, left := shorten(cell, s.body, widths[i]-gutter), x
			if t.columns[i].figures {
				left += widths[i] - gutter - measure(cell, s.body)
			}
			s.text(cell, s.body, color, left, y+6)
			x += widths[i]
		}
		y += rowHeight
		s.fill(pictureMargin, y, x-gutter-pictureMargin, 1, rule)
	}
	if cut := len(t.rows) - mostRows; cut > 0 {
		y = s.paragraph(fmt.Sprintf("%d more rows are left out; the other formats have them all.", cut), s.body, muted, y+6)
	}
	return y
}

func (c chart) draw(s *sheet, x, y, width int) int {
	const nameWidth, figureWidth, thickness = 340, 90, 22
	s.text(c.title, s.heading, ink, x, y)
	y += rowHeight + 4
	var longest float64
	for _, b := range c.bars {
		longest = max(longest, b.High)
	}
	left := x + nameWidth
	length := func(v float64) int { return int(v / longest * float64(width-nameWidth-figureWidth)) }
	for _, b := range c.bars {
		s.text(shorten(b.name, s.body, nameWidth-gutter/2), s.body, ink, x, y)
		if b.Value > 0 {
			s.fill(left, y+2, max(length(b.Value), 2), thickness, b.color)
			s.fill(left+length(b.Low), y+12, length(b.High)-length(b.Low), 2, ink)
			s.fill(left+length(b.Low), y+7, 2, 12, ink)
			s.fill(left+length(b.High), y+7, 2, 12, ink)
		}
		s.text(b.text, s.body, ink, left+length(b.High)+10, y)
		y += rowHeight
	}
	return y
}
