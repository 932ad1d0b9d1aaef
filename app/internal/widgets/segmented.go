package widgets

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
)

// Segment is one choice of a Segmented control.
type Segment struct{ Text, Hint string }

// Segmented shows a few choices side by side, one of them chosen. The arrow keys
// move the choice.
type Segmented struct {
	Pressable
	Segments []Segment
	Selected int
	// Tabs draws it as a row of tabs over a rule.
	Tabs      bool
	OnChanged func(int)
	// OnKey sees each key first, and reports whether it took it.
	OnKey func(*fyne.KeyEvent) bool
}

// NewSegmented starts with the first segment chosen.
func NewSegmented(segments []Segment, onChanged func(int)) *Segmented {
	s := &Segmented{Segments: segments, OnChanged: onChanged}
	s.Extend(s)
	return s
}

// Mark shows a segment as chosen, without calling OnChanged.
func (s *Segmented) Mark(index int) {
	s.Selected = index
	s.Refresh()
}

// Choose acts as a tap on a segment.
func (s *Segmented) Choose(index int) {
	if index >= 0 && index < len(s.Segments) && index != s.Selected {
		s.Mark(index)
		s.OnChanged(index)
		releaseStray(canvasOf(s))
	}
}

func (s *Segmented) boxes() (boxes []Box) {
	const pad = 11
	var x float32
	for _, segment := range s.Segments {
		width := look.Body.Width(segment.Text) + 2*pad
		boxes, x = append(boxes, Box{x, 0, width, controlHeight}), x+width
	}
	return boxes
}

// MinSize holds every segment.
func (s *Segmented) MinSize() fyne.Size {
	size := fyne.NewSize(0, controlHeight)
	for _, b := range s.boxes() {
		size.Width += b.W
	}
	return size
}

// Draw implements Drawing.
func (s *Segmented) Draw(p *Pen, width float32) float32 {
	const radius = 6
	if s.Tabs {
		p.Fill(Box{0, controlHeight - 1, width, 1}, look.Rule, 0)
	} else {
		p.Fill(Box{0, 0, s.MinSize().Width, controlHeight}, look.Track, radius)
	}
	for i, b := range s.boxes() {
		ink := look.Ink
		switch {
		case i == s.Selected && s.Tabs:
			ink = look.Accent
			p.Fill(Box{b.X, b.H - 3, b.W, 3}, look.Accent, 1.5)
		case i == s.Selected:
			ink = look.OnAccent
			p.Fill(b, look.Accent, radius)
		case s.Tabs:
			ink = look.Muted
		}
		p.Text(s.Segments[i].Text, look.Body.In(ink).Centered(), b.X+b.W/2, (b.H-look.Body.Line())/2)
		p.Hint(b, s.Segments[i].Hint)
		if i == s.Selected {
			s.Ring(p, b, radius)
		}
	}
	return controlHeight
}

// Tapped implements fyne.Tappable.
func (s *Segmented) Tapped(event *fyne.PointEvent) {
	hideTip(s)
	s.Choose(slices.IndexFunc(s.boxes(), func(b Box) bool { return b.Holds(event.Position) }))
}

// FocusGained implements fyne.Focusable.
func (s *Segmented) FocusGained() {
	s.current = s.Selected
	s.Pressable.FocusGained()
}

// TypedKey implements fyne.Focusable.
func (s *Segmented) TypedKey(event *fyne.KeyEvent) {
	if s.OnKey != nil && s.OnKey(event) {
		return
	}
	if arrow(event) == 0 {
		s.Explained.TypedKey(event)
		return
	}
	s.Choose(s.Selected + arrow(event))
	s.current = s.Selected
	s.step(0)
}
