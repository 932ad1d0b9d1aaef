package shop

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
	"tokcast/internal/machine/prices"
)

// Upgrade is the view of what would improve the chosen machine.
type Upgrade struct {
	controls.Follower
	state                  *state.State
	view                   *fyne.Container
	machine                *controls.MachinePicker
	work                   work
	condition              *conditionChoice
	card                   *widgets.Entry
	limits, problem, empty *widgets.Paragraph
	heading, label         *widgets.Paragraph
	table                  *widgets.Table
	detail                 *upgradeDetail

	task state.Task
	// wanted are the cards that the user has asked for.
	wanted []*catalog.Part
	rows   []shop.Upgrade
	chosen pick
}

var upgradeColumns = []widgets.TableColumn{
	{Title: "Buy", Width: 220},
	{Title: "Change", Meaning: "A card either replaces those that you have, or is added beside them.", Width: 96},
	{Title: "Cost", Meaning: "Of the new parts alone.", Width: 70, Figures: true},
	{Title: "Priced", Meaning: shop.AboutPrices, Width: 120, Spare: 1},
	{Title: "tok/s", Meaning: "The change in tok/s. " + shop.GainMeans, Width: 58, Figures: true},
	{Title: "Prefill", Meaning: "The change in prefill. " + shop.GainMeans, Width: 58, Figures: true, Spare: 2},
	{Title: "Unlocks", Meaning: shop.UnlockedMeans, Width: 84, Figures: true},
}

// NewUpgrade builds the view. It follows the state between Enter and Leave.
func NewUpgrade(st *state.State) *Upgrade {
	u := &Upgrade{
		state: st, machine: controls.NewMachinePicker(st.Edit, st.Library().Saved), work: newWork(st), detail: newUpgradeDetail(st),
		limits: widgets.NewNotice(look.Small, look.CautionWash), problem: widgets.NewProblem(), heading: widgets.NewParagraph("", look.Heading),
		empty: widgets.NewParagraph("Trying upgrades…", look.Body.In(look.Muted)), label: widgets.NewParagraph("", look.Caption),
	}
	u.condition = newConditionChoice(u.advise)
	u.card = widgets.NewEntry("Try any card: type 3090, then Enter", nil)
	u.card.OnSubmitted = u.tryCard
	u.table = widgets.NewScrollingTable(upgradeColumns, u.cells)
	u.table.OnSelected = func(row int) {
		u.chosen = pickOf(u.rows[row])
		u.list()
	}
	u.detail.price.entry.OnFocused = func() { u.chosen = pickOf(u.detail.upgrade) }
	u.view = screen(
		widgets.Column(6, widgets.Row(6, slices.Concat([]widgets.Item{word("Upgrade"), {Object: u.machine.View, Width: 520, Grows: true}}, u.work.items(""))...), u.problem, u.limits),
		listPanel(widgets.Row(look.Gap, widgets.Item{Object: u.heading, Width: 120, Grows: true}, widgets.Item{Object: u.condition.Dropdown}, widgets.Item{Object: u.card, Width: 250}), u.table.View, u.empty, u.label),
		u.detail.view,
	)
	u.Follow(st, u.advise, u.task.Abandon)
	return u
}

// View is what goes in the window.
func (u *Upgrade) View() fyne.CanvasObject { return u.view }

// pick names an upgrade. One without a change stands for the first of that name.
type pick struct {
	name   string
	change shop.Change
}

func pickOf(u shop.Upgrade) pick { return pick{u.Name, u.Change} }

func (p pick) is(u shop.Upgrade) bool { return p == pickOf(u) || p == pick{name: u.Name} }

// tryCard adds the card that is named to the list, on Enter.
func (u *Upgrade) tryCard(name string) {
	card, err := shop.FindCard(name)
	if u.problem.Set(widgets.Sentence(err)); err != nil {
		widgets.Relayout(u.view)
		return
	}
	u.card.Mark("")
	u.wanted, u.chosen = append(slices.Clip(u.wanted), card), pick{name: card.Name}
	u.advise()
}

func (u *Upgrade) advise() {
	shared := u.state.Result()
	if shared == nil {
		return
	}
	machine := shared.Estimator.Machine()
	u.machine.Show(shared.Settings, &machine)
	u.work.show(shared.Estimator.Workload())
	u.heading.Set("Trying upgrades…")
	widgets.Relayout(u.view)
	models, wanted, book := u.state.Models().Models(), u.wanted, prices.Open(u.state.Store)
	condition := u.condition.chosen
	var advice *shop.Advice
	u.task.Start(u.state, func(ctx context.Context) error {
		list, err := book.List()
		list.Condition = condition
		advice = shop.Advise(ctx, shared.Estimator, models, list, wanted...)
		return err
	}, func(err error) {
		u.problem.Set(widgets.Sentence(cmp.Or(u.state.Err(), err)))
		u.rows = advice.Upgrades
		u.heading.Set("What it can take")
		u.limits.Set(strings.Join(advice.Limits, " "))
		u.label.Set(advice.Label())
		widgets.ShowIf(u.card, prices.Desktop(advice.Machine))
		u.list()
	})
}

func (u *Upgrade) list() {
	row := min(max(slices.IndexFunc(u.rows, u.chosen.is), 0), len(u.rows)-1)
	u.table.SetRows(len(u.rows), row)
	u.table.ScrollTo(row)
	u.empty.Set()
	if widgets.ShowIf(u.detail.view, row >= 0); row < 0 {
		u.empty.Set("This machine takes no upgrade that would help. What to buy lists whole computers.")
	} else {
		u.detail.show(u.rows[row])
	}
	widgets.Relayout(u.view)
}

func (u *Upgrade) cells(row int) []widgets.Cell {
	up := u.rows[row]
	most := slices.MaxFunc(u.rows, func(a, b shop.Upgrade) int { return len(a.Unlocked) - len(b.Unlocked) })
	cost := widgets.Cell{Text: up.Cost.String()}
	if !up.Cost.Total().Known() {
		cost.Color = look.Muted
	}
	return []widgets.Cell{
		{Text: text.Printable(up.Name), Tag: up.Caution()},
		{Text: string(up.Change), Color: look.Muted},
		cost,
		{Text: shop.Dated(up.Cost, time.Now()), Color: look.Muted},
		factorCell(up.Decode), factorCell(up.Prefill),
		{Text: strconv.Itoa(len(up.Unlocked)), Share: float64(len(up.Unlocked)) / float64(max(len(most.Unlocked), 1))},
	}
}

func factorCell(factor float64) widgets.Cell {
	cell := widgets.Cell{Text: shop.Factor(factor), Color: look.Muted}
	if factor >= 1.1 {
		cell.Color = look.Good
	} else if factor > 0 && factor <= 0.95 {
		cell.Color = look.Bad
	}
	return cell
}
