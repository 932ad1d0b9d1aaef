package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Control is an object that can take the keyboard.
type Control interface {
	fyne.CanvasObject
	fyne.Focusable
}

// Focus gives an object the keyboard, unless the user has left its screen or
// closed its form, as they may have by the time that slow work ends.
func Focus(object Control) {
	if c := canvasOf(object); c != nil && inWindow(c, object) {
		c.Focus(object)
	}
}

// releaseStray takes the keyboard from a control that has left the window. Fyne
// would go on sending it keys, since a tap on another control moves no focus.
func releaseStray(c fyne.Canvas) {
	if c == nil {
		return
	}
	if focused, ok := c.Focused().(fyne.CanvasObject); ok && !inWindow(c, focused) {
		c.Unfocus()
	}
}

func inWindow(c fyne.Canvas, object fyne.CanvasObject) bool {
	holds := func(root fyne.CanvasObject) bool { return pathUp(root, object) != nil }
	return holds(c.Content()) || slices.ContainsFunc(c.Overlays().List(), holds)
}
