package shop

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

// detected is the state of a computer with these parts, and an empty store.
func detected(t *testing.T, s settings.Settings) *state.State {
	t.Helper()
	apptest.Start(t)
	t.Setenv("TOKCAST_HOME", t.TempDir())
	machine, err := s.Hardware(settings.Home{})
	if err != nil {
		t.Fatal(err)
	}
	st := &state.State{Store: store.Default()}
	st.SetDetected(machine)
	return st
}

func find(t *testing.T) *Find {
	t.Helper()
	f := NewFind(detected(t, settings.Settings{Machine: "4070"}))
	apptest.Show(t, f.view, 1272, 690)
	f.Enter()
	test.Tap(f.sentence.models)
	f.sentence.finder.Entry.SetText("qwen3 32b")
	apptest.Press(f.sentence.finder.Entry, fyne.KeyReturn)
	return f
}

func enter(entry *widgets.Entry, text string) {
	widgets.Focus(entry)
	entry.SetText(text)
	apptest.Press(entry, fyne.KeyReturn)
}

func TestTheListFollowsTheSentence(t *testing.T) {
	f := find(t)
	apptest.Expect(t, f.view, "Qwen3 32B Q4_K_M, for chat at 8K", "The cheapest is", "best buy", "tok/s against price", "or 0 if you have it.")
	f.shelves.Choose(qualifying)
	all := len(f.rows)
	f.sentence.budget.SetText("$2,500")
	if n := len(f.rows); n == 0 || n >= all || f.rows[n-1].Cost() > 2500 {
		t.Errorf("%d of %d rows are within the budget", n, all)
	}
	f.sentence.budget.SetText("2.500")
	apptest.Expect(t, f.view, "ambiguous", "The cheapest is")

	f.sentence.budget.SetText("300")
	apptest.Expect(t, f.view, "Nothing with a current price does it", "nearest", "raise the budget to")
	f.sentence.budget.SetText("")
	f.sentence.work.kind.Choose(1)
	apptest.Expect(t, f.view, "for documents at 32K", "Turns an hour", "best buy")
	apptest.Tap(t, f.plot.measure, "Generation")
	apptest.Expect(t, f.view, "tok/s against price")
}

func TestAPriceIsTypedWhereItIsShown(t *testing.T) {
	f := find(t)
	f.sentence.speed.SetText("1")
	f.filter.SetText("p6000")
	apptest.Expect(t, f.detail.view, "The price is unknown for NVIDIA Quadro P6000 24GB")

	enter(f.detail.price.entry, "-250")
	apptest.Expect(t, f.detail.view, "negative")
	enter(f.detail.price.entry, "$250")
	if f.shelves.Selected > qualifying || f.rows[f.table.Selected()].Parts()[0].Each != 250 {
		t.Errorf("the card is not ranked: %s", apptest.Text(f.view))
	}
	enter(f.sentence.rest.entry, "0")
	apptest.Expect(t, f.detail.view, "$0 (the rest of a computer, typed)")
	if kept, err := prices.Open(store.Default()).List(); err != nil || len(kept.Prices) != 2 {
		t.Errorf("kept %v, %v", kept, err)
	}
	enter(f.detail.price.entry, "")
	if f.shelves.Selected != unpriced {
		t.Errorf("a forgotten price leaves the card on shelf %d", f.shelves.Selected)
	}
}

func TestATapOnThePlotSelectsItsRow(t *testing.T) {
	f := find(t)
	first, size := f.detail.shown, f.plot.scatter.Size()
	for x := size.Width; x > 0 && f.detail.shown == first; x -= 10 {
		test.TapAt(f.plot.scatter, fyne.NewPos(x, size.Height/2))
	}
	if row := f.rows[f.table.Selected()]; row.Name == first || row.Name != f.plot.scatter.Selected {
		t.Errorf("the row is %s, and the dot %s", row.Name, f.plot.scatter.Selected)
	}
}

func TestTheModelIsSharedWithTheOtherViews(t *testing.T) {
	if got := find(t).state.Result().Estimate.Model.Name; got != "Qwen3 32B" {
		t.Errorf("they show %s", got)
	}
}

func TestAnEmptyListSaysWhatToDo(t *testing.T) {
	f := find(t)
	f.filter.SetText("no such thing")
	apptest.Expect(t, f.view, "clear it to see the list")
}

func TestAHiddenViewDoesNoWork(t *testing.T) {
	f := find(t)
	before := f.result
	f.Leave()
	if f.state.Edit(func(s *settings.Settings) { s.Context = "16K" }); f.result != before {
		t.Error("it searched")
	}
	f.Enter()
	apptest.Expect(t, f.view, "Qwen3 32B Q4_K_M, for chat at 16K")
}

func TestUpgrades(t *testing.T) {
	u := NewUpgrade(detected(t, settings.Settings{Machine: "4070", RAM: "32"}))
	apptest.Show(t, u.view, 1272, 690)
	u.Enter()
	apptest.Expect(t, u.view, "More RAM: 64 GiB of RAM", "a GiB of DDR5, new", "faster RAM", "replace card", "add card", "too big")
	enter(u.detail.price.entry, "5")
	apptest.Expect(t, u.table.View, "$320", "$640")

	enter(u.card, "no such card")
	apptest.Expect(t, u.problem, "no such card")
	enter(u.card, "quadro p6000")
	apptest.Expect(t, u.detail.view, "Keep the NVIDIA RTX 4070 12GB and add: NVIDIA Quadro P6000 24GB", "The price is unknown")

	u.state.Edit(func(s *settings.Settings) { state.UseMachine(s, "Mac mini M6 12-core 24GB") })
	apptest.Expect(t, u.view, "soldered", "takes no upgrade")
	if shown := apptest.Text(u.view); strings.Contains(shown, "replace card") || u.card.Visible() {
		t.Errorf("a Mac is offered a card: %s", shown)
	}
}

func TestItFollowsTheModelOfTheOtherScreens(t *testing.T) {
	f := find(t)
	f.Leave()
	f.state.Choose(nil, nil) // as the card of the best pick does
	best := f.state.Result().Estimate.Model
	if f.Enter(); f.result.Wish.Model != best || best.Name == "Qwen3 32B" {
		t.Errorf("it is on %s, and the best pick is %s", f.result.Wish.Model.Name, best.Name)
	}
	f.sentence.work.kind.Choose(2)
	if f.result.Wish.Model != best {
		t.Errorf("other work changed the model to %s", f.result.Wish.Model.Name)
	}
}

func TestCardsGoIntoTheDesktopThatWasTyped(t *testing.T) {
	f := find(t)
	f.state.Edit(func(s *settings.Settings) { s.Machine, s.GPU, s.RAM, s.RAMType = "typical", "3060 12GB", "32", "DDR4" })
	if got, want := f.result.Wish.Desktop.RAM, f.state.Result().Estimator.Machine().RAM; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	f.state.Edit(func(s *settings.Settings) { s.GPU, s.RAMType = "M2 10-core", "" })
	if got := f.result.Wish.Desktop.RAM.Size.Value.GiB(); got != 64 {
		t.Errorf("a Mac gave the desktop %v GiB", got)
	}
}
