package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tokcast/app/internal/look"
)

// Page scrolls content that is as tall as its width makes it.
type Page struct {
	// View is what goes on the screen.
	View   *fyne.Container
	scroll *container.Scroll
}

// NewPage puts content on a page.
func NewPage(content fyne.CanvasObject) *Page {
	scroll := container.NewVScroll(content)
	scroll.OnScrolled = func(fyne.Position) { hideTip(scroll) }
	return &Page{scroll: scroll, View: Arranged(func(size fyne.Size) {
		height := max(HeightAt(content, size.Width), size.Height)
		changed := height != content.Size().Height
		content.Resize(fyne.NewSize(size.Width, height))
		scroll.Resize(size)
		if changed {
			scroll.Refresh()
		}
	}, scroll)}
}

// ScrollToTop shows the start of the page.
func (p *Page) ScrollToTop() { p.scroll.ScrollToTop() }

// ScrollByKey scrolls for Up, Down and the paging keys, and reports whether the
// key was one of them.
func (p *Page) ScrollByKey(event *fyne.KeyEvent) bool {
	const line = 40
	page := p.scroll.Size().Height - line
	by, scrolls := map[fyne.KeyName]float32{fyne.KeyUp: -line, fyne.KeyDown: line, fyne.KeyPageUp: -page, fyne.KeyPageDown: page}[event.Name]
	if scrolls {
		p.scroll.ScrollToOffset(fyne.NewPos(0, max(p.scroll.Offset.Y+by, 0)))
	}
	return scrolls
}

// Reveal scrolls until all of an object is in view.
func Reveal(object fyne.CanvasObject) { reveal(object, Box{H: object.Size().Height + look.Gap}) }

// reveal scrolls the pages that hold an object until a part of it is in view.
func reveal(object fyne.CanvasObject, part Box) {
	c := canvasOf(object)
	if c == nil {
		return
	}
	top := part.Y
	for _, holder := range pathUp(c.Content(), object) {
		if scroll, ok := holder.(*container.Scroll); ok {
			// top counts from the visible edge, since the content's position is the offset.
			by := min(max(top+part.H+look.Gap-scroll.Size().Height, 0), top-look.Gap)
			scroll.ScrollToOffset(fyne.NewPos(0, max(scroll.Offset.Y+by, 0)))
			return
		}
		top += holder.Position().Y
	}
}

// pathUp lists an object and what holds it, up to the root.
func pathUp(root, object fyne.CanvasObject) []fyne.CanvasObject {
	if root == object {
		return []fyne.CanvasObject{root}
	}
	for _, child := range children(root) {
		if path := pathUp(child, object); path != nil {
			return append(path, root)
		}
	}
	return nil
}
