package launch

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/text"
)

// Running lists the servers that Tokcast started, and takes no room while there are none.
type Running struct {
	// View is what goes on the screen. Its screen lays it out again after each change of the state.
	View  *fyne.Container
	state *state.State
	shown []guard.About
}

// NewRunning has the strip follow the state.
func NewRunning(st *state.State) *Running {
	r := &Running{View: widgets.Column(look.Gap), state: st}
	st.Listen(r.update)
	return r
}

func (r *Running) update() {
	if slices.Equal(r.shown, r.state.Started()) {
		return
	}
	r.shown, r.View.Objects = r.state.Started(), nil
	for _, server := range r.shown {
		r.View.Add(r.row(server))
	}
}

func (r *Running) row(server guard.About) *fyne.Container {
	until := ", until Tokcast closes."
	if server.Kept {
		until = ", until you stop it."
	}
	items := []widgets.Item{{Object: words(text.Printable(server.Title + " is running in " + server.Runtime + until)), Width: 220, Grows: true}}
	if server.ChatURL != "" {
		items = append(items, widgets.Item{Object: widgets.NewButton("Open the chat", theme.MailComposeIcon(), func() { openLink(r.state, server.ChatURL) })})
	}
	stop := widgets.NewButton("Stop", theme.MediaStopIcon(), func() {
		r.state.FindStarted(func(yard guard.Yard) { _ = yard.Stop(server.ID) }) // one that did not stop stays on the list
	})
	return widgets.Card(widgets.Row(look.Gap, append(items, widgets.Item{Object: copyButton("Address", server.APIURL)}, widgets.Item{Object: stop})...))
}
