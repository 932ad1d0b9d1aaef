package controls

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/export"
)

// Exporter is a button that saves or copies a document in a chosen format.
type Exporter struct {
	*widgets.Button
	// Form, Format and Copy are those of the last time that it was pressed.
	Form   *widgets.Form
	Format *widgets.Segmented
	Copy   *widgets.Button
	// ChooseFile asks where to save.
	ChooseFile func(name string, chosen func(fyne.URIWriteCloser, error))

	state    *state.State
	what     string
	document func() (*export.Document, error)
	status   *widgets.Paragraph
}

// NewExporter makes the button. What names the document inside a sentence.
func NewExporter(st *state.State, what string, document func() (*export.Document, error)) *Exporter {
	e := &Exporter{state: st, what: what, document: document, ChooseFile: chooseNewFile}
	e.Button = widgets.NewButton("Export", theme.DocumentSaveIcon(), e.open)
	e.Hint = "Save or copy " + what + " as CSV, Markdown, JSON or a picture."
	return e
}

func chooseNewFile(name string, chosen func(fyne.URIWriteCloser, error)) {
	d := dialog.NewFileSave(chosen, widgets.Window())
	d.SetFileName(name)
	widgets.ShowFiles(d)
}

func (e *Exporter) open() {
	d, err := e.document()
	if err != nil {
		e.state.Report(err)
		return
	}
	var segments []widgets.Segment
	for _, format := range export.Formats {
		segments = append(segments, widgets.Segment{Text: format.Title()})
	}
	e.status = widgets.NewNotice(look.Small, look.AccentWash)
	e.Copy = widgets.NewButton("Copy", theme.ContentCopyIcon(), func() { e.copy(d) })
	e.Format = widgets.NewSegmented(segments, func(int) {
		widgets.ShowIf(e.Copy, e.format() != export.PNG)
		e.tell("")
	})
	e.Form = widgets.NewForm("Export "+e.what, "Save…", func(done func(error)) { e.save(d, done) },
		widgets.Row(look.Gap, widgets.Item{Object: e.Format, Grows: true}, widgets.Item{Object: e.Copy}),
		widgets.NewParagraph("Each format carries the settings and today's date.", look.Caption), e.status)
	e.Form.Cancel.Text = "Close"
	e.Format.OnKey = e.Form.Key
	e.Form.Open(e.Button, e.Format)
}

func (e *Exporter) format() export.Format { return export.Formats[e.Format.Selected] }

func (e *Exporter) tell(text string) {
	e.status.Set(text)
	e.Form.Continue("Save…")
}

func (e *Exporter) copy(d *export.Document) {
	data, err := d.Encode(e.format())
	if err != nil {
		e.Form.Done(err)
		return
	}
	fyne.CurrentApp().Clipboard().SetContent(string(data))
	e.tell("Copied as " + e.format().Title() + ".")
}

// save encodes first, since the file dialog empties the file that it opens.
func (e *Exporter) save(d *export.Document, done func(error)) {
	data, err := d.Encode(e.format())
	if err != nil {
		done(err)
		return
	}
	e.tell("")
	e.ChooseFile(d.FileName(e.format()), func(file fyne.URIWriteCloser, err error) {
		if err == nil && file != nil {
			_, err = file.Write(data)
			if err = cmp.Or(err, file.Close()); err == nil {
				e.tell("Saved to " + text.Printable(file.URI().Path()))
			}
		}
		if err != nil {
			done(fmt.Errorf("the file was not written: %w", err))
		}
	})
}
