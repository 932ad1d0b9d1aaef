package home

import (
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/dev/fakehub"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/hub"
)

type fixture struct {
	*Screen
	window  fyne.Window
	clock   *apptest.Clock
	visited []string
}

// open shows Home on the typical desktop with no card, before it has been read.
func open(t *testing.T, width, height float32) (*fixture, *state.State) {
	apptest.Start(t)
	st, f := apptest.NewState(t, &apptest.Computer{Machine: catalog.Typical()}), &fixture{clock: &apptest.Clock{}}
	way := func(name string) func() { return func() { f.visited = append(f.visited, name) } }
	f.Screen = New(st, f.clock, Ways{Details: way("details"), List: way("list"), New: way("new"), Shop: way("shop")})
	f.Enter()
	f.window = apptest.Show(t, f.View(), width, height)
	return f, st
}

func TestItGoesFromReadingToAdviceAndOn(t *testing.T) {
	f, st := open(t, 1272, 700)
	apptest.Expect(t, f.View(), "Looking at what it can do")
	st.Detect()
	best := st.Result().Ranking.Best
	apptest.Expect(t, f.View(), "Your computer", "64 GB of memory", "Recommended for chat", best.Model.Name, "by "+best.Model.Traits.Maker, report.Download(best.File), "Get it running")
	for _, word := range []string{"token", "tok/s", "context", best.Quant.Name} {
		if strings.Contains(apptest.Text(f.View()), word) {
			t.Errorf("Home says %q", word)
		}
	}
	other := f.alternatives[0].suggestion
	test.Tap(f.alternatives[0])
	if f.advice.estimate.Model != other.Model || f.alternatives[0].suggestion.Summary != best {
		t.Errorf("%s is in front after a press on %s", f.advice.estimate.Model.Name, other.Model.Name)
	}
	for _, text := range []string{"Why?", f.list.Text, "Buying a computer?"} {
		apptest.Click(t, f.window, text)
	}
	if x := st.Result().Estimate; report.Title(&x.Summary) != report.Title(other.Summary) || !slices.Equal(f.visited, []string{"details", "list", "shop"}) {
		t.Errorf("it led to %v, with %s chosen", f.visited, x.Model.Name)
	}
	apptest.Click(t, f.window, "Get it running")
	apptest.Expect(t, apptest.Front(f.window), "Cancel")
}

func TestTheSampleStopsOnLeaving(t *testing.T) {
	f, st := open(t, 1272, 700)
	st.Detect()
	apptest.Click(t, f.window, "See how it feels")
	f.clock.Advance(float64(f.advice.estimate.Wait()) + 1)
	apptest.Expect(t, f.View(), "Writing…")
	if f.Leave(); f.clock.Running() {
		t.Error("the sample plays on")
	}
}

func TestWithNoUsableAgentItOffersAChat(t *testing.T) {
	f, st := open(t, 1272, 700)
	st.Detect()
	apptest.Click(t, f.window, "Coding")
	apptest.Expect(t, f.View(), "No model makes a usable coding agent", "The nearest for coding")
	apptest.Click(t, f.window, "See the best for chat")
	apptest.Expect(t, f.View(), "Recommended for chat")
}

func TestAnotherComputerHasNothingToStart(t *testing.T) {
	f, st := open(t, 1272, 700)
	st.Detect()
	st.Edit(func(s *settings.Settings) { s.Machine, s.GPU, s.Context = "typical", "4090", "32k" })
	if apptest.Expect(t, f.View(), "Another computer", "RTX 4090", "settings that you changed"); f.advice.start.Visible() {
		t.Error("it offers to run a model on a computer that is not here")
	}
	apptest.Click(t, f.window, "Back to my computer")
	apptest.Expect(t, f.View(), "Your computer", "Get it running")
	st.Edit(func(s *settings.Settings) { s.RAM = "1GB" })
	if apptest.Expect(t, f.View(), "It would take more memory"); f.advice.view.Visible() {
		t.Error("it advises a model where none runs")
	}
}

func TestItSaysThatItIsOffline(t *testing.T) {
	f, st := open(t, 1272, 700)
	st.Offline = func() bool { return true }
	st.Detect()
	apptest.Expect(t, f.View(), "You are offline", "Recommended for chat")
}

func TestTabReachesEverythingInTheLeastWindow(t *testing.T) {
	const width, height = 592, 360
	f, st := open(t, width, height)
	st.Detect()
	c := f.window.Canvas()
	c.FocusNext() // Change
	for _, want := range []widgets.Control{f.header.work, f.advice.start, f.advice.feel, f.advice.drive, f.advice.why, f.alternatives[0], f.alternatives[1], f.list, f.shop} {
		c.FocusNext()
		at := fyne.CurrentApp().Driver().AbsolutePositionForObject(want)
		if end := at.Add(want.Size()); c.Focused() != want || at.Y < 0 || end.Y > height || end.X > width {
			t.Errorf("%q is at %v, and a %T has the keyboard", apptest.Text(want), at, c.Focused())
		}
	}
}

func TestAnOldCatalogIsUpdatedAndItsNewsShown(t *testing.T) {
	f, st := open(t, 1272, 700)
	stand := &fakehub.Hub{}
	about := hub.Repo{ID: "Qwen/Qwen9-8B-GGUF", Created: catalog.Start().AddDate(0, 1, 0), Tags: []string{"conversational"}}
	if err := stand.Publish(about, catalog.ModelWithID("Qwen/Qwen3-8B"), t.TempDir()); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(stand)
	defer server.Close()
	defer catalog.Use(catalog.BuiltIn)
	st.Hub.Endpoint, st.Now = server.URL, func() time.Time { return catalog.Start().AddDate(0, 2, 0) }
	if st.Detect(); f.news.view.Visible() {
		t.Error("a month after its date, the catalog is called old")
	}
	st.Now = func() time.Time { return catalog.Start().AddDate(0, 3, 1) }
	st.Redraw()
	apptest.Click(t, f.window, "Look for new models")
	apptest.Click(t, f.window, "Update")
	apptest.Expect(t, apptest.Front(f.window), "1 new model", "Qwen9 8B, by Alibaba")
	apptest.Click(t, f.window, "Close")
	apptest.Click(t, f.window, "See what is new")
	if text := apptest.Text(f.View()); !strings.Contains(text, "not yet rated: Qwen9 8B") || strings.Contains(text, "months old") || !slices.Equal(f.visited, []string{"new"}) {
		t.Errorf("it led to %v from: %s", f.visited, text)
	}
}
