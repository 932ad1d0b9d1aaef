// Package app is Tokcast's window.
package app

import (
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"tokcast/app/internal/look"
	"tokcast/app/internal/preferences"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/assets"
	"tokcast/internal/base/crash"
	"tokcast/internal/base/host"
	"tokcast/internal/base/store"
	"tokcast/internal/feature/installed"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/update"
	"tokcast/internal/runtime/runtimes"
)

// id is the one in FyneApp.toml, which a plain build does not read.
const id = "app.tokcast"

var icon = fyne.NewStaticResource("tokcast.png", assets.Icon())

// Run opens the window, and returns when it is closed. It must be called from
// main, after hwdetect.Serve.
func Run() error {
	collectSeldom(time.Second)
	a := fyneapp.NewWithID(id)
	a.SetIcon(icon)
	// The first text to be measured scans the system's fonts, which need not wait for OpenGL.
	var fonts sync.WaitGroup
	fonts.Go(func() {
		look.Body.Width("Tokcast")
		look.Heading.Width("Tokcast")
	})
	home := store.Default()
	update.Apply(home)
	memory := recall(preferences.Stored(home))
	shared := &state.State{
		Store: home, Background: inBackground, Folders: installed.System(home), Hub: *hub.FromEnv(os.Getenv), Servers: runtimes.LocalFinder(), Offline: host.Offline, Busy: host.Busy,
	}
	begin(memory, shared) // nor need the reading of this computer and the catalog
	window, err := openWindow(a, memory.size())
	if err != nil {
		return fmt.Errorf("%w; tokcast-cli gives the same answers in a terminal", err)
	}
	fonts.Wait()
	// A theme set before Run would stop Fyne from following the system's light and dark.
	a.Lifecycle().SetOnStarted(func() {
		fill(window, memory, shared, widgets.WallClock{})
		if report := crash.Window.UnseenReport(); report != "" {
			onceDrawn(window, widgets.WallClock{}, func() { showCrash(window.Content(), report) })
		}
	})
	a.Run()
	memory.save()
	return nil
}

// collectSeldom spares the start the collections of a heap that only grows.
func collectSeldom(lasting time.Duration) {
	usual := debug.SetGCPercent(800)
	time.AfterFunc(lasting, func() { debug.SetGCPercent(usual) })
}

// begin takes up the last settings, and starts detection.
func begin(memory *memory, shared *state.State) {
	memory.restore(shared)
	shared.Detect()
}

// fill puts the screens into the window as they were left.
func fill(window fyne.Window, memory *memory, shared *state.State, clock widgets.Clock) *shell {
	fyne.CurrentApp().Settings().SetTheme(look.Theme{Shade: memory.kept.shade})
	frame := newShell(window, screens(shared, clock))
	frame.visit(memory.kept.screen)
	memory.follow(window, frame, shared)
	return frame
}

// inBackground is the real state.State.Background.
func inBackground(work, then func()) {
	go func() {
		work()
		fyne.Do(then)
	}()
}
