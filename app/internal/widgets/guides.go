package widgets

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
)

// Guide is a labelled line across a plot.
type Guide struct {
	At    float64
	Label string
}

// frame is a plot's axes at a width.
type frame struct {
	area   Box
	xs, ys scale
}

func (f *frame) x(v float64) float32 { return f.area.X + f.area.W*f.xs.share(v) }
func (f *frame) y(v float64) float32 { return f.area.Y + f.area.H*(1-f.ys.share(v)) }

// newFrame leaves room for the axes' figures, and above for the labels of upright guides.
func newFrame(xs, ys scale, left float32, size fyne.Size, upright ...Guide) frame {
	const right = 16
	top, line := look.Gap, look.Caption.Line()
	if slices.ContainsFunc(upright, func(g Guide) bool { return g.Label != "" && xs.holds(g.At) }) {
		top = line + 2
	}
	return frame{Box{left, top, size.Width - left - right, size.Height - top - line - look.Tight}, xs, ys}
}

func (f *frame) drawAxes(p *Pen, formatX, formatY func(float64) string) {
	line := look.Caption.Line()
	for _, tick := range f.ys.ticks {
		p.Fill(Box{f.area.X, f.y(tick), f.area.W, 1}, look.Rule, 0)
		p.Text(formatY(tick), look.Caption.Right(), f.area.X-6, f.y(tick)-line/2)
	}
	var free float32
	for _, tick := range f.xs.ticks {
		label := formatX(tick)
		if half := look.Caption.Width(label) / 2; f.x(tick)-half >= free {
			p.Text(label, look.Caption.Centered(), f.x(tick), f.area.Y+f.area.H+look.Tight)
			free = f.x(tick) + half + look.Gap
		}
	}
}

// drawUpright puts the labels above the plot, where no line runs. It gives the guides' lines.
func (f *frame) drawUpright(p *Pen, guides ...Guide) (lines []Box) {
	guides = slices.DeleteFunc(slices.Clone(guides), func(g Guide) bool { return !f.xs.holds(g.At) })
	slices.SortStableFunc(guides, func(a, b Guide) int { return cmp.Compare(a.At, b.At) })
	var toCome float32
	for _, g := range guides {
		toCome += look.Caption.Width(g.Label) + look.Gap
	}
	free := f.area.X
	for i, g := range guides {
		lines = append(lines, Box{f.x(g.At), f.area.Y, 1, f.area.H})
		p.Fill(lines[i], look.Neutral, 0)
		width := look.Caption.Width(g.Label)
		x := f.x(g.At) - width/2
		if i+1 < len(guides) { // neighbours part, each to its own side
			x = min(x, (f.x(g.At)+f.x(guides[i+1].At)-look.Gap)/2-width)
		}
		x = max(min(x, f.area.X+f.area.W+2*look.Gap-toCome), free)
		p.Text(g.Label, look.Caption, x, 0)
		free, toCome = x+width+look.Gap, toCome-width-look.Gap
	}
	return lines
}

// drawAcross puts the label at the first place along the guide that is clear. Where there is
// none, it gives an entry for the legend.
func (f *frame) drawAcross(p *Pen, g Guide, isClear func(Box) bool) (legend []Part) {
	const dash, step = 6, 10
	if !f.ys.holds(g.At) {
		return nil
	}
	y, end := f.y(g.At), f.area.X+f.area.W
	for x := f.area.X; x < end; x += step {
		p.Fill(Box{x, y, min(dash, end-x), 1}, look.Muted, 0)
	}
	if g.Label == "" {
		return nil
	}
	label := Box{W: look.Caption.Width(g.Label), H: look.Caption.Line()}
	for label.X = f.area.X + look.Tight; label.X+label.W <= end; label.X += look.Tight {
		for _, label.Y = range []float32{y - label.H - 1, y + 2} {
			if label.Y >= f.area.Y && label.Y+label.H <= f.area.Y+f.area.H && isClear(label) {
				p.Fill(Box{label.X - 2, label.Y, label.W + 4, label.H}, look.Surface, 2) // hides the grid
				p.Text(g.Label, look.Caption, label.X, label.Y)
				return nil
			}
		}
	}
	return []Part{{Name: "Dashed: " + g.Label, Amount: 1}}
}

func (b Box) meets(other Box) bool {
	return b.X < other.X+other.W && other.X < b.X+b.W && b.Y < other.Y+other.H && other.Y < b.Y+b.H
}

// cover gives narrow boxes that hold a series' line, its dots and its band, with some air.
func (f *frame) cover(series Series) (boxes []Box) {
	const air, step = 4, 4
	ends := func(s Sample) (top, bottom float32) {
		if s.High == 0 {
			return f.y(s.Y), f.y(s.Y)
		}
		return f.y(max(s.High, s.Y)), f.y(min(s.Low, s.Y))
	}
	for i, to := range series.Samples {
		from := series.Samples[max(i-1, 0)]
		top, bottom := ends(from)
		nextTop, nextBottom := ends(to)
		x, run := f.x(from.X), f.x(to.X)-f.x(from.X)
		pieces := float32(max(int(run/step), 1))
		rise, fall := (nextTop-top)/pieces, (nextBottom-bottom)/pieces
		for range int(pieces) {
			high, low := min(top, top+rise), max(bottom, bottom+fall)
			boxes = append(boxes, Box{x - air, high - air, run/pieces + 2*air, low - high + 2*air})
			x, top, bottom = x+run/pieces, top+rise, bottom+fall
		}
	}
	return boxes
}
