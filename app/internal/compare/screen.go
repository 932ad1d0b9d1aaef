// Package compare is the buyer's screen: machines side by side, a race between
// them, and the tabs that find hardware.
package compare

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/shop"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/compare"
	buying "tokcast/internal/feature/shop"
)

// view is what a tab shows. It fills the screen under the tabs, margins included.
type view interface {
	View() fyne.CanvasObject
	Enter()
	Leave()
}

// tab is a view that is built on the first visit.
type tab struct {
	title string
	build func() view
}

// tabs lists the screen's views.
func (s *Screen) tabs() []tab {
	return []tab{
		{sidesTitle, func() view { return s.boardTab(newSides) }},
		{raceTitle, func() view { return s.boardTab(newRace) }},
		{buyTitle, func() view {
			return shop.NewBudget(s.state, shop.Ways{Compare: s.lineUp(sidesTitle), Race: s.lineUp(raceTitle), Upgrade: func() { s.turnTo(upgradeTitle) }})
		}},
		{"Find hardware", func() view { return shop.NewFind(s.state) }},
		{upgradeTitle, func() view { return shop.NewUpgrade(s.state) }},
	}
}

// Screen is the Compare screen.
type Screen struct {
	state      *state.State
	clock      widgets.Clock
	view, body *fyne.Container
	choice     *widgets.Segmented
	built      []view
	shown      view
	board      *board
}

// New builds the screen, with its first tab open.
func New(st *state.State, clock widgets.Clock) *Screen {
	s := &Screen{state: st, clock: clock}
	var segments []widgets.Segment
	for _, t := range s.tabs() {
		segments = append(segments, widgets.Segment{Text: t.title})
	}
	s.built = make([]view, len(segments))
	s.choice = widgets.NewSegmented(segments, s.open)
	s.choice.Tabs = true
	s.body = widgets.Arranged(func(size fyne.Size) {
		for _, object := range s.body.Objects {
			widgets.Put(object, widgets.Box{W: size.Width, H: size.Height})
		}
	})
	s.view = widgets.Arranged(func(size fyne.Size) {
		top := look.Tight + s.choice.MinSize().Height
		widgets.Put(s.choice, widgets.Box{X: margin, Y: look.Tight, W: size.Width - 2*margin, H: top - look.Tight})
		widgets.Put(s.body, widgets.Box{Y: top, W: size.Width, H: max(size.Height-top, 0)})
	}, s.choice, s.body)
	s.open(0)
	return s
}

const margin = 12

const sidesTitle, raceTitle, buyTitle, upgradeTitle = "Side by side", "Race", "What to buy", "Upgrade"

// WhatToBuy opens that tab.
func (s *Screen) WhatToBuy() { s.turnTo(buyTitle) }

func (s *Screen) turnTo(title string) {
	s.choice.Choose(slices.IndexFunc(s.tabs(), func(t tab) bool { return t.title == title }))
	widgets.Focus(s.choice)
}

// lineUp puts builds on the board, with their models, and opens a tab of it.
func (s *Screen) lineUp(title string) func([]buying.Build) {
	return func(builds []buying.Build) {
		b := s.board
		b.models, b.current, b.ownQuants, b.runtime = nil, 0, true, string(builds[0].Estimator.Options().Runtime)
		b.editLineup(func(l *compare.Lineup) {
			l.Choices = nil
			for _, build := range builds {
				l.Add(compare.ChoiceOf(build.Typed, 0))
				if !slices.Contains(b.models, build.Estimate.Model) {
					b.models = append(b.models, build.Estimate.Model)
				}
			}
		})
		b.choose(b.models[0])
		s.turnTo(title)
	}
}

// View is what goes in the window.
func (s *Screen) View() fyne.CanvasObject { return s.view }

// Enter brings the open tab up to date.
func (s *Screen) Enter() { s.shown.Enter() }

// Leave stops whatever moves.
func (s *Screen) Leave() { s.shown.Leave() }

func (s *Screen) open(index int) {
	if s.shown != nil {
		s.Leave()
	}
	if s.built[index] == nil {
		s.built[index] = s.tabs()[index].build()
	}
	s.shown = s.built[index]
	s.body.Objects = []fyne.CanvasObject{s.shown.View()}
	s.Enter()
	widgets.Relayout(s.view)
	s.body.Refresh()
}
