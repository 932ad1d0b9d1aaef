package app

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
)

// shell is the window's frame: the sidebar, the screen in view and the tooltip.
type shell struct {
	destinations []destination
	built        []screen
	current      int
	sidebar      *sidebar
	stage        *fyne.Container
	canvas       fyne.Canvas
	// onChanged is called when the size, the theme or the screen has changed.
	onChanged func()
}

func newShell(window fyne.Window, destinations []destination) *shell {
	s := &shell{destinations: destinations, built: make([]screen, len(destinations)), stage: container.NewStack(), canvas: window.Canvas(), onChanged: func() {}}
	s.sidebar = newSidebar(destinations, s.open, func() { withGL(window, s.flipTheme) })
	body := widgets.Arranged(func(size fyne.Size) {
		widgets.Put(s.sidebar.view, widgets.Box{W: sidebarWidth, H: size.Height})
		widgets.Put(s.stage, widgets.Box{X: sidebarWidth, W: size.Width - sidebarWidth, H: size.Height})
		s.onChanged()
	}, s.stage, s.sidebar.view) // in the order that Tab takes
	floor := &canvas.Rectangle{}
	floor.SetMinSize(leastSize)
	s.open(0)
	window.SetPadded(false)
	window.SetContent(container.NewStack(floor, body, s.newTips(window.Canvas())))
	s.addShortcuts(window.Canvas())
	window.SetOnDropped(func(_ fyne.Position, files []fyne.URI) { s.drop(window.Canvas(), files) })
	return s
}

func (s *shell) open(index int) {
	if last := s.built[s.current]; last != nil && index != s.current {
		s.releaseKeyboard()
		last.Leave()
	}
	if s.built[index] == nil {
		s.built[index] = s.destinations[index].build(s)
	}
	s.current = index
	s.sidebar.mark(index)
	s.stage.Objects = []fyne.CanvasObject{s.built[index].View()}
	s.stage.Refresh()
	if current, ok := s.built[index].(enterable); ok {
		current.Enter()
	}
	s.onChanged()
}

// visit opens the screen of a title, or the first where none has it.
func (s *shell) visit(title string) screen {
	s.open(max(slices.IndexFunc(s.destinations, func(d destination) bool { return d.title == title }), 0))
	return s.built[s.current]
}

// releaseKeyboard keeps typing from going to a screen that is out of view.
func (s *shell) releaseKeyboard() {
	focused, ok := s.canvas.Focused().(fyne.CanvasObject)
	if ok && (!widgets.Placed(focused) || fyne.CurrentApp().Driver().AbsolutePositionForObject(focused).X >= sidebarWidth) {
		s.canvas.Unfocus()
	}
}

// drop gives files to the Models screen, in place of any form that is open.
func (s *shell) drop(c fyne.Canvas, files []fyne.URI) {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path()
	}
	for _, form := range slices.Backward(slices.Clone(c.Overlays().List())) {
		form.Hide()
	}
	if list, ok := s.visit(modelsTitle).(receptive); ok {
		list.Drop(paths)
	}
}

func currentTheme() look.Theme {
	current, _ := fyne.CurrentApp().Settings().Theme().(look.Theme)
	return current
}

func (s *shell) flipTheme() {
	settings := fyne.CurrentApp().Settings()
	settings.SetTheme(currentTheme().Flipped(settings.ThemeVariant()))
	s.onChanged()
}

// withGL acts with the window's OpenGL context current. At a change of theme Fyne
// 2.7.1 deletes every text's texture without it, so that none would be freed.
func withGL(window fyne.Window, act func()) {
	if drawn, ok := window.(interface{ RunWithContext(func()) }); ok {
		drawn.RunWithContext(act)
	} else {
		act()
	}
}

// addShortcuts binds Ctrl+F to the search, and Ctrl+1 and so on to the screens.
// Fyne hands them over even while a form or a file dialog is in front.
func (s *shell) addShortcuts(c fyne.Canvas) {
	bind := func(key fyne.KeyName, action func()) {
		c.AddShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}, func(fyne.Shortcut) {
			if c.Overlays().Top() == nil {
				action()
			}
		})
	}
	bind(fyne.KeyF, func() {
		if s.current == 0 { // Home has no search of its own
			s.visit(modelsTitle)
		}
		if current, ok := s.built[s.current].(searchable); ok {
			current.Find()
		}
	})
	for i := range s.destinations {
		bind(fyne.KeyName(strconv.Itoa(i+1)), func() { s.open(i) })
	}
}
