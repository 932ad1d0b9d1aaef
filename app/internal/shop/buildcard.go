package shop

import (
	"strconv"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
)

// buildCard is one build of an answer, which a press selects.
type buildCard struct {
	widgets.Pressable
	number   int
	build    shop.Build
	selected bool
}

func newBuildCard(number int, choose func(key string)) *buildCard {
	c := &buildCard{number: number}
	c.OnTapped = func() { choose(keyOf(c.build)) }
	c.Extend(c)
	c.Hide()
	return c
}

func (c *buildCard) show(b shop.Build, selected bool) {
	c.build, c.selected = b, selected
	c.Refresh()
}

func (c *buildCard) Draw(p *widgets.Pen, width float32) float32 {
	const top, left, right = 8, 38, 12
	b, x := c.build, c.build.Estimate
	if x == nil {
		return 0
	}
	all, inner, edge := widgets.Box{W: width, H: p.Height}, width-left-right, look.Rule
	if c.Hovered || c.selected {
		edge = look.Accent
	}
	p.Frame(all, look.Surface, edge, 1, look.Radius)
	c.Ring(p, all, look.Radius)
	p.Badge(strconv.Itoa(c.number), left/2+1, top+look.Lead.Line()/2)
	price := p.Text(b.Price.String(), look.Lead.Right(), width-right, top) + look.Gap
	shape := p.Text(string(b.Shape), look.Caption.Right(), width-right-price, top+2) + look.Gap
	y := top + p.Wrapped(text.Printable(b.Name), look.Lead, left, top, inner-price-shape)
	y += p.Wrapped(text.Printable(b.Runs())+".", look.Body, left, y, inner)
	return y + p.Wrapped("The catch: "+shop.Briefs(b.Catches())+".", look.Caption, left, y, inner) + top
}
