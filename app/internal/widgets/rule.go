package widgets

import "tokcast/app/internal/look"

// Rule is a faint line between the groups of a form.
type Rule struct{ Sketch }

// NewRule makes one.
func NewRule() *Rule {
	r := &Rule{}
	r.Extend(r)
	return r
}

// Draw implements Drawing.
func (*Rule) Draw(p *Pen, width float32) float32 {
	p.Fill(Box{0, 0, width, 1}, look.Rule, 0)
	return 1
}
