package models

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/host"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/modelfile"
)

const lookUp, keep = "Look up", "Add"

// adder is the form that adds a model, from Hugging Face or from a file.
type adder struct {
	state *state.State
	added func()
	task  state.Task
	found *hub.Found

	form                       *widgets.Form
	entry                      *widgets.Entry
	browse                     *widgets.Button
	waiting, preview           *fyne.Container
	spinner                    *widget.ProgressBarInfinite
	table                      *widgets.Table
	stage, title, about, notes *widgets.Paragraph
}

func newAdder(st *state.State, added func()) *adder {
	a := &adder{
		state: st, added: added, spinner: widget.NewProgressBarInfinite(), stage: widgets.NewParagraph("", look.Small),
		title: widgets.NewParagraph("", look.Heading), about: widgets.NewParagraph("", look.Caption), notes: widgets.NewBullets(look.Small),
	}
	a.entry = widgets.NewEntry("unsloth/Qwen3-8B-GGUF", func(string) { a.reset() })
	a.browse = widgets.NewButton("Open a file…", theme.FolderOpenIcon(), func() { widgets.ChooseFile(a.addFile, st.Report) })
	a.table = widgets.NewScrollingTable([]widgets.TableColumn{
		{Title: "File", Width: 200}, {Title: "Quant", Width: 100}, {Title: "Download", Width: 80, Figures: true},
	}, a.cells)
	a.waiting = widgets.Column(6, a.stage, widgets.Tall(func(float32) float32 { return look.Gap }, a.spinner))
	a.preview = widgets.Column(look.Tight, a.title, a.about, a.table.Showing(8), a.notes)
	a.form = widgets.NewForm("Add a model", lookUp, a.confirm,
		widgets.NewParagraph("Paste a Hugging Face id or link. Or open a GGUF file or a config.json, or drop one on the window. Only its header is read, never the weights.", look.Body),
		widgets.Row(look.Gap, widgets.Item{Object: a.entry, Width: 160, Grows: true}, widgets.Item{Object: a.browse}),
		a.waiting, a.preview)
	a.entry.OnKey, a.browse.OnEscape = a.form.Key, a.form.Cancel.OnTapped
	a.form.OnCancelled = a.stop
	return a
}

func (a *adder) open(over fyne.CanvasObject) {
	a.form.Open(over, a.entry)
	a.reset()
}

func (a *adder) stop() {
	a.task.Abandon()
	a.spinner.Stop()
	a.waiting.Hide()
}

// reset forgets what was found, since it is not what is typed now.
func (a *adder) reset() {
	a.stop()
	a.found = nil
	a.preview.Hide()
	if _, isPath := a.typedPath(); isPath {
		a.form.Continue(keep)
		return
	}
	a.form.Continue(lookUp)
}

// typedPath takes a full path as people type it, or as a file manager copies it.
func (a *adder) typedPath() (string, bool) {
	path := host.TypedPath(a.entry.Text, a.state.Folders.Home)
	if link, err := url.Parse(path); err == nil && link.Scheme == "file" {
		path = link.Path
	}
	return path, filepath.IsAbs(path)
}

func (a *adder) addFile(path string) {
	a.entry.SetText(path)
	a.form.Confirm.OnTapped()
}

func (a *adder) confirm(done func(error)) {
	finish := func(err error) {
		if done(err); err == nil {
			a.added()
		}
	}
	switch path, isPath := a.typedPath(); {
	case isPath:
		a.state.AddModel(func() (*catalog.Model, error) { return modelfile.Open(path) }, nil, finish)
	case path == "":
		done(errors.New("paste an id or a link first, or open a file"))
	case a.found == nil:
		a.lookUp(done)
	default:
		model := a.found.Model
		a.state.AddModel(func() (*catalog.Model, error) { return model, nil }, a.chosenQuant(), finish)
	}
}

func (a *adder) lookUp(failed func(error)) {
	client, typed := a.state.Hub, a.entry.Text
	a.stage.Set("Reading the list of files, and one file's header…")
	a.waiting.Show()
	a.spinner.Start()
	a.form.Changed()
	var found *hub.Found
	a.task.Start(a.state, func(ctx context.Context) (err error) {
		found, err = client.Lookup(ctx, typed)
		return err
	}, func(err error) {
		if a.stop(); err != nil {
			failed(err)
			return
		}
		a.show(found)
	})
}

func (a *adder) show(found *hub.Found) {
	a.found = found
	a.title.Set(text.Printable(found.Model.Name))
	a.about.Set(report.About(found.Model))
	a.notes.Set(slices.Concat(found.Notes, found.Model.Source.Assumptions)...)
	asked := -1
	if found.Quant != nil {
		asked = slices.IndexFunc(found.Listing.Files, func(f hub.File) bool { return f.Path == found.Model.Source.File })
	}
	a.table.SetRows(len(found.Listing.Files), asked)
	widgets.ShowIf(a.table.View, len(found.Listing.Files) > 0)
	a.preview.Show()
	a.form.Continue(keep)
	a.table.ScrollTo(asked)
}

func (a *adder) cells(row int) []widgets.Cell {
	if a.found == nil {
		return nil
	}
	f := a.found.Listing.Files[row]
	name := widgets.Cell{Text: text.Printable(f.Path)}
	if f.Shards > 1 {
		name.Tag = fmt.Sprintf("%d parts", f.Shards)
	}
	return []widgets.Cell{name, {Text: text.Printable(f.Quant), Color: look.Muted}, {Text: report.Download(f.Size)}}
}

// chosenQuant is that of the selected file, or nil for the recommended one.
func (a *adder) chosenQuant() *catalog.Quant {
	if row := a.table.Selected(); row >= 0 {
		for _, quant := range a.found.Model.Quants() {
			if a.found.Model.PublishedSize(quant) == a.found.Listing.Files[row].Size {
				return quant
			}
		}
	}
	return a.found.Quant
}
