package app

import (
	"testing"

	"fyne.io/fyne/v2"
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
	for _, size := range []fyne.Size{leastSize, firstSize} {
		window.Resize(size)
		menuTop := a.Driver().AbsolutePositionForObject(s.sidebar.items[0]).Y
		menuEnd := a.Driver().AbsolutePositionForObject(s.sidebar.items[len(s.sidebar.items)-1]).Y + sidebarItemHeight
		if y := a.Driver().AbsolutePositionForObject(s.sidebar.about).Y; y+sidebarItemHeight > menuTop && y < menuEnd {
			t.Errorf("at %v, About covers the menu", size)
		}
	}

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
