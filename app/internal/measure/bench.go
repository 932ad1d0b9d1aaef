package measure

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize/english"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/measure"
)

// bench imports the output of llama-bench or of Ollama, pasted or from a file.
type bench struct {
	panel           *Panel
	all             *fyne.Container
	text            *widget.Entry
	model           *widgets.Entry
	origin          *origin
	status, problem *widgets.Paragraph
}

func newBench(p *Panel) *bench {
	b := &bench{panel: p, text: widget.NewMultiLineEntry(), origin: newPastedOrigin(p), status: widgets.NewNotice(look.Small, look.AccentWash), problem: widgets.NewProblem()}
	b.text.PlaceHolder = "Paste the output here"
	b.model = widgets.NewEntry("Optional: the model that was tested, such as llama 3.1 8b", nil)
	pasted := widgets.NewButton("Import", theme.ConfirmIcon(), b.importText)
	pasted.Primary = true
	open := widgets.NewButton("Open a file…", theme.FolderOpenIcon(), func() { widgets.ChooseFile(b.importFile, p.state.Report) })
	b.all = widgets.Column(10,
		widgets.NewParagraph("Run “llama-bench -m FILE”, which comes with llama.cpp, or “ollama run MODEL --verbose”. Paste what it prints, or open or drop a file of it. Each test becomes a run.", look.Body),
		widgets.Tall(func(float32) float32 { return 200 }, b.text),
		labelled("Model", widgets.Item{Object: b.model, Width: 160, Grows: true}), b.origin.view,
		widgets.Row(look.Gap, widgets.Item{Object: pasted}, widgets.Item{Object: open}), b.status, b.problem)
	return b
}

func (b *bench) update() fyne.CanvasObject {
	b.origin.update()
	return b.all
}

func (b *bench) importText() {
	text := b.text.Text
	b.run(func(book *measure.Book, told measure.Told) (measure.Imported, error) {
		return book.Import(strings.NewReader(text), told)
	})
}

func (b *bench) importFile(path string) {
	b.run(func(book *measure.Book, told measure.Told) (imported measure.Imported, err error) {
		file, err := os.Open(path)
		if err != nil {
			return imported, err
		}
		defer file.Close()
		if imported, err = book.Import(file, told); err != nil {
			err = fmt.Errorf("the file %s was not imported: %w", filepath.Base(path), err)
		}
		return imported, err
	})
}

func (b *bench) run(read func(*measure.Book, measure.Told) (measure.Imported, error)) {
	told := b.origin.told()
	told.Model = strings.TrimSpace(b.model.Text)
	var imported measure.Imported
	b.panel.state.ChangeRuns(func(book *measure.Book) (err error) {
		imported, err = read(book, told)
		return err
	}, func(err error) {
		b.status.Set()
		b.problem.Set(widgets.Sentence(err))
		switch {
		case err != nil:
		case len(imported.Entries) == 0:
			b.status.Set(outcome(imported))
		default:
			b.text.SetText("")
			b.model.SetText("")
			b.origin.choice.Mark(0) // the user's word held for this text alone
			b.panel.stored.tell(outcome(imported))
			b.panel.Tabs.Choose(storedTab)
		}
	})
}

func outcome(imported measure.Imported) string {
	text := "Imported " + english.Plural(len(imported.Entries), "test", "") + "."
	if imported.Known > 0 {
		text += " Left out, as stored already: " + english.Plural(imported.Known, "test", "") + "."
	}
	if imported.Blends > 0 {
		text += " Left out, as a blend of reading and writing: " + english.Plural(imported.Blends, "test", "") + "."
	}
	if slices.ContainsFunc(imported.Entries, func(e measure.Entry) bool { return e.Unclaimed() }) {
		text += " A run that does not show this computer's hardware counts only once you open it and say that it ran here."
	}
	return text
}
