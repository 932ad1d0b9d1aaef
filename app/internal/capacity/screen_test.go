package capacity

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/settings"
)

func open(t *testing.T, width, height float32) *Screen {
	apptest.Start(t)
	s := New(apptest.NewState(t, &apptest.Computer{Machine: catalog.Typical()}))
	apptest.Show(t, s.View(), width, height)
	s.Enter()
	apptest.Expect(t, s.View(), "Reading this computer")
	s.state.Edit(func(to *settings.Settings) { to.GPU = "4090" })
	s.state.Detect()
	choose(t, s, "llama 3.1 8b")
	return s
}

func choose(t *testing.T, s *Screen, name string) {
	model, err := catalog.FindModel(name)
	if err != nil {
		t.Fatal(err)
	}
	s.state.Choose(model, nil)
}

func (s *Screen) enter(name, text string) { s.form.fields[name].entry.SetText(text) }

func TestTheWindowGivesTheTerminalsAnswer(t *testing.T) {
	s := open(t, 1298, 768)
	s.enter("users", "200")
	s.enter("replicas", "2")
	result := s.state.Result()
	plan, err := capacity.Options{Users: "200", Replicas: "2"}.Plan(t.Context(), result.Detail, result.Estimate)
	if err != nil {
		t.Fatal(err)
	}
	apptest.Expect(t, s.View(), plan.Answer(), plan.Verdict(), plan.Label(), "Goodput", "ITL", "P99", "against users", "Queue Read Write")
	if test.Tap(s.results.copy); fyne.CurrentApp().Clipboard().Content() != plan.Command().Line {
		t.Errorf("copied %q", fyne.CurrentApp().Clipboard().Content())
	}
}

func TestControlsChangeTheAnswer(t *testing.T) {
	s := open(t, 1298, 768)
	s.form.slider.SetValue(0)
	apptest.Expect(t, s.View(), "With 1 user,")
	s.form.kind.Choose(1)
	s.form.slider.SetValue(s.form.slider.Max)
	apptest.Expect(t, s.View(), "the queue grows without end", "against the rate")
	s.form.kind.Choose(0)
	s.controls.work.Workload.Choose(1)
	s.controls.quant.Choose(0)
	apptest.Expect(t, s.View(), "With 1 user,", "of 32K", "8B "+s.controls.quant.Options[0])
}

func TestRefusalsTakeThePlaceOfTheFigures(t *testing.T) {
	s := open(t, 1298, 768)
	s.enter("users", "100001")
	apptest.Expect(t, s.View(), "out of range", "Users (!)")
	if strings.Contains(apptest.Text(s.View()), "Goodput") {
		t.Error("the old figures still stand")
	}
	s.enter("users", "")
	apptest.Expect(t, s.View(), "With 12 users")
	choose(t, s, "kimi-k3")
	apptest.Expect(t, s.View(), "can never fit")
}

func TestAModelThatServesIsOnePressAway(t *testing.T) {
	for _, model := range []string{"qwen3:32b", "kimi-k3"} {
		s := open(t, 1298, 768)
		choose(t, s, model)
		apptest.Expect(t, s.View(), "The best-rated model that serves 12 users here")
		test.Tap(s.results.offer.take)
		if !s.results.planned.Visible() || s.results.offer.view.Visible() || fyne.CurrentApp().Driver().CanvasForObject(s.view).Focused() != s.controls.model {
			t.Errorf("in place of %s: %s", model, apptest.Text(s.View()))
		}
	}
}

func TestAChangeCancelsTheOldRun(t *testing.T) {
	s := open(t, 1298, 768)
	finishOld := apptest.Hold(s.state)
	s.enter("users", "30")
	apptest.Expect(t, s.View(), "Simulating")
	s.enter("users", "7")
	finishOld()
	apptest.Expect(t, s.View(), "With 7 users,")
}

func TestNothingRunsOutOfView(t *testing.T) {
	s := open(t, 1298, 768)
	finish := apptest.Hold(s.state)
	s.enter("users", "30")
	s.Leave()
	finish()
	s.state.Background = func(_, _ func()) { t.Error("a run began") }
	s.state.Edit(func(to *settings.Settings) { to.Workload = "writing" })
	s.state.Background = nil
	s.Enter()
	apptest.Expect(t, s.View(), "With 30 users,", "of 16K")
}

func TestEveryTermIsExplainedAndNoTextIsCutOff(t *testing.T) {
	for _, size := range []fyne.Size{{Width: 1298, Height: 700}, {Width: 615, Height: 350}} {
		s := open(t, size.Width, size.Height)
		if shown := s.controls.machine.Summary.Visible(); shown != (size.Width > 900) {
			t.Errorf("at a width of %v, the machine's parts are shown: %v", size.Width, shown)
		}
		for _, page := range []*widgets.Page{s.top, s.main, s.side} {
			apptest.Walk(page.View, func(o fyne.CanvasObject, at fyne.Position) {
				if text, ok := o.(*canvas.Text); ok && (at.X < 0 || at.X+text.MinSize().Width > page.View.Size().Width+1 || strings.HasSuffix(text.Text, "…")) {
					t.Errorf("at a width of %v, %q is cut off", size.Width, text.Text)
				}
				if term, ok := o.(*widgets.Term); ok && term.Meaning == "" {
					t.Errorf("%s has no explanation", term.Name)
				}
			})
		}
	}
}
