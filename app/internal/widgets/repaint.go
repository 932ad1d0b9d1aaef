package widgets

import (
	"time"

	"fyne.io/fyne/v2"
)

// Fyne 2.7.1 forgets the canvas of whatever has not changed for a minute, and
// learns it again only by painting. Until then it drops every Refresh, so the
// window stands still, CanvasForObject gives nil, and every position is the corner.
// The app has one window.

// canvasOf is the canvas that an object is on, or will be; nil with no window.
func canvasOf(object fyne.CanvasObject) fyne.Canvas {
	driver := fyne.CurrentApp().Driver()
	if c := driver.CanvasForObject(object); c != nil {
		return c
	}
	for _, window := range driver.AllWindows() {
		return window.Canvas()
	}
	return nil
}

// repaint is canvas.Refresh for an object that Fyne may have forgotten.
func repaint(object fyne.CanvasObject) {
	if c := canvasOf(object); c != nil {
		c.Refresh(object)
	}
}

// Placed reports whether Fyne knows where an object is. If not, the next frame tells it.
func Placed(object fyne.CanvasObject) bool {
	if fyne.CurrentApp().Driver().CanvasForObject(object) != nil {
		return true
	}
	repaint(object)
	return false
}

// oncePlaced acts at once where it can, and else waits a few frames for the object's position.
func oncePlaced(object fyne.CanvasObject, act func()) {
	const frame, mostFrames = 20 * time.Millisecond, 15
	var try func(frames int)
	try = func(frames int) {
		if Placed(object) || frames == mostFrames {
			act()
			return
		}
		time.AfterFunc(frame, func() { fyne.Do(func() { try(frames + 1) }) })
	}
	try(0)
}
