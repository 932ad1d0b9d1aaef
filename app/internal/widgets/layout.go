package widgets

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// unplacedWidth stands in for the width of what has not been laid out yet.
const unplacedWidth = 600

// arrange decides where visible objects go at a width, and returns their height.
type arrange func(objects []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) float32

// flow is a layout whose height follows from its width.
type flow struct {
	arrange arrange
	width   float32
	// least, where it is set, gives the width that a Row must leave it.
	least func() float32
}

func newFlow(objects []fyne.CanvasObject, a arrange) *fyne.Container {
	return &fyne.Container{Layout: &flow{arrange: a}, Objects: objects}
}

func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if f.width = size.Width; f.width > 0 {
		f.arrange(visible(objects), f.width, Put)
	}
}

func (f *flow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.NewSize(0, f.heightAt(objects, cmp.Or(f.width, unplacedWidth)))
	if f.least != nil {
		size.Width = f.least()
	}
	return size
}

func (f *flow) heightAt(objects []fyne.CanvasObject, width float32) float32 {
	return f.arrange(visible(objects), width, func(fyne.CanvasObject, Box) {})
}

func visible(objects []fyne.CanvasObject) (shown []fyne.CanvasObject) {
	for _, object := range objects {
		if object.Visible() {
			shown = append(shown, object)
		}
	}
	return shown
}

// Put moves and resizes an object.
func Put(object fyne.CanvasObject, b Box) {
	object.Move(fyne.NewPos(whole(b.X), whole(b.Y)))
	object.Resize(fyne.NewSize(b.W, b.H))
}

// HeightAt is the height that an object needs at a width: none if it is hidden.
func HeightAt(object fyne.CanvasObject, width float32) float32 {
	if !object.Visible() {
		return 0
	}
	switch o := object.(type) {
	case interface{ HeightAt(float32) float32 }:
		return o.HeightAt(width)
	case *fyne.Container:
		if f, ok := o.Layout.(*flow); ok {
			return f.heightAt(o.Objects, width)
		}
	}
	return object.MinSize().Height
}

// ShowIf shows or hides an object.
func ShowIf(object fyne.CanvasObject, shown bool) {
	switch {
	case shown == object.Visible():
	case shown:
		object.Show()
	default:
		object.Hide()
	}
}

// Relayout places everything under an object afresh, after contents have changed.
func Relayout(object fyne.CanvasObject) {
	if c, ok := object.(*fyne.Container); ok && c.Layout != nil {
		c.Layout.Layout(c.Objects, c.Size())
	}
	for _, child := range visible(children(object)) {
		Relayout(child)
	}
}

func children(object fyne.CanvasObject) []fyne.CanvasObject {
	switch o := object.(type) {
	case *fyne.Container:
		return o.Objects
	case *container.Scroll:
		return []fyne.CanvasObject{o.Content}
	case *widget.PopUp:
		return []fyne.CanvasObject{o.Content}
	}
	return nil
}

// Column stacks objects at its full width. One of no height leaves no gap.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return newFlow(objects, func(objects []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) (y float32) {
		for _, object := range objects {
			height := HeightAt(object, width)
			put(object, Box{0, y, width, height})
			if height > 0 {
				y += height + gap
			}
		}
		return max(y-gap, 0)
	})
}

// Inset keeps a margin around an object.
func Inset(x, y float32, object fyne.CanvasObject) *fyne.Container {
	return newFlow([]fyne.CanvasObject{object}, func(_ []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) float32 {
		height := HeightAt(object, width-2*x)
		put(object, Box{x, y, width - 2*x, height})
		return height + 2*y
	})
}

// Centered keeps a margin around an object, and sets it in the middle of whatever is wider than widest.
// Where it has room to the sides, it has a little more above.
func Centered(widest, margin float32, object fyne.CanvasObject) *fyne.Container {
	return newFlow([]fyne.CanvasObject{object}, func(_ []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) float32 {
		b := Box{W: min(width-2*margin, widest)}
		b.X, b.H = (width-b.W)/2, HeightAt(object, b.W)
		b.Y = min(b.X, 3*margin)
		put(object, b)
		return b.Y + b.H + margin
	})
}

// Grid sets objects in equal columns, each at least so wide, in as few rows as it can.
func Grid(least, gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return grid(least, gap, objects, func(fitting, count int) int {
		rows := max((count+fitting-1)/fitting, 1)
		return max((count+rows-1)/rows, 1) // eight in two rows are four and four, not seven and one
	})
}

// Columns is a Grid with as many columns as fit, up to most, so that several line up.
func Columns(most int, least, gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return grid(least, gap, objects, func(fitting, _ int) int { return min(fitting, most) })
}

func grid(least, gap float32, objects []fyne.CanvasObject, columnsFor func(fitting, count int) int) *fyne.Container {
	return newFlow(objects, func(objects []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) (y float32) {
		columns := columnsFor(max(int((width+gap)/(least+gap)), 1), len(objects))
		cell := (width+gap)/float32(columns) - gap
		for ; len(objects) > 0; objects = objects[min(columns, len(objects)):] {
			row := objects[:min(columns, len(objects))]
			var height float32
			for _, object := range row {
				height = max(height, HeightAt(object, cell))
			}
			for i, object := range row {
				put(object, Box{float32(i) * (cell + gap), y, cell, height})
			}
			y += height + gap
		}
		return max(y-gap, 0)
	})
}

// Tall gives an object that would fill any space a height of its own.
func Tall(height func(width float32) float32, object fyne.CanvasObject) *fyne.Container {
	return newFlow([]fyne.CanvasObject{object}, func(_ []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) float32 {
		put(object, Box{0, 0, width, height(width)})
		return height(width)
	})
}

// Arranged lays objects out by a function of the size, and asks for no room itself.
func Arranged(place func(fyne.Size), objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: arranged(place), Objects: objects}
}

type arranged func(fyne.Size)

func (a arranged) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (a arranged) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size.Width > 0 && size.Height > 0 {
		a(size)
	}
}

// Beside sets a side column of a fixed width to the right of the main one, or
// under it where the main one would be the narrower.
func Beside(sideWidth float32, main, side fyne.CanvasObject) *fyne.Container {
	const gap = 8
	return newFlow([]fyne.CanvasObject{main, side}, func(_ []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) float32 {
		left, right := Box{W: width - sideWidth - gap}, Box{X: width - sideWidth, W: sideWidth}
		if left.W < sideWidth+10*gap {
			left, right = Box{W: width}, Box{Y: HeightAt(main, width) + gap, W: width}
		}
		left.H, right.H = HeightAt(main, left.W), HeightAt(side, right.W)
		put(main, left)
		put(side, right)
		return max(left.H, right.Y+right.H)
	})
}
