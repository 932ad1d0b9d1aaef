package widgets

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/internal/forecast/report"
)

// TipLayer shows the window's one tooltip. It goes last in the container that is
// the window's content, and lets the pointer through.
type TipLayer struct {
	Sketch
	// Lesson, where it is set, gives the title of a term's lesson and a way to open
	// it, or nil where there is nowhere to go.
	Lesson func(report.Term) (title string, open func())

	tip  tip
	open func()
}

// tip is a text, and under it the way to its lesson.
type tip struct {
	text, lead string
	anchor     Box
}

// NewTipLayer makes an empty layer.
func NewTipLayer() *TipLayer {
	t := &TipLayer{}
	t.Extend(t)
	return t
}

// Draw implements Drawing.
func (t *TipLayer) Draw(p *Pen, width float32) float32 {
	const widest, pad = 300, look.Gap
	if t.tip.text+t.tip.lead == "" {
		return 0
	}
	style, anchor := look.Small.In(look.Surface), t.tip.anchor
	text, lead := wrap(t.tip.text, style, widest), wrap(t.tip.lead, style, widest)
	var inner, gap float32
	for _, line := range append(text, lead...) {
		inner = max(inner, style.Width(line))
	}
	if len(text) > 0 && len(lead) > 0 {
		gap = look.Tight
	}
	b := Box{Y: anchor.Y + anchor.H + look.Tight, W: inner + 2*pad, H: float32(len(text)+len(lead))*style.Line() + gap + 2*pad}
	b.X = max(min(anchor.X, width-b.W-pad), 0)
	if b.Y+b.H > p.Height {
		b.Y = anchor.Y - b.H - look.Tight
	}
	p.Fill(b, look.Ink, 6)
	height := p.Wrapped(t.tip.text, style, b.X+pad, b.Y+pad, widest)
	p.Wrapped(t.tip.lead, style.In(look.AccentSoft), b.X+pad, b.Y+pad+height+gap, widest)
	return 0
}

// Lead has a part of an Explained widget lead to the lesson of the sentence that it shows.
func (p *Pen) Lead(b Box, sentence string) {
	if _, ok := report.TermIn(sentence); ok && !p.dry {
		p.hints = append(p.hints, hint{b, sentence, true})
	}
}

func tipLayerOf(owner fyne.CanvasObject) *TipLayer {
	if c := canvasOf(owner); c != nil {
		for _, object := range children(c.Content()) {
			if layer, ok := object.(*TipLayer); ok {
				return layer
			}
		}
	}
	return nil
}

// showTip shows a hint. How is what the user must do to open its lesson.
func showTip(owner fyne.CanvasObject, h hint, how string) {
	layer := tipLayerOf(owner)
	if layer == nil || (h.text != "" && !Placed(owner)) {
		return
	}
	var next tip
	if layer.open = nil; h.text != "" {
		at := fyne.CurrentApp().Driver().AbsolutePositionForObject(owner)
		next.anchor = Box{at.X + h.box.X, at.Y + h.box.Y, h.box.W, h.box.H}
	}
	if !h.shown {
		next.text = h.text
	}
	if term, ok := report.TermIn(h.text); ok && layer.Lesson != nil {
		var title string
		if title, layer.open = layer.Lesson(term); layer.open != nil {
			next.lead = how + " for the lesson: " + title
		}
	}
	if next != layer.tip {
		layer.tip = next
		layer.Refresh()
	}
}

func hideTip(owner fyne.CanvasObject) { showTip(owner, hint{}, "") }

// followTip opens the lesson that the tooltip in view leads to, and reports whether there was one.
func followTip(owner fyne.CanvasObject) bool {
	layer := tipLayerOf(owner)
	if layer == nil || layer.open == nil {
		return false
	}
	open := layer.open
	hideTip(owner)
	open()
	return true
}
