package widgets

import "tokcast/app/internal/look"

// Panel is the raised surface that goes behind a part of a screen.
type Panel struct {
	Sketch
	radius float32
}

// NewPanel makes a surface with corners of this radius.
func NewPanel(radius float32) *Panel {
	s := &Panel{radius: radius}
	s.Extend(s)
	return s
}

// Draw implements Drawing.
func (s *Panel) Draw(p *Pen, width float32) float32 {
	p.Frame(Box{0, 0, width, p.Height}, look.Surface, look.Rule, 1, s.radius)
	return 0
}
