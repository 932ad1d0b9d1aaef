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
	c := canvasOf(object)
	holds := func(root fyne.CanvasObject) bool { return pathUp(root, object) != nil }
	if c != nil && (holds(c.Content()) || slices.ContainsFunc(c.Overlays().List(), holds)) {
		c.Focus(object)
	}
}
