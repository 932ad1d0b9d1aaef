package home

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/launch"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/feature/testdrive"
	"tokcast/internal/runtime/runtimes"
)

// newOffer proposes a test drive of the whole list, until the user has answered once.
func newOffer(st *state.State) (view *fyne.Container) {
	answer := func() {
		st.DriveOffered = true
		st.Redraw()
	}
	accept := widgets.NewButton("Test this computer", nil, func() {
		launch.Drive(st, view, nil)
		answer()
	})
	words := widgets.NewParagraph("These speeds are estimates. A test of about two minutes makes all of them surer, and downloads nothing.", look.Body)
	view = widgets.Card(widgets.Row(look.Gap, widgets.Item{Object: words, Width: 240, Grows: true}, widgets.Item{Object: accept}, widgets.Item{Object: widgets.NewButton("No thanks", nil, answer)}))
	return view
}

func worthOffering(st *state.State, x *estimator.Estimate) bool {
	const wide = 1.35
	if st.DriveOffered || x == nil || x.Timing == nil || x.Timing.Decode.High < wide*x.Timing.Decode.Low {
		return false
	}
	return st.Result().Settings.OnThisComputerUnchanged() && !x.Timing.Calibrated && testdrive.Possible(runtimes.Installed(st.Folders.Computer))
}
