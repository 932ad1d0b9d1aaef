// Package models is the full list: every model that runs on a machine, the
// best first, and what using one of them will be like.
package models

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/measure"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
)

// Screen is the Models screen.
type Screen struct {
	state    *state.State
	view     *fyne.Container
	controls *toolbar
	top      *widgets.Page
	picks    *picks
	list     *list
	detail   *detail
	// side chooses between the list and the details where only one has room.
	side *widgets.Segmented

	add, check *widgets.Button
	adder      *adder
	// measure is nil until it is first opened.
	measure *measure.Panel
}

const (
	listSide = iota
	detailSide
	picksSide
)

var sides = []widgets.Segment{{Text: "List"}, {Text: "Details"}, {Text: "Picks"}}

// New builds the screen, and has it follow the state.
func New(st *state.State, clock widgets.Clock) *Screen {
	s := &Screen{state: st}
	s.side = widgets.NewSegmented(sides, func(int) {
		s.detail.stop()
		s.relayout()
	})
	open := func() {
		if s.side.Visible() {
			s.side.Choose(detailSide)
			widgets.Focus(s.side)
		}
	}
	s.newActions()
	s.controls = newToolbar(st, s.side, s.add, s.check, s.relayout)
	s.top = widgets.NewPage(s.controls.view)
	s.picks = newPicks(st, open)
	s.list = newList(st, open)
	s.detail = newDetail(st, clock)
	s.view = widgets.Arranged(s.place, s.top.View, s.picks.view, s.list.view, s.detail.view)
	st.Listen(s.update)
	return s
}

// View is what goes in the window.
func (s *Screen) View() fyne.CanvasObject { return s.view }

// Enter sets the runs beside fresh forecasts, since the machine may have been corrected.
func (s *Screen) Enter() {
	if s.check.On {
		s.state.ReloadRuns(func() {})
	}
}

// Leave stops whatever moves.
func (s *Screen) Leave() { s.detail.stop() }

// Find gives the search the keyboard.
func (s *Screen) Find() {
	s.ShowList()
	widgets.Focus(s.list.search)
}

// ShowChosen brings the chosen model's row and details into view.
func (s *Screen) ShowChosen() {
	s.setMeasuring(false)
	s.list.reveal()
	s.detail.tabs.Choose(0)
	if s.side.Visible() {
		s.side.Choose(detailSide)
	}
	widgets.Focus(s.detail.tabs)
}

// ShowList brings the list into view.
func (s *Screen) ShowList() {
	s.setMeasuring(false)
	s.side.Choose(listSide)
	widgets.Focus(s.list.table.Body)
}

// ShowNew lists the models that an update found.
func (s *Screen) ShowNew() {
	if s.ShowList(); !s.list.fresh.On {
		s.list.fresh.OnTapped()
	}
}

func (s *Screen) update() {
	s.controls.update()
	s.picks.update()
	s.list.update()
	s.detail.update()
	if s.check.On {
		s.measure.Update()
	}
	s.relayout()
}

func (s *Screen) relayout() { widgets.Relayout(s.view) }

// offerSides shows the choice of side in a narrow window. In one that is low
// too, the picks become a side of their own.
func (s *Screen) offerSides(narrow, low bool) {
	widgets.ShowIf(s.side, narrow)
	offered := sides[:picksSide]
	if narrow && low {
		offered = sides
	}
	if len(offered) != len(s.side.Segments) {
		s.side.Segments = offered
		s.side.Mark(s.side.Selected % len(offered))
	}
}

func (s *Screen) place(size fyne.Size) {
	const (
		bothSides, leastDetail, mostDetail = 1040, 490, 620
		lowWindow, roomForReasons          = 440, 480
		margin, mostForControls            = 12, 0.6
	)
	narrow, low := size.Width < bothSides, size.Height < lowWindow
	s.offerSides(narrow, low)
	s.nameActions(narrow)
	s.controls.setTight(narrow && low)
	s.detail.setTight(narrow && low)
	top := min(widgets.HeightAt(s.controls.view, size.Width), size.Height*mostForControls)
	widgets.Put(s.top.View, widgets.Box{W: size.Width, H: top})

	left := widgets.Box{X: margin, Y: top, W: size.Width - 2*margin, H: size.Height - top - margin}
	right := left
	if !narrow {
		right.W = min(max(left.W*0.38, leastDetail), mostDetail)
		left.W -= right.W + look.Gap
		right.X = left.X + left.W + look.Gap
	}
	listed, onlyPicks := !narrow || s.side.Selected == listSide, s.side.Selected == picksSide
	if s.measure != nil {
		widgets.ShowIf(s.measure.View, listed && s.check.On)
		widgets.Put(s.measure.View, left)
		listed = listed && !s.check.On
	}
	widgets.ShowIf(s.list.view, listed)
	widgets.ShowIf(s.picks.view, onlyPicks || (listed && (!narrow || !low)))
	widgets.ShowIf(s.detail.view, !narrow || s.side.Selected == detailSide)
	widgets.Put(s.detail.view, right)

	s.picks.setBrief(listed && left.H < roomForReasons)
	if picked := widgets.HeightAt(s.picks.view, left.W); picked > 0 {
		widgets.Put(s.picks.view, widgets.Box{X: left.X, Y: left.Y, W: left.W, H: picked})
		left.Y, left.H = left.Y+picked+look.Gap, max(left.H-picked-look.Gap, 0)
	}
	widgets.Put(s.list.view, left)
}
