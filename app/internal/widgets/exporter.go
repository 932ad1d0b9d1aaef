package widgets

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/export"
)

// Exporter is a button that saves or copies a document in a chosen format.
type Exporter struct {
	*Button
	// Form, Format and Copy are those of the last time that it was pressed.
	Form   *Form
	Format *Segmented
	Copy   *Button
	// ChooseFile asks where to save.
	ChooseFile func(name string, chosen func(fyne.URIWriteCloser, error))

	state    *state.State
	what     string
	document func() (*export.Document, error)
	status   *Paragraph
}

// NewExporter makes the button. What names the document inside a sentence.
func NewExporter(st *state.State, what string, document func() (*export.Document, error)) *Exporter {
	e := &Exporter{state: st, what: what, document: document, ChooseFile: chooseNewFile}
	e.Button = NewButton("Export", theme.DocumentSaveIcon(), e.open)
	e.Hint = "Save or copy " + what + " as CSV, Markdown, JSON or a picture."
	return e
}

func chooseNewFile(name string, chosen func(fyne.URIWriteCloser, error)) {
	d := dialog.NewFileSave(chosen, Window())
	d.SetFileName(name)
	ShowFiles(d)
}

func (e *Exporter) open() {
	d, err := e.document()
	if err != nil {
		e.state.Report(err)
		return
	}
	var segments []Segment
	for _, format := range export.Formats {
		segments = append(segments, Segment{Text: format.Title()})
	}
	e.status = NewNotice(look.Small, look.AccentWash)
	e.Copy = NewButton("Copy", theme.ContentCopyIcon(), func() { e.copy(d) })
	e.Format = NewSegmented(segments, func(int) {
		ShowIf(e.Copy, e.format() != export.PNG)
		e.tell("")
	})
	e.Form = NewForm("Export "+e.what, "Save…", func(done func(error)) { e.save(d, done) },
		Row(look.Gap, Item{Object: e.Format, Grows: true}, Item{Object: e.Copy}),
		NewParagraph("Each format carries the settings and today's date.", look.Caption), e.status)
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
		e.Form.done(err)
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
