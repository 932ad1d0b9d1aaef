package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Entry is a line of input that tells of its focus and keys.
type Entry struct {
	widget.Entry
	OnFocused, OnLeft func()
	// OnKey sees each key first, and reports whether it took it.
	OnKey func(*fyne.KeyEvent) bool
}

// NewEntry makes an empty entry.
func NewEntry(placeholder string, onChanged func(string)) *Entry {
	e := &Entry{}
	e.PlaceHolder, e.OnChanged = placeholder, onChanged
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// Mark shows a text without calling OnChanged.
func (e *Entry) Mark(text string) {
	if e.Text != text {
		onChanged := e.OnChanged
		e.OnChanged = nil
		e.SetText(text)
		e.OnChanged = onChanged
	}
}

// FocusGained implements fyne.Focusable.
func (e *Entry) FocusGained() {
	e.Entry.FocusGained()
	repaint(e)
	reveal(e, Box{H: e.Size().Height})
	if e.OnFocused != nil {
		e.OnFocused()
	}
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	if e.Entry.FocusLost(); e.OnLeft != nil {
		e.OnLeft()
	}
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(event *fyne.KeyEvent) {
	if e.OnKey == nil || !e.OnKey(event) {
		e.Entry.TypedKey(event)
	}
}

// TypedShortcut implements fyne.Shortcutable. Fyne keeps the window's shortcuts
// from it while an entry has the keyboard, so they are handed on.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	e.Entry.TypedShortcut(shortcut)
	if window, ok := canvasOf(e).(fyne.Shortcutable); ok {
		if _, custom := shortcut.(*desktop.CustomShortcut); custom {
			window.TypedShortcut(shortcut)
		}
	}
}
