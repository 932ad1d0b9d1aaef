package learn

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/lessons"
	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

type fixture struct {
	*Screen
	t      *testing.T
	window fyne.Window
	clock  *apptest.Clock
}

func undetected(t *testing.T) *fixture {
	apptest.Start(t)
	f := &fixture{t: t, clock: &apptest.Clock{}}
	f.Screen = New(apptest.NewState(t, &apptest.Computer{Machine: catalog.Typical()}), f.clock)
	f.window = apptest.Show(t, f.View(), 1272, 700)
	f.Enter()
	return f
}

func onCard(t *testing.T) *fixture {
	f := undetected(t)
	f.state.Detect()
	f.state.Edit(func(s *settings.Settings) { s.GPU = "RTX 4090" })
	model, err := catalog.FindModel("Qwen/Qwen3-8B")
	if err != nil {
		t.Fatal(err)
	}
	f.state.Choose(model, nil)
	return f
}

func (f *fixture) expect(texts ...string) {
	f.t.Helper()
	apptest.Expect(f.t, f.window.Content(), texts...)
}

func (f *fixture) click(texts ...string) {
	f.t.Helper()
	for _, text := range texts {
		apptest.Click(f.t, f.window, text)
	}
}

func TestFollowsTheMachineAndTheModel(t *testing.T) {
	f := undetected(t)
	f.expect("Lesson 1 of 10", "Until your computer has been read")
	f.state.Detect()
	if f.expect(report.Label(f.state.Result().Estimate)); f.lesson.notice.Visible() {
		t.Error("the notice outlasts detection")
	}
	f.state.Edit(func(s *settings.Settings) { s.RAM = "1GB" })
	f.expect("No model fits this machine")
	f.click("Will it fit?")
	f.expect("It does not fit.")
}

func TestTappingASpeedPlaysItUntilHidden(t *testing.T) {
	f := onCard(t)
	for name, hide := range map[string]func(){"leaving": f.Leave, "the next lesson": func() { f.click("Will it fit?") }, "the glossary": f.Find} {
		f.Enter()
		f.click("Tokens and speed", "100", "20")
		f.clock.Advance(1.05)
		f.expect("Writing at 20 tok/s", strings.TrimSpace(report.SampleText(20)), "20 s")
		if hide(); f.clock.Running() {
			t.Errorf("the player runs on after %s", name)
		}
	}
}

func TestEveryControlResponds(t *testing.T) {
	f := onCard(t)
	for i, lesson := range lessons.All() {
		f.open(i)
		f.expect(lesson.Title(), "Try it", "Quick check")
		exhibit := f.lesson.exhibit
		for row := len(exhibit.controls.rows) - 1; row >= 0; row-- {
			c := exhibit.controls.rows[row]
			shown := func() string {
				return apptest.Text(exhibit.figures) + apptest.Text(exhibit.ladder) + apptest.Text(exhibit.outcome)
			}
			before, key, target := shown(), fyne.KeyLeft, fyne.Focusable(c.segmented)
			if c.Chosen == 0 {
				key = fyne.KeyRight
			}
			if c.Slider {
				target = c.slider
			}
			if apptest.Press(target, key); shown() == before || exhibit.controls.rows[row] != c {
				t.Errorf("%s: %s changes nothing, or was replaced under the keyboard", lesson.ID, c.Name)
			}
		}
	}
}

func TestCheckExplainsAndIsRemembered(t *testing.T) {
	f := onCard(t)
	f.click("3 seconds")
	if f.expect("Not quite.", "That would take 200 tok/s"); f.contents.passed[0] {
		t.Error("a wrong answer passed")
	}
	f.click("30 seconds")
	f.expect("Right.", "about 450 words")
	f.click("Next: Will it fit?")
	if f.expect("Lesson 2 of 10"); f.lesson.check.why.Visible() || !f.contents.passed[0] {
		t.Error("the answer went to the wrong lesson")
	}
	apptest.Press(f.window.Canvas().Focused(), fyne.KeyUp)
	f.expect("Lesson 1 of 10", "Right.")
}

func TestGlossary(t *testing.T) {
	f := onCard(t)
	if f.glossary != nil {
		t.Error("the glossary was built before it was opened")
	}
	if f.Find(); len(f.glossary.list.Objects) != len(report.Glossary()) {
		t.Errorf("it lists %d terms", len(f.glossary.list.Objects))
	}
	test.Type(f.window.Canvas().Focused(), "zebra")
	f.expect("No term matches")
	f.glossary.search.SetText("kv CACHE")
	f.click("KV cache")
	f.expect("Lesson 2 of 10", report.Explain("KV cache"))

	f.Find()
	f.glossary.search.SetText("goodput")
	apptest.Press(f.glossary.search, fyne.KeyReturn)
	f.expect("Lesson 8 of 10", report.Explain("Goodput"))
}

func TestNothingIsCutOffInTheSmallestWindow(t *testing.T) {
	const width = 592
	f := onCard(t)
	f.window.Resize(fyne.NewSize(width, 360))
	for i := range f.contents.titles {
		f.open(i)
		apptest.Walk(f.View(), func(o fyne.CanvasObject, at fyne.Position) {
			if right := at.X + o.Size().Width; right > width+1 {
				t.Errorf("%s: a %T ends at %.0f", f.contents.titles[i], o, right)
			}
		})
	}
}
