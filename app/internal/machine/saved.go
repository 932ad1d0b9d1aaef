package machine

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/settings"
)

// savedList leads to this computer and the saved machines.
type savedList struct {
	state *state.State
	view  *fyne.Container
	table *widgets.Table
	names []string
}

func newSavedList(st *state.State) *savedList {
	l := &savedList{state: st}
	l.table = widgets.NewTable([]widgets.TableColumn{{Width: 100}}, func(row int) []widgets.Cell {
		if row == 0 {
			return []widgets.Cell{{Text: "This computer"}}
		}
		return []widgets.Cell{{Text: text.Printable(l.names[row])}}
	})
	l.table.Header.Hide()
	l.table.OnSelected = func(row int) { use(st, l.names[row]) }
	l.view = widgets.Card(widgets.NewParagraph("Your machines", look.Lead), l.table.View)
	return l
}

func (l *savedList) update(current string) {
	l.names = []string{""}
	for _, m := range l.state.Library().Saved() {
		l.names = append(l.names, m.Name)
	}
	l.table.SetRows(len(l.names), slices.IndexFunc(l.names, func(name string) bool { return settings.SameName(name, current) }))
	widgets.ShowIf(l.view, len(l.names) > 1)
}
