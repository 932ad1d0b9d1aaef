package machine

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

// actions are the buttons that make, name, remove and exchange machines.
type actions struct {
	state *state.State
	// always holds the buttons for any machine, and ofSaved those for a saved one.
	always, ofSaved []*widgets.Button
	// exported confirms an export, until the next change.
	exported *widgets.Paragraph
	resized  func()
}

func newActions(st *state.State, resized func()) *actions {
	a := &actions{state: st, resized: resized, exported: widgets.NewNotice(look.Small, look.AccentWash)}
	button := func(text string, icon fyne.Resource, hint string, action func()) *widgets.Button {
		b := widgets.NewButton(text, icon, action)
		b.Hint = hint
		return b
	}
	a.ofSaved = []*widgets.Button{
		button("Rename", theme.DocumentCreateIcon(), "", a.rename),
		button("Delete", theme.DeleteIcon(), "", a.delete),
	}
	a.always = []*widgets.Button{
		button("New", theme.ContentAddIcon(), "Build a machine from catalog parts, or from bare specifications.", func() { newBuilder(a).open() }),
		button("Copy", theme.ContentCopyIcon(), "Save this machine under a new name.", a.copy),
		button("Import", theme.FolderOpenIcon(), "Add a machine from a file that Tokcast exported.", a.chooseImport),
		button("Export", theme.DocumentSaveIcon(), "Write this machine to a file, to keep or to share.", a.chooseExport),
	}
	return a
}

func (a *actions) items() (items []widgets.Item) {
	for _, group := range [][]*widgets.Button{a.ofSaved, a.always} {
		for _, b := range group {
			items = append(items, widgets.Item{Object: b})
		}
	}
	return items
}

func (a *actions) update() {
	result := a.state.Result()
	a.exported.Set()
	for _, b := range a.always {
		widgets.ShowIf(b, result != nil)
	}
	for _, b := range a.ofSaved {
		widgets.ShowIf(b, result != nil && !settings.IsThis(a.name()) && a.state.Library().Editable(a.name()))
	}
}

func (a *actions) name() string              { return a.state.Result().Settings.Machine }
func (a *actions) machine() catalog.Machine  { return a.state.Result().Estimator.Machine() }
func (a *actions) anchor() fyne.CanvasObject { return a.always[0] }

// changeAndShow alters the library, and then shows the machine of that name.
func (a *actions) changeAndShow(name string, change func(*machines.Library) error, done func(error)) {
	a.state.Change(change, func(err error) {
		if done(err); err == nil {
			use(a.state, name)
		}
	})
}

func (a *actions) askName(title, verb, proposed string, change func(l *machines.Library, name string) error) {
	entry := widgets.NewEntry("Name", nil)
	form := widgets.NewForm(title, verb, func(done func(error)) {
		name := entry.Text
		a.changeAndShow(name, func(l *machines.Library) error { return change(l, name) }, done)
	}, entry)
	entry.OnKey = form.Key
	entry.Mark(proposed)
	form.Open(a.anchor(), entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (a *actions) copy() {
	from, machine := a.state.Result().Settings, a.machine()
	a.askName("Save a copy of this machine", "Save", a.state.Library().FreeName("Copy of "+machine.Name), func(l *machines.Library, name string) error {
		if altered(from) {
			return l.Save(name, machine)
		}
		return l.Copy(from.Machine, name)
	})
}

func (a *actions) rename() {
	from := a.name()
	a.askName("Rename this machine", "Rename", from, func(l *machines.Library, name string) error { return l.Rename(from, name) })
}

func (a *actions) delete() {
	name := a.name()
	form := widgets.NewForm("Delete “"+text.Printable(name)+"”?", "Delete", func(done func(error)) {
		a.changeAndShow("", func(l *machines.Library) error { return l.Delete(name) }, done)
	}, widgets.NewParagraph("Its corrections go with it, and this cannot be undone. Export it first to keep a copy.", look.Body))
	form.Open(a.anchor(), form.Cancel)
}

func (a *actions) chooseImport() {
	widgets.ShowFiles(dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if reportTo(a.state)(err); err == nil && file != nil {
			a.importFrom(file.URI().Name(), file)
		}
	}, widgets.Window()))
}

// importFrom never replaces a machine: one whose name is taken gets a number.
func (a *actions) importFrom(fileName string, file io.ReadCloser) {
	var name string
	a.state.Change(func(l *machines.Library) error {
		defer file.Close()
		machine, err := machines.Import(file)
		if err != nil {
			return fmt.Errorf("%s was not imported: %w", fileName, err)
		}
		name = l.FreeName(machine.Name)
		return l.Save(name, machine)
	}, func(err error) {
		if reportTo(a.state)(err); err == nil {
			use(a.state, name)
		}
	})
}

func (a *actions) chooseExport() {
	d := dialog.NewFileSave(func(file fyne.URIWriteCloser, err error) {
		if reportTo(a.state)(err); err == nil && file != nil {
			a.exportTo(file.URI().Path(), file)
		}
	}, widgets.Window())
	words := strings.FieldsFunc(a.machine().Name, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\:*?"<>|`, r) })
	d.SetFileName(cmp.Or(strings.Join(words, "-"), "machine") + ".json")
	widgets.ShowFiles(d)
}

func (a *actions) exportTo(fileName string, file io.WriteCloser) {
	data, err := machines.Export(a.machine())
	if err == nil {
		_, err = file.Write(data)
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		a.state.Report(fmt.Errorf("%s was not written: %w", fileName, err))
		return
	}
	a.exported.Set("Exported to " + text.Printable(fileName) + ".")
	a.resized()
}
