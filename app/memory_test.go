package app

import (
	"os"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/look"
	"tokcast/app/internal/preferences"
	"tokcast/app/internal/state"
	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/library"
)

// run opens the window as Run does, lets the user act, and closes it.
func run(t *testing.T, act func(fyne.Window, *shell, *state.State)) {
	a, m := apptest.Start(t), recall(preferences.Stored(store.Default()))
	m.settling = time.Hour
	window, size := a.NewWindow(""), m.size()
	shared := &state.State{Store: store.Default(), Computer: &apptest.Computer{Machine: catalog.Typical()}}
	begin(m, shared)
	frame := fill(window, m, shared, &apptest.Clock{})
	window.Resize(size)
	act(window, frame, shared)
	m.save()
}

func TestReopensAsItWasLeft(t *testing.T) {
	t.Setenv("TOKCAST_HOME", t.TempDir())
	size, left := fyne.NewSize(1100, 640), look.Theme{}
	run(t, func(window fyne.Window, frame *shell, shared *state.State) {
		shared.Edit(func(s *settings.Settings) { s.Machine, s.GPU, s.Workload = "typical", "4090", "coding" })
		shared.Edit(func(s *settings.Settings) { s.Prompt = "mistyped" })
		window.Resize(size)
		frame.visit(modelsTitle)
		test.Tap(frame.sidebar.theme)
		left = currentTheme()
	})
	run(t, func(window fyne.Window, _ *shell, shared *state.State) {
		apptest.Expect(t, window.Content(), "RTX 4090", "at 64K")
		if window.Canvas().Size() != size || currentTheme() != left || left.Shade == "" || shared.Err() != nil {
			t.Errorf("it opened at %v in %v, with %v", window.Canvas().Size(), currentTheme(), shared.Err())
		}
	})
}

func TestOpensWhateverWasStored(t *testing.T) {
	const head = `{"tokcast": "window", "format": `
	for _, c := range []struct {
		file, notice string
		untouched    bool
	}{
		{head + `1, "data": {"settings": {"machine": "Deleted rig"}, "width": -5}}`, `"Deleted rig" was not found`, false},
		{head + `1, "data": {"settings": {"workload": "juggling"}}}`, "no longer hold", false},
		{head + `2, "data": {"screen": "Attic"}}`, "", false},
		{head + `99, "data": {}}`, "update Tokcast", true},
		{head, "left untouched", true},
	} {
		t.Setenv("TOKCAST_HOME", t.TempDir())
		path := preferences.Stored(store.Default()).Path()
		if err := os.WriteFile(path, []byte(c.file), 0o600); err != nil {
			t.Fatal(err)
		}
		run(t, func(window fyne.Window, _ *shell, _ *state.State) {
			apptest.Expect(t, window.Content(), c.notice, "Your computer", "Recommended for chat")
		})
		if data, _ := os.ReadFile(path); (string(data) == c.file) != c.untouched {
			t.Errorf("%s became %s", c.file, data)
		}
	}
}

func TestReopensOnTheChosenModel(t *testing.T) {
	t.Setenv("TOKCAST_HOME", t.TempDir())
	listed, err := catalog.FindModel("llama 3.2 3b")
	apptest.Must(t, err)
	path := apptest.WriteLlama(t, t.TempDir(), "Pirate", "Q4_K_M")
	expectChosen := func(shared *state.State, name string) {
		t.Helper()
		if got := shared.Result().Estimate.Model.Name; got != name {
			t.Errorf("it opened on %s, not %s", got, name)
		}
	}
	run(t, func(_ fyne.Window, _ *shell, shared *state.State) { shared.Choose(listed, nil) })
	run(t, func(window fyne.Window, frame *shell, shared *state.State) {
		expectChosen(shared, listed.Name)
		frame.visit(compareTitle)
		frame.drop(window.Canvas(), []fyne.URI{storage.NewFileURI(path)})
		apptest.Expect(t, window.Content(), "Added from")
	})
	run(t, func(_ fyne.Window, _ *shell, shared *state.State) { expectChosen(shared, "Pirate") })

	_, err = library.Open(store.Default()).Remove(path)
	apptest.Must(t, err)
	run(t, func(_ fyne.Window, _ *shell, shared *state.State) {
		expectChosen(shared, shared.Result().Ranking.Best.Model.Name)
	})
}
