package app

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/lessons"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

const learnTitle = "Learn"

// teacher is the screen that has the lessons.
type teacher interface {
	Teach(report.Term)
	Teaches(report.Term) bool
	Contents() fyne.Focusable
}

// newTips makes the tooltip, which leads from a term to its lesson. It does not
// lead away from an open form, nor to the lesson in view.
func (s *shell) newTips(c fyne.Canvas) *widgets.TipLayer {
	tips := widgets.NewTipLayer()
	index := slices.IndexFunc(s.destinations, func(d destination) bool { return d.title == learnTitle })
	tips.Lesson = func(term report.Term) (title string, open func()) {
		if learn, ok := s.built[s.current].(teacher); c.Overlays().Top() != nil || (ok && learn.Teaches(term)) {
			return "", nil
		}
		return lessons.All()[lessons.Index(term.Lesson)].Title(), func() {
			s.open(index)
			if learn, ok := s.built[index].(teacher); ok {
				learn.Teach(term)
				c.Focus(learn.Contents())
			}
		}
	}
	return tips
}
