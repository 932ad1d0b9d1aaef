package widgets

import (
	"os"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
)

// Window is the app's one window.
func Window() fyne.Window { return fyne.CurrentApp().Driver().AllWindows()[0] }

// ShowFiles opens a file dialog as a list, large enough for long names.
func ShowFiles(d *dialog.FileDialog) {
	d.SetView(dialog.ListView)
	d.SetFilter(regularFiles{})
	// Fyne 2.7.1's dialog ignores Escape, and passes a key on only while none of its controls has the keyboard.
	canvas := Window().Canvas()
	canvas.SetOnTypedKey(func(event *fyne.KeyEvent) {
		if event.Name == fyne.KeyEscape {
			d.Dismiss()
		}
	})
	d.SetOnClosed(func() { canvas.SetOnTypedKey(nil) })
	d.Show()
	d.Resize(fyne.NewSize(760, 520))
}

// regularFiles keeps pipes and devices out of a dialog. Fyne 2.7.1 reads a line of
// each listed file of unknown type to choose its icon (uri.MimeType), on the
// window's goroutine, and would wait on those for ever.
type regularFiles struct{}

func (regularFiles) Matches(file fyne.URI) bool {
	info, err := os.Stat(file.Path())
	return err == nil && info.Mode().IsRegular()
}

// ChooseFile asks for a file to read. It calls back unless the user cancels.
func ChooseFile(chosen func(path string), failed func(error)) {
	ShowFiles(dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		switch {
		case err != nil:
			failed(err)
		case file != nil:
			_ = file.Close() // nothing was read
			chosen(file.URI().Path())
		}
	}, Window()))
}
