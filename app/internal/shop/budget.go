package shop

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/shop"
	"tokcast/internal/machine/prices"
)

// Ways lead to the other tabs.
type Ways struct {
	// Compare sets builds side by side, and Race races them.
	Compare, Race func([]shop.Build)
	Upgrade       func()
}

// Budget is the view that answers a sum of money with a few builds.
type Budget struct {
	controls.Follower
	state                   *state.State
	view, steps             *fyne.Container
	money                   *widgets.Entry
	work                    work
	condition               *conditionChoice
	verdict, problem, notes *widgets.Paragraph
	less, more              *widgets.Paragraph
	cards                   []*buildCard
	compare, race           *widgets.Button
	plot                    *moneyPlot
	detail                  *buildDetail

	task   state.Task
	answer *shop.Answer
	// chosen names the build that the user selected, if any.
	chosen string
}

// usualBudget stands until one is typed.
const usualBudget = "$2,000"

// NewBudget builds the view. It follows the state between Enter and Leave.
func NewBudget(st *state.State, ways Ways) *Budget {
	b := &Budget{
		state: st, work: newWork(st), verdict: widgets.NewNotice(look.Body, look.AccentWash), problem: widgets.NewProblem(), detail: newBuildDetail(st),
		notes: widgets.NewParagraph("", look.Caption), less: widgets.NewParagraph("", look.Small), more: widgets.NewParagraph("", look.Small),
	}
	again := func() {
		b.chosen = ""
		b.search()
	}
	b.money, b.condition, b.plot = widgets.NewEntry(usualBudget, func(string) { again() }), newConditionChoice(again), newMoneyPlot(b.choose)
	b.compare = widgets.NewButton("Side by side", nil, func() { ways.Compare(b.answer.Builds) })
	b.race = widgets.NewButton("Race them", nil, func() { ways.Race(b.answer.Builds) })
	owner := widgets.NewButton("I already have a computer", nil, ways.Upgrade)
	owner.After = theme.NavigateNextIcon()
	b.verdict.Set("Trying builds…")
	b.view = screen(
		widgets.Column(6, widgets.Row(6, slices.Concat(
			[]widgets.Item{word("I have"), {Object: b.money, Width: 88}}, b.work.items(","),
			[]widgets.Item{word("and would buy"), {Object: b.condition.Dropdown}, {Object: widgets.Column(0), Width: 1, Grows: true}, {Object: owner}})...), b.problem, b.verdict),
		b.newList(), widgets.Column(look.Margin, b.plot.view, b.detail.view),
	)
	b.Follow(st, b.search, b.task.Abandon)
	return b
}

func (b *Budget) newList() fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for number := 1; number <= shop.MostBuilds; number++ {
		card := newBuildCard(number, b.choose)
		b.cards, rows = append(b.cards, card), append(rows, card)
	}
	b.steps = widgets.Column(look.Gap, widgets.Row(look.Gap, widgets.Item{Object: b.compare}, widgets.Item{Object: b.race}), b.less, b.more)
	b.steps.Hide()
	return widgets.NewPage(widgets.Column(6, append(rows, b.steps, b.notes)...)).View
}

// View is what goes in the window.
func (b *Budget) View() fyne.CanvasObject { return b.view }

func (b *Budget) search() {
	shared := b.state.Result()
	if shared == nil {
		return
	}
	b.work.show(shared.Estimator.Workload())
	request := buyersRequest(shared)
	request.Budget, request.Condition = cmp.Or(strings.TrimSpace(b.money.Text), usualBudget), string(b.condition.chosen)
	home, models, book := b.state.Home(), b.state.Models().Models(), prices.Open(b.state.Store)
	var answer *shop.Answer
	b.task.Start(b.state, func(ctx context.Context) error {
		buyer, err := request.Buyer(home)
		if err != nil {
			return err
		}
		list, err := book.List()
		answer = shop.Recommend(ctx, buyer, models, list)
		return err
	}, func(err error) {
		b.problem.Set(widgets.Sentence(err))
		if answer != nil {
			b.show(answer)
		}
		widgets.Relayout(b.view)
	})
}

func (b *Budget) show(a *shop.Answer) {
	b.answer = a
	if b.verdict.Wash = look.AccentWash; len(a.Builds) == 0 || !a.Builds[0].Serves() {
		b.verdict.Wash = look.CautionWash
	}
	b.verdict.Set(a.Verdict())
	b.less.Set(a.SpendLess())
	b.more.Set(a.SpendMore())
	b.notes.Set(a.Label() + ". " + strings.Join(a.Notes(b.state.Today()), " "))
	widgets.ShowIf(b.steps, len(a.Builds) > 0)
	widgets.ShowIf(b.compare, len(a.Builds) > 1)
	widgets.ShowIf(b.race, len(a.Builds) > 1)
	b.choose(b.chosen)
}

// choose selects a build of the answer or of the plot or, failing that, the first.
func (b *Budget) choose(key string) {
	all := slices.Concat(b.answer.Builds, b.answer.Market)
	widgets.ShowIf(b.detail.view, len(all) > 0)
	b.chosen = key
	if len(all) > 0 {
		build := all[max(slices.IndexFunc(all, func(one shop.Build) bool { return keyOf(one) == key }), 0)]
		key = keyOf(build)
		b.detail.show(build)
	}
	for i, card := range b.cards {
		if widgets.ShowIf(card, i < len(b.answer.Builds)); card.Visible() {
			card.show(b.answer.Builds[i], keyOf(b.answer.Builds[i]) == key)
		}
	}
	b.plot.show(b.answer, key)
	widgets.Relayout(b.view)
}

// keyOf tells a build from the others, also as its price changes.
func keyOf(b shop.Build) string { return b.Name + " " + string(b.Price.Lines[0].Street.Condition) }
