package compare

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

// editor is the form that adds, changes or removes a machine.
type editor struct {
	board *board
	// index is past the lineup's end for a new machine.
	index  int
	form   *widgets.Form
	source *widgets.Segmented
	panes  []fyne.CanvasObject
	fields *widgets.MachineFields
	remove *widgets.Button

	picker *controls.MachinePicker
	picked settings.Settings
	mix    settings.Settings
}

// The ways to name a machine.
const (
	fromList = iota
	fromMix
	fromSpec
)

func newEditor(b *board, index int) *editor {
	e := &editor{board: b, index: index}
	e.fields = widgets.NewMachineFields(e.update)
	title, verb := "Add a machine", "Add"
	if e.picked = (settings.Settings{Machine: "typical", GPU: "RTX 5090"}); index < len(b.lineup.Choices) {
		title, verb, e.picked = "Change this machine", "Change", b.lineup.Choices[index].Entrant().Settings
	}
	e.mix = e.picked
	e.mix.Machine = "typical"
	e.picker = controls.NewMachinePicker(func(edit func(*settings.Settings)) {
		edit(&e.picked)
		e.update()
	}, b.state.Library().Saved)
	e.picker.Summary.Hide()
	e.source = widgets.NewSegmented([]widgets.Segment{{Text: "From the list"}, {Text: "A mix of cards"}, {Text: "Bare specifications"}}, func(int) { e.update() })
	e.panes = []fyne.CanvasObject{
		e.picker.View,
		widgets.Column(look.Gap, e.fields.Field("Cards", "RTX 5080 + 2x RTX 3090", &e.mix.GPU), e.fields.Field("RAM size", "64 GiB", &e.mix.RAM)),
		e.specFields(),
	}
	e.remove = widgets.NewButton("Remove", theme.DeleteIcon(), func() {
		e.form.Cancel.OnTapped()
		b.editLineup(func(l *compare.Lineup) { l.Choices = slices.Delete(l.Choices, index, index+1) })
	})
	widgets.ShowIf(e.remove, index < len(b.lineup.Choices) && len(b.lineup.Choices) > compare.FewestMachines)
	head := widgets.Row(look.Gap, widgets.Item{Object: e.source, Grows: true}, widgets.Item{Object: e.remove})
	e.form = widgets.NewForm(title, verb, e.confirm, head, widgets.Column(0, e.panes...), e.fields.Preview)
	e.source.OnKey, e.picker.Name.OnEscape = e.form.Key, e.form.Cancel.OnTapped
	e.fields.SendKeysTo(e.form)
	return e
}

func (e *editor) specFields() *fyne.Container {
	return widgets.Column(look.Gap, e.fields.SpecGrid(e.fields.Field("Name", "Next year's card", &e.fields.Spec.Name)),
		widgets.NewParagraph("It joins your saved machines, which the Machine screen can correct or delete.", look.Caption))
}

func (e *editor) open(over fyne.CanvasObject) {
	e.form.Open(over, e.picker.Name)
	e.update()
}

// typed is the machine of the list or of the mix.
func (e *editor) typed() settings.Settings {
	if e.source.Selected == fromMix {
		return e.mix
	}
	return e.picked
}

func (e *editor) build() (catalog.Machine, error) {
	switch st := e.board.state; {
	case e.source.Selected == fromMix && strings.TrimSpace(e.mix.GPU) == "":
		return catalog.Machine{}, errors.New("name the cards, with + between them")
	case e.source.Selected != fromSpec:
		return e.typed().Hardware(st.Home())
	case e.fields.CheckSpec() != nil:
		return catalog.Machine{}, e.fields.CheckSpec()
	default:
		return st.Library().Build(settings.Settings{Machine: "typical"}, e.fields.Spec)
	}
}

func (e *editor) update() {
	for i, pane := range e.panes {
		widgets.ShowIf(pane, i == e.source.Selected)
	}
	machine, err := e.build()
	if err == nil && e.source.Selected == fromList {
		e.picker.Show(e.picked, &machine)
	}
	e.fields.Show(&machine, err)
	e.form.Changed()
}

func (e *editor) confirm(done func(error)) {
	machine, err := e.build()
	switch {
	case err != nil:
		e.fields.Preview.Set()
		done(err)
	case e.source.Selected != fromSpec:
		done(nil)
		e.enter(compare.ChoiceOf(e.typed(), 0))
	default:
		st := e.board.state
		name := st.Library().FreeName(cmp.Or(strings.TrimSpace(e.fields.Spec.Name), "Specified machine"))
		st.Change(func(l *machines.Library) error { return l.Save(name, machine) }, func(err error) {
			if done(err); err == nil {
				e.enter(compare.Choice{Machine: name})
			}
		})
	}
}

// enter puts the machine in the lineup. One that is changed keeps its colour.
func (e *editor) enter(choice compare.Choice) {
	e.board.editLineup(func(l *compare.Lineup) {
		if e.index >= len(l.Choices) {
			l.Add(choice)
			return
		}
		choice.Color = l.Choices[e.index].Color
		l.Choices[e.index] = choice
	})
}
