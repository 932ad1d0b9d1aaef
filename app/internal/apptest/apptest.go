// Package apptest helps tests drive the screens with Fyne's test driver.
package apptest

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
)

// Start makes an app with our theme, for the length of a test.
func Start(t testing.TB) fyne.App {
	a := test.NewTempApp(t)
	a.Settings().SetTheme(look.Theme{})
	return a
}

// Show puts content in a window of this size, under a tooltip layer.
func Show(t testing.TB, content fyne.CanvasObject, width, height float32) fyne.Window {
	window := test.NewTempWindow(t, container.NewStack(content, widgets.NewTipLayer()))
	window.SetPadded(false)
	window.Resize(fyne.NewSize(width, height))
	return window
}

// Walk visits everything visible under an object, with its position from there.
func Walk(object fyne.CanvasObject, visit func(fyne.CanvasObject, fyne.Position)) {
	walk(object, fyne.Position{}, visit)
}

func walk(object fyne.CanvasObject, at fyne.Position, visit func(fyne.CanvasObject, fyne.Position)) {
	if !object.Visible() {
		return
	}
	visit(object, at)
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		walk(child, at.Add(child.Position()), visit)
	}
}

// Text is all that is written under an object, joined by spaces.
func Text(object fyne.CanvasObject) string {
	var texts []string
	Walk(object, func(o fyne.CanvasObject, _ fyne.Position) {
		if text, ok := o.(*canvas.Text); ok {
			texts = append(texts, text.Text)
		}
	})
	return strings.Join(texts, " ")
}

// Expect fails unless each text is written under the object.
func Expect(t testing.TB, object fyne.CanvasObject, texts ...string) {
	t.Helper()
	shown := Text(object)
	for _, text := range texts {
		if !strings.Contains(shown, text) {
			t.Errorf("%q is not shown in: %s", text, shown)
		}
	}
}

// Find is the middle of the first place under an object where exactly this is written.
func Find(t testing.TB, object fyne.CanvasObject, text string) fyne.Position {
	t.Helper()
	var found []fyne.Position
	Walk(object, func(o fyne.CanvasObject, at fyne.Position) {
		if written, ok := o.(*canvas.Text); ok && written.Text == text {
			found = append(found, at.AddXY(o.Size().Width/2, o.Size().Height/2))
		}
	})
	if len(found) == 0 {
		t.Fatalf("%q is not shown in: %s", text, Text(object))
	}
	return found[0]
}

// Tappable is a widget that takes taps.
type Tappable interface {
	fyne.CanvasObject
	fyne.Tappable
}

// Tap taps a widget where it shows a text.
func Tap(t testing.TB, target Tappable, text string) {
	t.Helper()
	test.TapAt(target, Find(t, target, text))
}

// Front is the form that is open in a window, or else the window's content.
func Front(window fyne.Window) fyne.CanvasObject {
	if top := window.Canvas().Overlays().Top(); top != nil {
		return top
	}
	return window.Content()
}

// Click taps a window where what is in front shows a text.
func Click(t testing.TB, window fyne.Window, text string) {
	t.Helper()
	test.TapCanvas(window.Canvas(), Find(t, Front(window), text))
}

// Press sends keys to a widget.
func Press(target fyne.Focusable, keys ...fyne.KeyName) {
	for _, key := range keys {
		target.TypedKey(&fyne.KeyEvent{Name: key})
	}
}
