package app

import (
	"testing"

	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/state"
	"tokcast/catalog"
	"tokcast/internal/base/version"
)

func TestAbout(t *testing.T) {
	a := apptest.Start(t)
	window := a.NewWindow("")
	s := newShell(window, screens(&state.State{}, &apptest.Clock{}))
	window.Resize(firstSize)
	test.Tap(s.sidebar.about)
	apptest.Expect(t, apptest.Front(window), version.Number, catalog.Date, "ODC-By")
	if apptest.Click(t, window, "Copy the version"); a.Clipboard().Content() != version.Line {
		t.Errorf("copied %q", a.Clipboard().Content())
	}

	showCrash(window.Content(), "/cache/report.txt")
	apptest.Expect(t, apptest.Front(window), "crashed", "/cache/report.txt")
	if apptest.Click(t, window, "Close"); window.Canvas().Overlays().Top() != nil {
		t.Error("the notice stays open")
	}
}
