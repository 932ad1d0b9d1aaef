// Package capacity is the screen that shows what happens when people share the machine.
package capacity

import (
	"context"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/feature/capacity"
)

const margin = 12

// Screen is the Capacity screen.
type Screen struct {
	controls.Follower
	state    *state.State
	view     *fyne.Container
	controls *toolbar
	form     *form
	results  *results
	// The controls, the results and the form each scroll by themselves.
	top, main, side *widgets.Page

	run state.Task
	// asked is what the run under way, or else the last one, is for.
	asked question
}

// question is all that a plan follows from.
type question struct {
	estimate *estimator.Estimate
	options  capacity.Options
}

// New builds the screen. It follows the state while it is in view.
func New(st *state.State) *Screen {
	s := &Screen{state: st, controls: newToolbar(st)}
	s.results = newResults(s.controls.take)
	s.form = newForm(s.Update)
	s.top, s.main, s.side = widgets.NewPage(s.controls.view), widgets.NewPage(s.results.view), widgets.NewPage(s.form.view)
	s.view = widgets.Arranged(s.place, s.top.View, s.main.View, s.side.View)
	s.Follow(st, s.update, s.cancel)
	return s
}

// View is what goes in the window.
func (s *Screen) View() fyne.CanvasObject { return s.view }

func (s *Screen) cancel() {
	if s.run.Running() {
		s.run.Abandon()
		s.asked = question{}
	}
}

func (s *Screen) update() {
	s.controls.update()
	if result := s.state.Result(); result != nil {
		s.ask(result.Detail, question{result.Estimate, s.form.options()})
	}
	widgets.Relayout(s.view)
}

func (s *Screen) ask(e *estimator.Estimator, q question) {
	if q == s.asked {
		return
	}
	s.asked = q
	s.results.await()
	var plan *capacity.Plan
	s.run.Start(s.state, func(ctx context.Context) (err error) {
		plan, err = q.options.Plan(ctx, e, q.estimate)
		return err
	}, func(err error) {
		s.form.show(plan, err)
		s.results.show(plan, err)
		unserved := capacity.Unfit(q.estimate) || (err == nil && !plan.Result.Served())
		if widgets.ShowIf(s.results.offer.view, unserved); unserved {
			s.findSubstitute(e, q)
		}
		widgets.Relayout(s.view)
	})
}

// findSubstitute follows the plan, which need not wait for it.
func (s *Screen) findSubstitute(e *estimator.Estimator, q question) {
	var found *capacity.Substitute
	models := s.state.Models().Models()
	s.run.Start(s.state, func(ctx context.Context) (err error) {
		found, err = q.options.Substitute(ctx, e, models)
		return err
	}, func(err error) {
		s.results.offer.show(found, q.estimate, err)
		widgets.Relayout(s.view)
	})
}

func (s *Screen) place(size fyne.Size) {
	const wide, twoFields, oneField, mostForControls = 900, 292, 176, 0.5
	// The answer's label names the hardware too.
	widgets.ShowIf(s.controls.machine.Summary, size.Width >= wide)
	top := min(widgets.HeightAt(s.controls.view, size.Width), size.Height*mostForControls)
	side := float32(twoFields)
	if size.Width < wide {
		side = oneField
	}
	height := size.Height - top - margin
	widgets.Put(s.top.View, widgets.Box{W: size.Width, H: top})
	widgets.Put(s.main.View, widgets.Box{X: margin, Y: top, W: size.Width - side - 2*margin - look.Gap, H: height})
	widgets.Put(s.side.View, widgets.Box{X: size.Width - side - margin, Y: top, W: side, H: height})
}
