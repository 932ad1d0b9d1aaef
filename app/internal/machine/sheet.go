package machine

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

// sheet shows a machine's figures, in a card for each part.
type sheet struct {
	state                            *state.State
	view                             *fyne.Container
	columns                          [2]*fyne.Container
	warnings, help                   *widgets.Paragraph
	saveCopy, drop, resetAll, forget *widgets.Button
	rows                             []*row
	// name is the machine that the rows were built for, and editable how.
	name     string
	editable bool
}

func newSheet(st *state.State, saveCopy func()) *sheet {
	const leastCard = 400
	s := &sheet{
		state: st, columns: [2]*fyne.Container{widgets.Column(look.Gap), widgets.Column(look.Gap)},
		warnings: widgets.NewNotice(look.Small, look.CautionWash), help: widgets.NewParagraph("", look.Caption),
		saveCopy: widgets.NewButton("Save a copy…", nil, saveCopy),
		drop:     widgets.NewButton("Undo the changes", nil, func() { use(st, st.Settings().Machine) }),
		forget: widgets.NewButton("Forget those set aside", nil, func() {
			st.Change((*machines.Library).ForgetSetAside, reportTo(st))
		}),
	}
	s.resetAll = widgets.NewButton("Reset all…", theme.ContentUndoIcon(), s.askToResetAll)
	s.warnings.Bullets, s.saveCopy.Primary = true, true
	s.view = widgets.Column(look.Gap, s.warnings, widgets.Grid(leastCard, look.Gap, s.columns[0], s.columns[1]))
	guide := widgets.Row(look.Gap, widgets.Item{Object: s.help, Width: 200, Grows: true},
		widgets.Item{Object: s.forget}, widgets.Item{Object: s.resetAll}, widgets.Item{Object: s.drop}, widgets.Item{Object: s.saveCopy})
	// The strip keeps its height, so that no field moves when a button appears.
	s.view.Objects = slices.Insert(s.view.Objects, 1, fyne.CanvasObject(widgets.Row(0,
		widgets.Item{Object: widgets.Tall(func(float32) float32 { return rowHeight }, widgets.Column(0))}, widgets.Item{Object: guide, Grows: true})))
	return s
}

func (s *sheet) askToResetAll() {
	name := s.name
	form := widgets.NewForm("Reset every figure?", "Reset", func(done func(error)) {
		s.state.Change(func(l *machines.Library) error { return l.ResetAll(name) }, done)
	}, widgets.NewParagraph("This machine's corrections and speed test results are deleted.", look.Body))
	form.Open(s.resetAll, form.Cancel)
}

func (s *sheet) update(result *state.Result) {
	library, name, machine := s.state.Library(), result.Settings.Machine, result.Estimator.Machine()
	figures, err := []machines.Figure(nil), error(nil)
	own, changed := library.Editable(name), altered(result.Settings)
	if own && !changed {
		figures, err = library.Figures(name)
	}
	editable := figures != nil && err == nil
	if !editable {
		figures = machines.Figures(machine)
	}
	sameRow := func(r *row, f machines.Figure) bool { return r.figure.Key == f.Key && r.figure.Part == f.Part }
	if name != s.name || editable != s.editable || !slices.EqualFunc(s.rows, figures, sameRow) {
		// Text that was being typed still belongs to the machine of its row.
		defer commit(s.rows)
		s.name, s.editable = name, editable
		s.build(figures)
	}
	for i, r := range s.rows {
		r.show(figures[i])
	}
	s.warnings.Set(machine.Warnings...)
	s.help.Set(guidance(own, changed))
	widgets.ShowIf(s.saveCopy, !editable)
	widgets.ShowIf(s.drop, own && changed)
	widgets.ShowIf(s.resetAll, slices.ContainsFunc(figures, func(f machines.Figure) bool { return f.Corrected }))
	widgets.ShowIf(s.forget, editable && settings.IsThis(name) && library.SetAside() > 0)
}

func guidance(own, changed bool) string {
	const remedy = "Save a copy to correct its figures."
	switch {
	case !own:
		return "This machine is from the catalog. " + remedy
	case changed:
		return "The Models screen has changed some of this machine's parts. " + remedy
	}
	return "To correct a figure, type over it and press Enter. It is kept, and every forecast follows."
}

// build puts each part's card in the column that is shorter so far.
func (s *sheet) build(figures []machines.Figure) {
	const headingRows = 2
	s.rows, s.columns[0].Objects, s.columns[1].Objects = nil, nil, nil
	var lengths [2]int
	for len(figures) > 0 {
		part := figures[0].Part
		objects := []fyne.CanvasObject{widgets.NewParagraph(text.Printable(part), look.Lead)}
		for ; len(figures) > 0 && figures[0].Part == part; figures = figures[1:] {
			r := newRow(s.state, s.name, figures[0], s.editable)
			s.rows, objects = append(s.rows, r), append(objects, r.view)
		}
		shorter := slices.Index(lengths[:], min(lengths[0], lengths[1]))
		lengths[shorter] += len(objects) + headingRows
		s.columns[shorter].Objects = append(s.columns[shorter].Objects, widgets.Card(objects...))
	}
	s.view.Refresh()
}

func commit(rows []*row) {
	for _, r := range rows {
		r.commit()
	}
}
