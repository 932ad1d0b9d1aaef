package compare

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
	"tokcast/internal/machine/prices"
)

// board holds what is compared, under the controls that the side-by-side view
// and the race share.
type board struct {
	state  *state.State
	clock  widgets.Clock
	lineup compare.Lineup
	prices prices.List
	models []*catalog.Model
	// current indexes the model in view.
	current int
	// quants holds the quantizations that the user chose.
	quants    map[*catalog.Model]string
	ownQuants bool
	runtime   string
	// ownLineup says that the user has chosen the machines.
	ownLineup bool

	// comparison is nil until this computer has been read, and where err is set.
	comparison *compare.Comparison
	err        error

	view, content *fyne.Container
	page          *widgets.Page
	controls      *toolbar
	cards         *cards
	// shown is nil while the board is out of view.
	shown pane
}

// pane is what the board shows under its controls.
type pane interface {
	view() fyne.CanvasObject
	show(*compare.Comparison, *compare.Round)
	stop()
}

// boardTab shows one pane of the board.
type boardTab struct {
	*board
	pane pane
}

func (s *Screen) boardTab(newPane func(*board) pane) view {
	if s.board == nil {
		s.board = newBoard(s.state, s.clock)
	}
	return boardTab{s.board, newPane(s.board)}
}

func (t boardTab) View() fyne.CanvasObject { return t.view }

// Enter takes up the prices and the model that other views may have changed.
func (t boardTab) Enter() {
	t.shown, t.content.Objects = t.pane, []fyne.CanvasObject{t.pane.view()}
	t.readPrices()
	if result := t.state.Result(); result != nil && t.state.HasChosen() {
		t.put(result.Estimate.Model)
	}
	t.update()
	t.page.ScrollToTop()
}

func (t boardTab) Leave() {
	t.pane.stop()
	t.shown = nil
}

func newBoard(st *state.State, clock widgets.Clock) *board {
	b := &board{state: st, clock: clock, quants: map[*catalog.Model]string{}, content: widgets.Column(0)}
	var err error
	if b.lineup, err = compare.Stored(st.Store).Load(); err != nil {
		st.Report(err)
	}
	b.ownLineup = len(b.lineup.Choices) > 0
	b.controls, b.cards = newToolbar(b), newCards(b)
	b.page = widgets.NewPage(widgets.Inset(margin, 2, widgets.Column(look.Gap, b.cards.view, b.content, widgets.Tall(func(float32) float32 { return 2 }, widgets.Column(0)))))
	top := widgets.NewPage(b.controls.view)
	b.view = widgets.Arranged(func(size fyne.Size) {
		height := min(widgets.HeightAt(b.controls.view, size.Width), size.Height/2)
		widgets.Put(top.View, widgets.Box{W: size.Width, H: height})
		widgets.Put(b.page.View, widgets.Box{Y: height, W: size.Width, H: size.Height - height})
	}, top.View, b.page.View)
	st.Listen(b.update)
	return b
}

func (b *board) readPrices() {
	var err error
	if b.prices, err = prices.Open(b.state.Store).List(); err != nil && !slices.Contains(b.state.Notices(), widgets.Sentence(err)) {
		b.state.Report(err)
	}
}

// put brings a model into view, in the place of the present one unless it is listed.
func (b *board) put(model *catalog.Model) {
	switch i := slices.Index(b.models, model); {
	case i >= 0:
		b.current = i
	case len(b.models) == 0:
		b.models = []*catalog.Model{model}
	default:
		b.models[b.current] = model
	}
}

// choose shows a model here and on the other screens.
func (b *board) choose(model *catalog.Model) {
	b.put(model)
	b.state.Choose(model, nil)
}

// editLineup changes the machines, and keeps them for the next run.
func (b *board) editLineup(edit func(*compare.Lineup)) {
	edit(&b.lineup)
	b.ownLineup = true
	kept := compare.Lineup{Choices: slices.Clone(b.lineup.Choices)}
	b.update()
	b.state.Change(func(*machines.Library) error { return compare.Stored(b.state.Store).Save(kept) }, func(err error) {
		if err != nil {
			b.state.Report(err)
		}
	})
}

func (b *board) update() {
	if b.shown == nil {
		return
	}
	if result := b.state.Result(); result != nil {
		if len(b.models) == 0 {
			b.put(result.Estimate.Model)
		}
		if !b.ownLineup {
			b.lineup = b.startWith(result.Settings)
		}
		b.mendLineup()
		b.comparison, b.err = compare.New(b.state.Home(), b.request(result.Settings))
	}
	b.controls.update()
	b.cards.update()
	if widgets.ShowIf(b.content, b.comparison != nil); b.comparison != nil {
		b.shown.show(b.comparison, b.round())
	} else {
		b.shown.stop()
	}
	b.relayout()
}

func (b *board) relayout() { widgets.Relayout(b.view) }

func (b *board) round() *compare.Round { return b.comparison.Rounds[b.current] }

// startWith is the starting lineup, with the machine of the other screens in
// second place unless it is there already.
func (b *board) startWith(shared settings.Settings) compare.Lineup {
	describe := func(c compare.Choice) string {
		machine, err := c.Entrant().Hardware(b.state.Home())
		if err != nil {
			return ""
		}
		return fmt.Sprint(report.Hardware(&machine), machine.RAM.Peak().Value, machine.RAM.Reached.Value)
	}
	lineup := compare.StartingLineup()
	chosen := compare.ChoiceOf(shared, lineup.Choices[1].Color)
	if hardware := describe(chosen); hardware != "" && !slices.ContainsFunc(lineup.Choices, func(c compare.Choice) bool { return describe(c) == hardware }) {
		lineup.Choices[1] = chosen
	}
	return lineup
}

// mendLineup drops a saved machine that is gone, and starts afresh where too few are left.
func (b *board) mendLineup() {
	b.lineup.Choices = slices.DeleteFunc(b.lineup.Choices, func(c compare.Choice) bool {
		_, err := c.Entrant().Hardware(b.state.Home())
		return err != nil
	})
	starters := compare.StartingLineup()
	if len(b.lineup.Choices) == 0 {
		b.lineup = starters
	}
	for _, starter := range starters.Choices {
		if starter.Color = b.lineup.Choices[0].Color; len(b.lineup.Choices) < compare.FewestMachines && starter != b.lineup.Choices[0] {
			b.lineup.Add(starter)
		}
	}
}

// request takes the work from the shared settings, but nothing that was said of
// one machine or one file.
func (b *board) request(shared settings.Settings) compare.Request {
	shared.Quant, shared.FileSize, shared.Backend, shared.Threads, shared.GPULayers, shared.CPUMoE = "", "", "", "", "", ""
	shared.Runtime = string(b.runtimeInUse())
	r := compare.Request{Shared: shared, OwnQuants: b.ownQuants, Candidates: b.state.Models().Models(), Prices: b.prices}
	for _, choice := range b.lineup.Choices {
		r.Entrants = append(r.Entrants, choice.Entrant())
	}
	for _, model := range b.models {
		r.Subjects = append(r.Subjects, compare.Subject{Model: model, Quant: b.quants[model]})
	}
	return r
}

// runtimeInUse is the chosen one, or else that of the other screens, so that their figures agree.
func (b *board) runtimeInUse() catalog.Runtime {
	if shared := b.state.Result(); b.runtime == "" && shared != nil {
		return shared.Estimator.Options().Runtime
	}
	return catalog.Runtime(b.runtime)
}
