// Package widgets holds the buttons, charts and layouts that the screens share.
// They know nothing of the window's state: what does is in package controls.
//
// Most widgets embed Sketch and have one Draw method, which both paints them and
// tells how tall they are at a width. The layouts ask for that height, so text
// wraps and nothing is cut off. All text is drawn as it is, never as Markdown.
package widgets

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Drawing is a widget that paints itself with a pen.
type Drawing interface {
	fyne.Widget
	// Draw paints at a width, and returns the height that it needs there.
	Draw(p *Pen, width float32) float32
}

// Sketch is the base of a Drawing. After changing a widget's fields, call Refresh.
type Sketch struct {
	widget.BaseWidget
	self  Drawing
	hints []hint
	// measured is the last width asked about, with its height.
	measured fyne.Size
}

// Extend ties the base to the widget that embeds it.
func (s *Sketch) Extend(self Drawing) {
	s.self = self
	s.ExtendBaseWidget(self)
}

// HeightAt is the height that the widget needs at a width.
func (s *Sketch) HeightAt(width float32) float32 {
	if s.measured.Width != width {
		s.measured = fyne.NewSize(width, s.self.Draw(&Pen{dry: true}, width))
	}
	return s.measured.Height
}

// MinSize is the height at the present width. Any width will do.
func (s *Sketch) MinSize() fyne.Size {
	return fyne.NewSize(0, s.HeightAt(cmp.Or(s.Size().Width, unplacedWidth)))
}

// Refresh draws the widget again.
func (s *Sketch) Refresh() {
	s.measured = fyne.Size{}
	s.BaseWidget.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (s *Sketch) CreateRenderer() fyne.WidgetRenderer {
	r := &sketchRenderer{sketch: s}
	r.Layout(s.Size())
	return r
}

type sketchRenderer struct {
	sketch *Sketch
	pen    Pen
}

func (r *sketchRenderer) Layout(size fyne.Size) {
	r.pen.restart(size.Height)
	if size.Width > 0 {
		r.sketch.self.Draw(&r.pen, size.Width)
	}
	r.sketch.hints = r.pen.hints
}

func (r *sketchRenderer) Refresh() {
	r.Layout(r.sketch.Size())
	repaint(r.sketch.self)
}

func (r *sketchRenderer) MinSize() fyne.Size           { return r.sketch.self.MinSize() }
func (r *sketchRenderer) Objects() []fyne.CanvasObject { return r.pen.objects }
func (r *sketchRenderer) Destroy()                     {}
