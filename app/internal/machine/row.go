package machine

import (
	"cmp"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

// The widths of a row's columns. The label has the rest.
const (
	rowHeight                                      = 30
	valueWidth, unitWidth, originWidth, resetWidth = 92, 60, 72, 42
)

// row is one figure: its label, value, unit and origin, and a way to reset it.
type row struct {
	widgets.Explained
	state   *state.State
	machine string
	figure  machines.Figure
	view    *fyne.Container
	// A figure that can be corrected has an entry or a dropdown.
	entry    *widgets.Entry
	dropdown *widgets.Dropdown
	reset    *widgets.Button
	problem  *widgets.Paragraph
	// typing says that the entry holds text which is not kept yet.
	typing bool
}

func newRow(st *state.State, machine string, figure machines.Figure, editable bool) *row {
	r := &row{state: st, machine: machine, figure: figure, problem: widgets.NewProblem()}
	r.Extend(r)
	r.reset = widgets.NewButton("", theme.ContentUndoIcon(), func() { r.set("") })
	r.reset.Hint = "Reset this figure to what it was before."
	var control fyne.CanvasObject = widgets.Column(0)
	var spill float32
	switch {
	case !editable || figure.Derived:
	case figure.Choices != nil:
		r.dropdown = widgets.NewDropdown(figure.Choices, func(i int) { r.set(figure.Choices[i]) })
		control, spill = r.dropdown, unitWidth-look.Gap
	default:
		r.entry = widgets.NewEntry(report.Unknown, func(string) { r.typing = true })
		r.entry.OnLeft, r.entry.OnKey = r.commit, r.key
		control = r.entry
	}
	line := widgets.Arranged(func(size fyne.Size) {
		widgets.Put(r, widgets.Box{W: size.Width, H: rowHeight})
		widgets.Put(control, widgets.Box{X: valueLeft(size.Width), W: valueWidth + spill, H: rowHeight})
		widgets.Put(r.reset, widgets.Box{X: size.Width - resetWidth + look.Gap, W: resetWidth - look.Gap, H: rowHeight})
	}, r, control, r.reset)
	r.view = widgets.Column(look.Tight, widgets.Tall(func(float32) float32 { return rowHeight }, line), r.problem)
	return r
}

func valueLeft(width float32) float32 {
	return width - valueWidth - unitWidth - originWidth - resetWidth
}

func (r *row) key(event *fyne.KeyEvent) bool {
	switch event.Name {
	case fyne.KeyReturn, fyne.KeyEnter:
		r.commit()
	case fyne.KeyEscape:
		r.typing = false
		r.problem.Set()
		r.state.Redraw()
	default:
		return false
	}
	return true
}

func (r *row) commit() {
	if r.typing {
		r.typing = false
		r.set(strings.TrimSpace(r.entry.Text))
	}
}

// set corrects the figure. No text resets it.
func (r *row) set(text string) {
	key := r.figure.Key
	r.state.Change(func(l *machines.Library) error {
		if text == "" {
			return l.Reset(r.machine, key)
		}
		return l.Set(r.machine, key, text)
	}, func(err error) {
		if wrong, ok := errors.AsType[*settings.Error](err); ok && wrong.Setting == key {
			err = &settings.Error{Setting: r.figure.Label, Value: wrong.Value, Problem: wrong.Problem}
		}
		r.problem.Set(widgets.Sentence(err))
	})
}

func (r *row) show(figure machines.Figure) {
	r.figure = figure
	widgets.ShowIf(r.reset, figure.Corrected)
	if r.dropdown != nil {
		r.dropdown.Mark(cmp.Or(figure.Text, report.Unknown))
	}
	if r.entry != nil && !r.typing && r.problem.Text == "" {
		r.entry.Mark(figure.Text)
	}
	r.Refresh()
}

// Draw implements widgets.Drawing.
func (r *row) Draw(p *widgets.Pen, width float32) float32 {
	const chipHeight, entryPad = 20, 6
	f, x := r.figure, valueLeft(width)
	middle := func(style look.Text) float32 { return (rowHeight - style.Line()) / 2 }
	meaning := ""
	if f.Meaning != "" {
		meaning = f.Label + ": " + f.Meaning + "."
	}
	p.Term(widgets.Shorten(f.Label, look.Body, x-look.Tight), meaning, look.Body, 0, middle(look.Body))
	if r.entry == nil && r.dropdown == nil {
		p.Text(text.Printable(cmp.Or(f.Text, report.Unknown)), look.Body, x+entryPad, middle(look.Body))
	}
	p.Text(f.Unit, look.Caption, x+valueWidth+entryPad, middle(look.Caption))

	origin, ink, wash := cmp.Or(string(f.Origin), "unknown"), look.Muted, look.Background
	switch f.Origin {
	case catalog.Assumed:
		ink, wash = look.Caution, look.CautionWash
	case catalog.Typed, catalog.Measured:
		ink, wash = look.Accent, look.AccentWash
	}
	chip := widgets.Box{X: x + valueWidth + unitWidth, Y: (rowHeight - chipHeight) / 2, W: originWidth, H: chipHeight}
	p.Fill(chip, wash, chipHeight/2)
	p.Text(origin, look.Caption.In(ink).Centered(), chip.X+chip.W/2, middle(look.Caption))
	p.Hint(chip, originMeanings[f.Origin])
	return rowHeight
}

var originMeanings = map[catalog.Origin]string{
	catalog.Detected: "Read from the system or its drivers.",
	catalog.LookedUp: "Taken from the catalog's entry for this part.",
	catalog.Measured: "Timed by the speed test.",
	catalog.Assumed:  "A usual value, since the real one is not known. Correct it if you know it.",
	catalog.Typed:    "Given by you.",
	catalog.Unknown:  "Not known, so the forecasts do without it.",
}
