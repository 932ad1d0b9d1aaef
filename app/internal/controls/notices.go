package controls

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
)

// Notices shows troubles with what is stored, until they are dismissed.
type Notices struct {
	// View is what goes on the screen.
	View  *fyne.Container
	state *state.State
	text  *widgets.Paragraph
}

// NewNotices makes a strip that takes no room while there is nothing to tell.
func NewNotices(st *state.State) *Notices {
	n := &Notices{state: st, text: widgets.NewProblem()}
	n.View = widgets.Row(look.Gap, widgets.Item{Object: n.text, Width: 200, Grows: true}, widgets.Item{Object: widgets.NewButton("Dismiss", nil, st.Dismiss)})
	return n
}

// Update follows the state.
func (n *Notices) Update() {
	n.text.Set(n.state.Notices()...)
	widgets.ShowIf(n.View, n.text.Text != "")
}
