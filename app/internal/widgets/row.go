package widgets

import "fyne.io/fyne/v2"

// Item is an object in a Row.
type Item struct {
	Object fyne.CanvasObject
	// Width is the least that it takes, where its own minimum is not enough.
	Width float32
	// Grows gives it a share of the width that is left over.
	Grows bool
}

func (i Item) least() float32 { return max(i.Width, i.Object.MinSize().Width) }

// Row sets items side by side, centred on one another, and starts a new line
// where they do not fit.
func Row(gap float32, items ...Item) *fyne.Container {
	objects := make([]fyne.CanvasObject, len(items))
	for i, item := range items {
		objects[i] = item.Object
	}
	return newFlow(objects, func(_ []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) (y float32) {
		var line []Item
		var used float32
		for _, item := range items {
			if !item.Object.Visible() {
				continue
			}
			if len(line) > 0 && used+item.least() > width {
				y += putLine(line, gap, y, width-used+gap, put) + gap
				line, used = nil, 0
			}
			line, used = append(line, item), used+item.least()+gap
		}
		return y + putLine(line, gap, y, width-used+gap, put)
	})
}

func putLine(line []Item, gap, y, spare float32, put func(fyne.CanvasObject, Box)) (height float32) {
	var growing, x float32
	for _, item := range line {
		if item.Grows {
			growing++
		}
	}
	boxes := make([]Box, len(line))
	for i, item := range line {
		width := item.least()
		if item.Grows {
			width += spare / growing
		}
		boxes[i] = Box{X: x, W: width, H: HeightAt(item.Object, width)}
		x, height = x+width+gap, max(height, boxes[i].H)
	}
	for i, b := range boxes {
		b.Y = y + (height-b.H)/2
		put(line[i].Object, b)
	}
	return height
}

// SetLeastWidth gives a Row or a Column the width that an enclosing Row must leave it.
func SetLeastWidth(c *fyne.Container, least func() float32) { c.Layout.(*flow).least = least }
