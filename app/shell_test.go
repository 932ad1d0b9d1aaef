package app

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/forecast/report"
)

type plainScreen struct{ left int }

func (*plainScreen) View() fyne.CanvasObject { return widgets.NewParagraph("Elsewhere", look.Body) }
func (s *plainScreen) Leave()                { s.left++ }

func TestShell(t *testing.T) {
	window := apptest.Start(t).NewWindow("")
	shared, other, built := &state.State{}, &plainScreen{}, 0
	s := newShell(window, append(screens(shared, &apptest.Clock{}), destination{"Other", theme.HomeIcon(), func(*shell) screen {
		built++
		return other
	}}))
	window.Resize(firstSize)
	shared.SetDetected(catalog.Typical())
	apptest.Expect(t, window.Content(), "Home", "Recommended for chat")
	if least := window.Content().MinSize(); least != leastSize || built != 0 {
		t.Errorf("the window needs %v, and built the other screen %d times", least, built)
	}

	last := s.sidebar.items[len(s.sidebar.items)-1]
	for _, item := range []*sidebarItem{last, s.sidebar.items[0], last} {
		test.Tap(item)
	}
	if apptest.Expect(t, window.Content(), "Elsewhere"); built != 1 || other.left != 1 {
		t.Errorf("the other screen was built %d times and left %d", built, other.left)
	}

	before := theme.Color(look.Background)
	if test.Tap(s.sidebar.theme); theme.Color(look.Background) == before {
		t.Error("the theme did not change")
	}
}

func TestAShortcutLeavesTheSearchBehind(t *testing.T) {
	window, shared := apptest.Start(t).NewWindow(""), &state.State{}
	s := newShell(window, screens(shared, &apptest.Clock{}))
	window.Resize(firstSize)
	shared.SetDetected(catalog.Typical())
	window.Canvas().(fyne.Shortcutable).TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyF, Modifier: fyne.KeyModifierShortcutDefault})
	search := window.Canvas().Focused().(*widgets.Entry)
	search.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.Key4, Modifier: fyne.KeyModifierShortcutDefault})
	if s.current != 3 || window.Canvas().Focused() == search {
		t.Errorf("screen %d is in view, and a %T has the keyboard", s.current, window.Canvas().Focused())
	}
}

func TestShortcutsWaitWhileAFormIsOpen(t *testing.T) {
	window := apptest.Start(t).NewWindow("")
	s := newShell(window, screens(&state.State{}, &apptest.Clock{}))
	window.Resize(firstSize)
	second := &desktop.CustomShortcut{KeyName: fyne.Key2, Modifier: fyne.KeyModifierShortcutDefault}
	test.Tap(s.sidebar.about)
	if window.Canvas().(fyne.Shortcutable).TypedShortcut(second); s.current != 0 {
		t.Errorf("screen %d opened behind the form", s.current)
	}
	apptest.Click(t, window, "Close")
	if window.Canvas().(fyne.Shortcutable).TypedShortcut(second); s.current != 1 {
		t.Errorf("screen %d is in view once the form is closed", s.current)
	}
}

func TestTabStartsAtTheMachine(t *testing.T) {
	window := apptest.Start(t).NewWindow("")
	newShell(window, screens(&state.State{}, &apptest.Clock{}))
	window.Resize(firstSize)
	window.Canvas().FocusNext()
	apptest.Expect(t, window.Canvas().Focused().(fyne.CanvasObject), "Change")
}

func TestHomeLeadsToTheOtherScreens(t *testing.T) {
	window, shared := apptest.Start(t).NewWindow(""), &state.State{}
	s := newShell(window, screens(shared, &apptest.Clock{}))
	window.Resize(firstSize)
	shared.SetDetected(catalog.Typical())
	apptest.Click(t, window, "Why?")
	apptest.Expect(t, window.Content(), "Best overall", report.Title(shared.Result().Ranking.Best))
	s.open(0)
	apptest.Click(t, window, "Buying a computer?")
	apptest.Expect(t, window.Content(), "Find hardware", "Upgrade")
}

func TestTheSidebarFitsEveryWindow(t *testing.T) {
	window := apptest.Start(t).NewWindow("")
	s := newShell(window, screens(&state.State{}, &apptest.Clock{}))
	for _, size := range []fyne.Size{leastSize, fyne.NewSize(660, 430), fyne.NewSize(660, 460), firstSize} {
		window.Resize(size)
		var end float32
		for _, item := range append(s.sidebar.items, s.sidebar.about, s.sidebar.theme) {
			if item.Position().Y < end {
				t.Errorf("at %v, %s covers the entry above it", size, item.title)
			}
			end = item.Position().Y + item.Size().Height
		}
		if end > size.Height {
			t.Errorf("at %v, the sidebar ends at %v", size, end)
		}
	}
}
