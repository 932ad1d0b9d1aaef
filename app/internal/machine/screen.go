// Package machine is the Machine screen: every figure of a machine with its
// origin, corrections, the speed test, and the user's saved machines.
package machine

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

// Screen is the Machine screen.
type Screen struct {
	state    *state.State
	page     *widgets.Page
	body     *fyne.Container
	picker   *controls.MachinePicker
	actions  *actions
	notices  *controls.Notices
	problem  *widgets.Paragraph
	sheet    *sheet
	forecast *forecast
	test     *speedTest
	now      *rightNow
	saved    *savedList
	away     bool
}

// New builds the screen, and has it follow the state.
func New(st *state.State) *Screen {
	const sideWidth = 340
	s := &Screen{
		state: st, picker: controls.NewMachinePicker(st.Edit, st.Library().Saved), notices: controls.NewNotices(st),
		problem: widgets.NewProblem(), forecast: newForecast(), test: newSpeedTest(st), now: newRightNow(st), saved: newSavedList(st),
	}
	s.actions = newActions(st, s.relayout)
	s.sheet = newSheet(st, s.actions.copy)
	s.body = widgets.Beside(sideWidth, s.sheet.view, widgets.Column(look.Gap, s.forecast.view, s.test.view, s.now.view, s.saved.view))
	top := append([]widgets.Item{{Object: s.picker.Name}, {Object: s.picker.Summary, Width: 160, Grows: true}}, s.actions.items()...)
	s.page = widgets.NewPage(widgets.Inset(12, 10, widgets.Column(look.Gap, widgets.Row(look.Gap, top...), s.notices.View, s.problem, s.actions.exported, s.body)))
	st.Listen(s.update)
	st.ListenToProgress(s.update)
	return s
}

// View is what goes in the window.
func (s *Screen) View() fyne.CanvasObject { return s.page.View }

// Enter catches up, also with what another program has stored.
func (s *Screen) Enter() {
	s.away = false
	s.update()
	s.state.Change(func(l *machines.Library) error {
		l.Reload()
		return l.Problem()
	}, reportTo(s.state))
}

// Leave keeps what was being typed, and stops following the state.
func (s *Screen) Leave() {
	commit(s.sheet.rows)
	s.away = true
}

func (s *Screen) update() {
	if s.away {
		return
	}
	result := s.state.Result()
	s.notices.Update()
	s.problem.Set(widgets.Sentence(s.state.Err()))
	s.actions.update()
	if widgets.ShowIf(s.body, result != nil); result != nil {
		machine, here := result.Estimator.Machine(), settings.IsThis(result.Settings.Machine)
		s.picker.Show(result.Settings, &machine)
		s.sheet.update(result)
		s.forecast.update(result)
		s.test.update(here)
		s.now.update(here)
		s.saved.update(result.Settings.Machine)
	}
	s.relayout()
}

func (s *Screen) relayout() { widgets.Relayout(s.page.View) }

// reportTo makes a notice of a failure that has no place of its own.
func reportTo(st *state.State) func(error) {
	return func(err error) {
		if err != nil {
			st.Report(err)
		}
	}
}

func use(st *state.State, name string) {
	st.Edit(func(s *settings.Settings) { state.UseMachine(s, name) })
}

// altered reports whether the settings put other parts into their base machine.
func altered(s settings.Settings) bool {
	s.Machine = ""
	for _, field := range s.Fields() {
		if field.Group == settings.OfMachine && *field.Value != "" {
			return true
		}
	}
	return false
}

// titled is a card's heading, with its button.
func titled(title string, button *widgets.Button) fyne.CanvasObject {
	return widgets.Row(look.Gap, widgets.Item{Object: widgets.NewParagraph(title, look.Lead), Width: 100, Grows: true}, widgets.Item{Object: button})
}
