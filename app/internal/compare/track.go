package compare

import (
	"fmt"
	"strings"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/feature/compare"
)

// track draws the race's lanes at a moment.
type track struct {
	widgets.Explained
	lanes   []compare.Lane
	started bool
	elapsed estimator.Seconds
}

func newTrack() *track {
	t := &track{}
	t.Extend(t)
	return t
}

// last is when the slowest lane finishes.
func (t *track) last() (last estimator.Seconds) {
	for _, lane := range t.lanes {
		last = max(last, lane.Finish())
	}
	return last
}

func (t *track) Draw(p *widgets.Pen, width float32) (y float32) {
	const laneHeight = 46
	names := min(460, width*0.5)
	if t.started {
		p.Text(fmt.Sprintf("%.1f s", t.elapsed), look.Heading.Right(), width, 0)
	}
	y = look.Heading.Line() + 2
	for _, lane := range t.lanes {
		color, box := look.Neutral, widgets.Box{X: names, Y: y, W: width - names, H: laneHeight}
		if lane.Machine != nil {
			color = look.Machine(lane.Machine.Color)
		}
		p.Fill(widgets.Box{Y: y, W: width, H: 1}, look.Rule, 0)
		p.Fill(widgets.Box{Y: y + 8, W: 5, H: laneHeight - 15}, color, 2.5)
		p.Text(widgets.Shorten(lane.Name, look.Heading, names-24), look.Heading, 12, y+6)
		p.Text(widgets.Shorten(lane.Label, look.Caption, names-16), look.Caption, 12, y+6+look.Heading.Line())
		p.Hint(widgets.Box{Y: y, W: names, H: laneHeight}, lane.Name+". "+lane.Label+".")
		if lane.Speed > 0 {
			t.drawRun(p, lane, color, box)
		}
		y += laneHeight
	}
	return y
}

func (t *track) drawRun(p *widgets.Pen, lane compare.Lane, color look.Color, b widgets.Box) {
	const statusWidth = 130
	at, style := compare.Position{Status: "Will take " + lane.Duration()}, look.Caption
	if t.started {
		at, style = lane.At(t.elapsed), look.Small
	}
	if at.Written == 1 {
		style = style.Bold()
	}
	used := max(p.Text(at.Status, style.Right(), b.X+b.W, b.Y+8), statusWidth)
	drawEnd(p, at.Text, b.X, b.Y+8, b.W-used-look.Gap)
	bar := widgets.Box{X: b.X, Y: b.Y + 29, W: b.W, H: 8}
	p.Fill(bar, look.Track, 4)
	bar.W *= float32(at.Written)
	p.Fill(bar, color, 4)
}

// drawEnd writes as many of the last words as fit. It goes word by word, since
// Fyne keeps a texture for every distinct string.
func drawEnd(p *widgets.Pen, text string, x, y, width float32) {
	const space = 3
	words := strings.Fields(text)
	first := len(words)
	for ; first > 0; first-- {
		if width -= look.Small.Width(words[first-1]) + space; width < 0 {
			break
		}
	}
	for _, word := range words[first:] {
		x += p.Text(word, look.Small, x, y) + space
	}
}
