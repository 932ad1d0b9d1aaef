package widgets

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
)

// Rank is how much a dot stands out.
type Rank int

// Leading dots are joined by steps, from left to right.
const (
	Faint Rank = iota
	Plain
	Leading
)

// Dot is a point of a Scatter.
type Dot struct {
	X, Y float64
	Rank Rank
	// Name tells it from the others, and Hint is its tooltip.
	Name, Hint string
	// Badge, where it is set, is a character that marks it.
	Badge string
}

// Scatter plots dots, on a logarithmic x axis and a linear y axis.
type Scatter struct {
	Explained
	FormatX, FormatY func(float64) string
	// Legend names each Rank.
	Legend [3]string
	// Dots run from left to right.
	Dots []Dot
	// Selected is a dot's name.
	Selected   string
	OnSelected func(name string)
	// Across is a guide at a height, and Upright one on the x axis. At 0 there is none.
	Across, Upright Guide
	Height          float32
	// Cropped starts the y axis just below the lowest dot, and not at zero.
	Cropped bool
}

var (
	dotColors = [3]look.Color{look.Neutral, look.AccentMid, look.Accent}
	dotRadii  = [3]float32{2, 2.5, 4.5}
)

// NewScatter makes an empty plot.
func NewScatter(formatX, formatY func(float64) string) *Scatter {
	c := &Scatter{FormatX: formatX, FormatY: formatY, Height: 180}
	c.Extend(c)
	return c
}

func (c *Scatter) frame(width float32) frame {
	const left, air = 36, 1.06
	xs, ys := scale{low: math.Inf(1), high: 1, log: true}, scale{high: 1e-3}
	for _, d := range c.Dots {
		if xs.high, ys.high = max(xs.high, d.X), max(ys.high, d.Y); d.X > 0 {
			xs.low = min(xs.low, d.X)
		}
	}
	xs.low, xs.high = min(xs.low, xs.high/2)/air, xs.high*air
	for decade := math.Pow(10, math.Floor(math.Log10(xs.low))); decade < xs.high; decade *= 10 {
		for _, factor := range []float64{1, 1.5, 2, 3, 5, 7} {
			if xs.holds(decade * factor) {
				xs.ticks = append(xs.ticks, decade*factor)
			}
		}
	}
	if ys = (Axis{}).fit(ys, true); c.Cropped && len(c.Dots) > 0 {
		ys = c.cropped()
	}
	return newFrame(xs, ys, left, fyne.NewSize(width, c.Height), c.Upright)
}

func (c *Scatter) cropped() (ys scale) {
	low, high := math.Inf(1), 0.0
	for _, d := range c.Dots {
		low, high = min(low, d.Y), max(high, d.Y)
	}
	step := roundStep(max(high-low, high/5, 1) / 3)
	ys.low, ys.high = max(math.Floor(low/step-0.2), 0)*step, math.Ceil(high/step+0.01)*step
	for tick := ys.low; tick <= ys.high*1.001; tick += step {
		ys.ticks = append(ys.ticks, tick)
	}
	return ys
}

// drawBadges hangs each under its dot, or over it near the foot, as far off as keeps it clear of the others.
func (c *Scatter) drawBadges(p *Pen, f *frame) {
	const apart = 18
	var taken []fyne.Position
	for _, d := range c.Dots {
		if d.Badge == "" {
			continue
		}
		x, y, step := f.x(d.X), f.y(d.Y), float32(apart)
		if y > c.Height/2 {
			step = -step
		}
		at := y + step
		for slices.ContainsFunc(taken, func(o fyne.Position) bool { return max(o.X-x, x-o.X, o.Y-at, at-o.Y) < apart-1 }) {
			at += step / 3
		}
		taken = append(taken, fyne.NewPos(x, at))
		p.Fill(Box{x - 0.5, min(y, at), 1, max(y-at, at-y)}, look.AccentMid, 0)
		defer p.Badge(d.Badge, x, at) // over every line
	}
}

// Draw implements Drawing.
func (c *Scatter) Draw(p *Pen, width float32) float32 {
	if len(c.Dots) == 0 {
		return 0
	}
	f := c.frame(width)
	f.drawAxes(p, c.FormatX, c.FormatY)
	f.drawUpright(p, c.Upright)
	var legend []Part
	if c.Across.At > 0 {
		legend = f.drawAcross(p, c.Across, func(Box) bool { return false }) // dots may lie anywhere
	}
	c.drawSteps(p, &f)
	for rank, radius := range dotRadii {
		drawn := 0.0
		for _, d := range c.Dots {
			if x, y := f.x(d.X), f.y(d.Y); d.Rank == Rank(rank) {
				p.Fill(Box{x - radius, y - radius, 2 * radius, 2 * radius}, dotColors[rank], radius)
				p.Hint(Box{x - radius - 2, y - radius - 2, 2*radius + 4, 2*radius + 4}, d.Hint)
				drawn++
			}
		}
		legend = append([]Part{{Name: c.Legend[rank], Color: dotColors[rank], Amount: drawn}}, legend...)
	}
	c.drawBadges(p, &f)
	c.drawSelected(p, &f)
	return drawLegend(p, legend, c.Height+look.Tight, width)
}

func (c *Scatter) drawSteps(p *Pen, f *frame) {
	var last *Dot
	for i := range c.Dots {
		d := &c.Dots[i]
		if d.Rank != Leading {
			continue
		}
		if last != nil {
			p.Fill(Box{f.x(last.X), f.y(last.Y) - 0.75, f.x(d.X) - f.x(last.X), 1.5}, look.AccentMid, 0)
			p.Fill(Box{f.x(d.X) - 0.75, f.y(d.Y), 1.5, f.y(last.Y) - f.y(d.Y)}, look.AccentMid, 0)
		}
		last = d
	}
}

func (c *Scatter) drawSelected(p *Pen, f *frame) {
	const ring = 8
	for _, d := range c.Dots {
		if d.Name == c.Selected {
			p.Frame(Box{f.x(d.X) - ring, f.y(d.Y) - ring, 2 * ring, 2 * ring}, "", look.Ink, 1.5, ring)
		}
	}
}

// Tapped selects the dot that is nearest, within a finger's width.
func (c *Scatter) Tapped(event *fyne.PointEvent) {
	f, nearest, name := c.frame(c.Size().Width), 16.0, ""
	for _, d := range c.Dots {
		if distance := math.Hypot(float64(f.x(d.X)-event.Position.X), float64(f.y(d.Y)-event.Position.Y)); distance < nearest {
			nearest, name = distance, d.Name
		}
	}
	if name != "" && c.OnSelected != nil {
		c.OnSelected(name)
	}
}
