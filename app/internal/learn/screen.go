// Package learn is the Learn screen: the lessons, with the user's own figures,
// and the glossary.
package learn

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/lessons"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

const (
	glossaryTitle = "Glossary"
	// The contents shrink to their numbers in a narrow window.
	wideContents, narrowContents = 200, 46
)

// Screen is the Learn screen.
type Screen struct {
	controls.Follower
	state       *state.State
	view, stage *fyne.Container
	picker      *controls.MachinePicker
	problem     *widgets.Paragraph
	contents    *contents
	lesson      *lesson
	// glossary is nil until it is first opened.
	glossary *glossary
}

// New builds the screen. It follows the state from Enter to Leave.
func New(st *state.State, clock widgets.Clock) *Screen {
	s := &Screen{state: st, stage: container.NewStack(), picker: controls.NewMachinePicker(st.Edit, st.Library().Saved), problem: widgets.NewProblem()}
	s.contents = &contents{passed: map[int]bool{}, onOpen: s.open, onKey: func(e *fyne.KeyEvent) bool { return s.page().ScrollByKey(e) }}
	for _, l := range lessons.All() {
		s.contents.titles = append(s.contents.titles, l.Title())
	}
	s.contents.titles = append(s.contents.titles, glossaryTitle)
	s.contents.Extend(s.contents)
	s.lesson = newLesson(st, clock, func(index int) {
		s.contents.passed[index] = true
		s.contents.Refresh()
	}, func(next int) {
		s.open(next)
		widgets.Focus(s.contents)
	})
	top := widgets.Column(look.Gap, s.picker.View, s.problem)
	s.view = widgets.Arranged(func(size fyne.Size) {
		const x, y, roomy = 12, 10, 860
		side, width := float32(wideContents), size.Width-2*x
		if size.Width < roomy {
			side = narrowContents
		}
		below := y + widgets.HeightAt(top, width) + look.Gap
		widgets.Put(top, widgets.Box{X: x, Y: y, W: width, H: below - y - look.Gap})
		widgets.Put(s.contents, widgets.Box{X: x, Y: below, W: side, H: size.Height - below - y})
		widgets.Put(s.stage, widgets.Box{X: x + side + look.Gap, Y: below, W: width - side - look.Gap, H: size.Height - below - y})
	}, top, s.contents, s.stage)
	s.stage.Objects = []fyne.CanvasObject{s.lesson.page.View}
	s.Follow(st, s.update, s.lesson.rest)
	return s
}

// View is what goes in the window.
func (s *Screen) View() fyne.CanvasObject { return s.view }

// Find opens the glossary at its search.
func (s *Screen) Find() {
	s.open(len(lessons.All()))
	widgets.Focus(s.glossary.search)
}

// Teach opens a term's lesson, with the term at its top.
func (s *Screen) Teach(term report.Term) {
	s.turn(lessons.Index(term.Lesson))
	s.lesson.open(s.contents.current, &term)
	widgets.Focus(s.contents)
}

// Contents is the list of lessons, which takes the keyboard on arrival.
func (s *Screen) Contents() fyne.Focusable { return s.contents }

// Teaches reports whether a term's lesson is in view.
func (s *Screen) Teaches(term report.Term) bool {
	return s.InView() && s.contents.current == lessons.Index(term.Lesson)
}

func (s *Screen) atGlossary() bool { return s.contents.current == len(lessons.All()) }

func (s *Screen) page() *widgets.Page {
	if !s.atGlossary() {
		return s.lesson.page
	}
	if s.glossary == nil {
		s.glossary = newGlossary(s.Teach)
	}
	return s.glossary.page
}

func (s *Screen) open(index int) {
	if s.turn(index); !s.atGlossary() {
		s.lesson.open(index, nil)
	}
}

func (s *Screen) turn(index int) {
	s.lesson.rest()
	s.contents.current = index
	s.contents.Refresh()
	if view := s.page().View; s.stage.Objects[0] != view {
		s.stage.Objects[0] = view
		s.stage.Refresh()
	}
}

func (s *Screen) update() {
	s.problem.Set(widgets.Sentence(s.state.Err()))
	if result := s.state.Result(); result != nil {
		s.picker.Show(result.Settings, new(result.Estimator.Machine()))
	}
	if !s.atGlossary() {
		s.lesson.fill(false)
	}
	widgets.Relayout(s.view)
}
