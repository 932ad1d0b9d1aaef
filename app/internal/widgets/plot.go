package widgets

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
)

// Sample is a point of a line, with the bounds of its band.
type Sample struct {
	X, Y, Low, High float64
	// Hint is its tooltip.
	Hint string
}

// Series is a line. Its samples run from left to right.
type Series struct {
	// Name goes in the legend, unless it is empty.
	Name    string
	Color   look.Color
	Samples []Sample
}

// Plot draws lines within their bands.
type Plot struct {
	Explained
	X, Y   Axis
	Series []Series
	// Across are guides at a height, and Upright those at a place on the x axis.
	Across, Upright []Guide
	Height          float32
}

// NewPlot makes an empty plot.
func NewPlot(x, y Axis) *Plot {
	c := &Plot{X: x, Y: y, Height: 150}
	c.Extend(c)
	return c
}

// Set replaces the lines.
func (c *Plot) Set(series ...Series) {
	c.Series = series
	c.Refresh()
}

func (c *Plot) scales() (x, y scale, ok bool) {
	x.low, y.low = math.Inf(1), math.Inf(1)
	for _, series := range c.Series {
		for _, s := range series.Samples {
			x.low, x.high = min(x.low, s.X), max(x.high, s.X)
			y.low, y.high = min(y.low, s.Y), max(y.high, s.Y, s.High)
			if s.Low > 0 {
				y.low = min(y.low, s.Low)
			}
		}
	}
	if x.high <= 0 || y.high <= 0 {
		return x, y, false
	}
	return c.X.fit(x, false), c.Y.fit(y, true), true
}

// Draw implements Drawing.
func (c *Plot) Draw(p *Pen, width float32) float32 {
	xs, ys, ok := c.scales()
	if !ok {
		return 0
	}
	const left = 46
	f := newFrame(xs, ys, left, fyne.NewSize(width, c.Height), c.Upright...)
	f.drawAxes(p, c.X.Format, c.Y.Format)
	p.Raster(f.area, curves(c.Series, xs, ys, f.area.W))
	taken := f.drawUpright(p, c.Upright...)
	var legend []Part
	for _, series := range c.Series {
		if series.Name != "" {
			legend = append(legend, Part{Name: series.Name, Color: series.Color, Amount: 1})
		}
		if len(c.Across) > 0 {
			taken = append(taken, f.cover(series)...)
		}
	}
	for _, guide := range c.Across {
		legend = append(legend, f.drawAcross(p, guide, func(label Box) bool {
			return !slices.ContainsFunc(taken, Box{label.X - 3, label.Y, label.W + 6, label.H}.meets)
		})...)
	}
	for _, series := range c.Series {
		for _, s := range series.Samples {
			p.Fill(Box{f.x(s.X) - 3, f.y(s.Y) - 3, 6, 6}, series.Color, 3)
			p.Hint(Box{f.x(s.X) - 14, f.y(s.Y) - 14, 28, 28}, s.Hint)
		}
	}
	if len(legend) == 0 {
		return c.Height
	}
	return drawLegend(p, legend, c.Height+look.Tight, width)
}
