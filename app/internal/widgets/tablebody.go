package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tokcast/app/internal/look"
)

// TableBody is a table's rows. The selection follows the arrows, Home, End and
// the paging keys.
type TableBody struct {
	Sketch
	table   *Table
	hovered int
	focused bool
}

var (
	_ desktop.Hoverable = (*TableBody)(nil)
	_ fyne.Focusable    = (*TableBody)(nil)
	_ fyne.Tappable     = (*TableBody)(nil)
)

// Draw implements Drawing.
func (b *TableBody) Draw(p *Pen, width float32) float32 {
	t := b.table
	height := float32(t.count) * rowHeight
	if p.dry {
		return height
	}
	spans := t.spans(width)
	first, last := t.inView()
	for row := first; row < last; row++ {
		all := Box{2, float32(row) * rowHeight, width - 4, rowHeight}
		switch {
		case row == t.selected && b.focused:
			p.Frame(all, look.AccentWash, look.Accent, 1, 5)
		case row == t.selected:
			p.Fill(all, look.AccentWash, 5)
		case row == b.hovered || (b.focused && t.selected < 0 && row == first):
			p.Fill(all, look.Hover, 5)
		}
		for i, cell := range t.cells(row) {
			if span := spans[i]; span.W > 0 {
				cell.draw(p, Box{span.X + cellPad, all.Y, span.W - 2*cellPad, rowHeight}, t.columns[i].Figures)
			}
		}
	}
	return height
}

var tagStyle = look.Text{Size: 11, Color: look.Accent}

func (c Cell) draw(p *Pen, b Box, figure bool) {
	style := look.Small.In(c.Color)
	top := b.Y + (b.H-style.Line())/2
	if c.Dot != "" {
		const size = 9
		p.Fill(Box{b.X, b.Y + (b.H-size)/2, size, size}, c.Dot, size)
		b.X, b.W = b.X+size+6, b.W-size-6
	}
	if !figure {
		const tagPad = 5
		tag := Box{Y: top, H: style.Line()}
		room := b.W + cellPad
		if c.Tag != "" {
			tag.W = tagStyle.Width(c.Tag) + 2*tagPad
			room -= tag.W + 6
		}
		if c.Caveat != "" {
			room -= min(look.Caption.Width(c.Caveat)+6, room/2)
		}
		used := p.Text(Shorten(c.Text, style, room), style, b.X, top) + 6
		if c.Tag != "" {
			tag.X = b.X + used
			p.Frame(tag, look.Surface, look.AccentMid, 1, tag.H/2)
			p.Text(c.Tag, tagStyle, tag.X+tagPad, top+1)
			used += tag.W + 6
		}
		if c.Caveat != "" {
			used += p.Text(Shorten(c.Caveat, look.Caption, b.W+cellPad-used+1), look.Caption, b.X+used, top) + 6
		}
		if c.Note != "" && used+look.Caption.Width(c.Note) <= b.W {
			p.Text(c.Note, look.Caption, b.X+used, top)
		}
		return
	}
	p.Text(c.Text, style.Right(), b.X+b.W, top)
	if c.Share > 0 {
		const length, thickness = 28, 5
		bar := Box{b.X + look.Tight, b.Y + (b.H-thickness)/2, length, thickness}
		p.Fill(bar, look.Track, 2.5)
		bar.W *= float32(min(c.Share, 1))
		p.Fill(bar, look.AccentMid, 2.5)
	}
}

// Tapped implements fyne.Tappable.
func (b *TableBody) Tapped(event *fyne.PointEvent) {
	if row := int(event.Position.Y / rowHeight); row < b.table.count {
		Focus(b)
		b.table.Select(row)
		b.table.Activate()
	}
}

// TypedKey implements fyne.Focusable.
func (b *TableBody) TypedKey(event *fyne.KeyEvent) {
	t := b.table
	first, last := t.inView()
	page := max(last-first-2, 1)
	targets := map[fyne.KeyName]int{
		fyne.KeyUp: t.selected - 1, fyne.KeyDown: t.selected + 1, fyne.KeyHome: 0, fyne.KeyEnd: t.count - 1,
		fyne.KeyPageUp: t.selected - page, fyne.KeyPageDown: t.selected + page,
	}
	if row, moves := targets[event.Name]; moves {
		t.Select(row)
	} else if activates(event) {
		t.Activate()
	}
}

// TypedRune implements fyne.Focusable.
func (b *TableBody) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (b *TableBody) FocusGained() {
	b.focused = true
	b.Refresh()
}

// FocusLost implements fyne.Focusable.
func (b *TableBody) FocusLost() {
	b.focused = false
	b.Refresh()
}

func (b *TableBody) hover(row int) {
	if row != b.hovered {
		b.hovered = row
		b.Refresh()
	}
}

// MouseIn implements desktop.Hoverable.
func (b *TableBody) MouseIn(event *desktop.MouseEvent) { b.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (b *TableBody) MouseMoved(event *desktop.MouseEvent) { b.hover(int(event.Position.Y / rowHeight)) }

// MouseOut implements desktop.Hoverable.
func (b *TableBody) MouseOut() { b.hover(-1) }
