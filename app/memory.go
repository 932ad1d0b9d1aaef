package app

import (
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/preferences"
	"tokcast/app/internal/state"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

// appearance is how the window was left.
type appearance struct {
	settings             settings.Settings
	size                 fyne.Size
	shade, model, screen string
	driveOffered         bool
}

// memory has the window reopen as it was left.
type memory struct {
	document store.Document[preferences.Window]
	// problem is why the file could not be read. Nothing is saved over it.
	problem error
	// settling is how long a change must stand before it is saved.
	settling time.Duration
	latest   atomic.Pointer[appearance]
	report   func(error)

	saving sync.Mutex
	kept   appearance
}

func recall(document store.Document[preferences.Window]) *memory {
	last, err := document.Load()
	return &memory{document: document, problem: err, settling: time.Second / 2, kept: appearance{last.Last(), fyne.NewSize(last.Width, last.Height), last.Theme, last.Model, last.Screen, last.DriveOffered}}
}

func (m *memory) size() fyne.Size {
	const most = 8192 // a larger window may exceed what OpenGL can draw
	if size := m.kept.size; size.Width > 0 && size.Height > 0 {
		return size.Max(leastSize).Min(fyne.NewSquareSize(most))
	}
	return firstSize
}

func (m *memory) restore(shared *state.State) {
	shared.Restore(m.kept.settings, m.kept.model)
	shared.DriveOffered = m.kept.driveOffered
	if m.problem != nil {
		shared.Report(m.problem)
	}
}

// follow saves each change once it has settled, off the window's goroutine.
func (m *memory) follow(window fyne.Window, frame *shell, shared *state.State) {
	var once sync.Once
	m.report = func(err error) { once.Do(func() { fyne.Do(func() { shared.Report(err) }) }) }
	now := m.kept
	timer := time.AfterFunc(m.settling, m.save)
	frame.onChanged = func() {
		now.size, now.shade, now.screen = window.Canvas().Size(), currentTheme().Shade, frame.destinations[frame.current].title
		if result := shared.Result(); result != nil {
			now.settings, now.model = result.Settings.Without(settings.OfFile), shared.ChosenID() // a file belongs to one model
		}
		now.driveOffered = shared.DriveOffered
		latest := now
		m.latest.Store(&latest)
		timer.Reset(m.settling)
	}
	shared.Listen(frame.onChanged)
}

func (m *memory) save() {
	m.saving.Lock()
	defer m.saving.Unlock()
	now := m.latest.Swap(nil)
	if now == nil || *now == m.kept || m.problem != nil {
		return
	}
	_, err := m.document.Update(func(p *preferences.Window) error {
		p.Remember(now.settings)
		p.DriveOffered = now.driveOffered
		p.Width, p.Height, p.Theme, p.Model, p.Screen = now.size.Width, now.size.Height, now.shade, now.model, now.screen
		return nil
	})
	if err != nil {
		m.report(err)
		return
	}
	m.kept = *now
}
