// Package home is the first screen: this computer, the work, and a model to start with, in plain words.
package home

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/launch"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

// Ways lead to the other screens.
type Ways struct {
	// Details shows the chosen model, List all models, New the new ones, and Shop what to buy.
	Details, List, New, Shop func()
}

// Screen is the Home screen.
type Screen struct {
	controls.Follower
	state       *state.State
	view, offer *fyne.Container

	header       *header
	advice       *advice
	alternatives [2]*alternative
	list, shop   *widgets.Button
	news         *news
	// preferred is the alternative that the user brought to the front, if any.
	preferred *catalog.Model
	// advised is the ranking in view. A new one brings its best to the front.
	advised *estimator.Ranking
}

// New builds the screen, and has it follow the state.
func New(st *state.State, clock widgets.Clock, ways Ways) *Screen {
	s := &Screen{state: st, header: newHeader(st), offer: newOffer(st), news: newNews(st, ways.New)}
	s.advice = newAdvice(st, clock, ways.Details, s.relayout)
	for i := range s.alternatives {
		s.alternatives[i] = newAlternative(s.prefer)
	}
	s.list, s.shop = onward("", ways.List), onward("Buying a computer?", ways.Shop)
	const gap, leastAlternative = 14, 240
	content := widgets.Column(gap, s.header.view, launch.NewRunning(st).View, s.advice.view,
		widgets.Grid(leastAlternative, gap, s.alternatives[0], s.alternatives[1]), s.offer,
		widgets.Row(look.Gap, widgets.Item{Object: s.list}, widgets.Item{Object: s.shop}), s.news.view,
	)
	s.view = widgets.NewPage(widgets.Centered(widest, look.Margin, content)).View
	s.Follow(st, s.update, s.advice.closePlayer)
	return s
}

// widest keeps the lines short enough to read.
const widest = 860

func onward(text string, open func()) *widgets.Button {
	b := widgets.NewButton(text, nil, open)
	b.After = theme.NavigateNextIcon()
	return b
}

// View is what goes in the window.
func (s *Screen) View() fyne.CanvasObject { return s.view }

func (s *Screen) relayout() { widgets.Relayout(s.view) }

func (s *Screen) prefer(model *catalog.Model) {
	s.preferred = model
	s.update()
	widgets.Reveal(s.advice.view)
}

func (s *Screen) update() {
	result := s.state.Result()
	s.header.update(result)
	var all []report.Suggestion
	if result != nil {
		if result.Ranking != s.advised {
			s.advised, s.preferred = result.Ranking, nil
		}
		all = report.Suggestions(result.Ranking, result.Estimator.Workload())
		s.list.Set(listTitle(len(listing.Rows(result.Ranking, listing.Query{}))), nil)
	}
	if i := slices.IndexFunc(all, func(one report.Suggestion) bool { return one.Model == s.preferred }); i > 0 {
		all[0], all[i] = all[i], all[0]
	}
	if widgets.ShowIf(s.advice.view, len(all) > 0); len(all) > 0 {
		s.advice.show(result, all[0])
	}
	for i, a := range s.alternatives {
		if widgets.ShowIf(a, i+1 < len(all)); i+1 < len(all) {
			a.show(all[i+1])
		}
	}
	widgets.ShowIf(s.offer, len(all) > 0 && worthOffering(s.state, s.advice.estimate))
	s.news.update(s.state)
	widgets.ShowIf(s.list, result != nil)
	widgets.ShowIf(s.shop, result != nil)
	s.relayout()
}

func listTitle(running int) string {
	if running < 2 {
		return "All models"
	}
	return fmt.Sprintf("All %d models that run here", running)
}
