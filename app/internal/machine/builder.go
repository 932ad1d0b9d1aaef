package machine

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

// builder is the form for a new machine. It shows what the typed parts come to.
type builder struct {
	actions           *actions
	form              *widgets.Form
	name              *widgets.Entry
	source            *widgets.Segmented
	listed, specified *fyne.Container
	fields            *widgets.MachineFields
	parts             settings.Settings
}

const fromCatalog = 0

func newBuilder(a *actions) *builder {
	b := &builder{actions: a, parts: settings.Settings{Machine: "typical"}}
	b.fields = widgets.NewMachineFields(b.update)
	b.name = widgets.NewEntry("", nil)
	b.name.Mark(a.state.Library().FreeName("New machine"))
	base := widgets.NewDropdown([]string{"A typical desktop", "This computer"}, func(i int) {
		b.parts.Machine = []string{"typical", machines.This}[i]
		b.update()
	})
	b.source = widgets.NewSegmented([]widgets.Segment{{Text: "GPU from the catalog"}, {Text: "GPU from bare specifications"}}, func(int) { b.update() })
	b.listed = b.fields.Field("Cards or chip", "4090, 2x RTX 3090, RTX 5080 + RTX 3090, M4 Max 40-core, none", &b.parts.GPU)
	b.specified = b.fields.SpecGrid(b.fields.Field("How many", "2", &b.fields.Spec.Count), b.fields.Field("The part's name", "RTX 6090", &b.fields.Spec.Name))
	b.form = widgets.NewForm("New machine", "Save", b.save,
		widgets.Grid(widgets.LeastField, look.Gap, widgets.Labelled("Name", b.name), widgets.Labelled("Start from", base)),
		widgets.Grid(widgets.LeastField, look.Gap, b.fields.Field("CPU", "Ryzen 7 7700", &b.parts.CPU), b.fields.Field("RAM size", "64 GiB", &b.parts.RAM), b.fields.Field("RAM type", "DDR5-6000", &b.parts.RAMType)),
		widgets.Inset(0, look.Tight, b.source), b.listed, b.specified, b.fields.Preview,
		widgets.NewParagraph("A part left empty stays as it is in the machine that you start from. Any figure can be corrected afterwards.", look.Caption))
	b.name.OnKey = b.form.Key
	b.fields.SendKeysTo(b.form)
	return b
}

func (b *builder) open() {
	b.form.Open(b.actions.anchor(), b.name)
	b.name.TypedShortcut(&fyne.ShortcutSelectAll{})
	b.update()
}

func (b *builder) build() (catalog.Machine, error) {
	parts, spec := b.parts, machines.Spec{}
	if b.source.Selected != fromCatalog {
		parts.GPU, spec = "", b.fields.Spec
		if err := b.fields.CheckSpec(); err != nil {
			return catalog.Machine{}, err
		}
	}
	return b.actions.state.Library().Build(parts, spec)
}

func (b *builder) update() {
	widgets.ShowIf(b.listed, b.source.Selected == fromCatalog)
	widgets.ShowIf(b.specified, b.source.Selected != fromCatalog)
	machine, err := b.build()
	b.fields.Show(&machine, err)
	b.form.Changed()
}

func (b *builder) save(done func(error)) {
	machine, err := b.build()
	if err != nil {
		b.fields.Preview.Set()
		done(err)
		return
	}
	name := b.name.Text
	b.actions.changeAndShow(name, func(l *machines.Library) error { return l.Save(name, machine) }, done)
}
