package widgets

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
)

// Box is a rectangle within a widget.
type Box struct{ X, Y, W, H float32 }

// Holds reports whether a point is inside.
func (b Box) Holds(at fyne.Position) bool {
	return at.X >= b.X && at.X < b.X+b.W && at.Y >= b.Y && at.Y < b.Y+b.H
}

// Pen paints a Drawing, reusing the canvas objects of the last time.
type Pen struct {
	// Height is what the widget was given. It is 0 while it is only being measured.
	Height float32

	dry     bool
	objects []fyne.CanvasObject
	hints   []hint
	texts   pool[canvas.Text]
	boxes   pool[canvas.Rectangle]
	rasters pool[canvas.Raster]
	icons   pool[canvas.Image]
}

type pool[T any] struct {
	all  []*T
	used int
}

func (p *pool[T]) next() *T {
	if p.used == len(p.all) {
		p.all = append(p.all, new(T))
	}
	p.used++
	return p.all[p.used-1]
}

func (p *Pen) restart(height float32) {
	p.Height, p.objects, p.hints = height, nil, nil
	p.texts.used, p.boxes.used, p.rasters.used, p.icons.used = 0, 0, 0, 0
}

func (p *Pen) place(object fyne.CanvasObject, b Box) {
	object.Move(fyne.NewPos(b.X, b.Y))
	object.Resize(fyne.NewSize(b.W, b.H))
	p.objects = append(p.objects, object)
}

// Fill paints a rectangle with round corners.
func (p *Pen) Fill(b Box, fill look.Color, radius float32) { p.Frame(b, fill, "", 0, radius) }

// Frame paints a rectangle with an outline. Either colour may be empty.
func (p *Pen) Frame(b Box, fill, stroke look.Color, thickness, radius float32) {
	if p.dry || b.W <= 0 || b.H <= 0 {
		return
	}
	r := p.boxes.next()
	r.FillColor, r.StrokeColor = colorOf(fill), colorOf(stroke)
	r.StrokeWidth, r.CornerRadius = thickness, min(radius, b.W/2, b.H/2)
	p.place(r, b)
}

func colorOf(name look.Color) color.Color {
	if name == "" {
		return color.Transparent
	}
	return theme.Color(name)
}

// Text writes a line with its top at y, and returns its width.
func (p *Pen) Text(text string, style look.Text, x, y float32) float32 {
	if text == "" {
		return 0
	}
	width := style.Width(text)
	if p.dry {
		return width
	}
	switch style.Align {
	case fyne.TextAlignTrailing:
		x -= width
	case fyne.TextAlignCenter:
		x -= width / 2
	}
	t := p.texts.next()
	t.Text, t.TextSize, t.TextStyle, t.Color = text, style.Size, style.Face, colorOf(style.Color)
	p.place(t, Box{whole(x), whole(y), width, style.Line()})
	return width
}

// whole keeps text on the pixel grid, where it is sharp.
func whole(v float32) float32 { return float32(math.Round(float64(v))) }

// Wrapped writes text in lines no wider than width, and returns their height.
func (p *Pen) Wrapped(text string, style look.Text, x, y, width float32) float32 {
	lines := wrap(text, style, width)
	if !p.dry {
		for i, line := range lines {
			p.Text(line, style, x, y+float32(i)*style.Line())
		}
	}
	return float32(len(lines)) * style.Line()
}

// Icon paints an icon in a colour.
func (p *Pen) Icon(icon fyne.Resource, tint look.Color, b Box) {
	if p.dry {
		return
	}
	picture := p.icons.next()
	picture.Resource = theme.NewColoredResource(icon, tint)
	p.place(picture, b)
	picture.Refresh()
}

// Raster paints a picture that is made at the screen's own resolution.
func (p *Pen) Raster(b Box, generate func(w, h int) image.Image) {
	if p.dry {
		return
	}
	r := p.rasters.next()
	r.Generator = generate
	p.place(r, b)
}

// Hint gives a part of an Explained widget its tooltip.
func (p *Pen) Hint(b Box, text string) {
	if !p.dry && text != "" {
		p.hints = append(p.hints, hint{box: b, text: text})
	}
}

// Term writes a name over a faint line, the sign that it has a tooltip, and
// returns its width.
func (p *Pen) Term(name, meaning string, style look.Text, x, y float32) float32 {
	width := p.Text(name, style, x, y)
	if style.Align == fyne.TextAlignTrailing {
		x -= width
	}
	if meaning != "" {
		p.Fill(Box{x, y + style.Line(), width, 1}, look.Rule, 0)
		p.Hint(Box{x - 2, y - 2, width + 4, style.Line() + 4}, meaning)
	}
	return width
}

// Badge draws a character on a disc, about a centre.
func (p *Pen) Badge(text string, x, y float32) {
	const radius = 8
	style := look.Small.Bold().In(look.OnAccent)
	p.Frame(Box{x - radius, y - radius, 2 * radius, 2 * radius}, look.Accent, look.Surface, 1, radius)
	p.Text(text, style, x-style.Width(text)/2, y-style.Line()/2)
}
