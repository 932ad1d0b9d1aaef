package shop

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/settings"
)

func TestABudgetShowsBuildsAndLeadsOn(t *testing.T) {
	var compared []shop.Build
	upgraded := false
	b := NewBudget(detected(t, settings.Settings{Machine: "4070"}), Ways{Compare: func(builds []shop.Build) { compared = builds }, Upgrade: func() { upgraded = true }})
	window := apptest.Show(t, b.view, 1272, 690)
	b.Enter()
	b.work.kind.Choose(2)
	apptest.Expect(t, b.view, "The best buy for a coding agent", "What money buys", "The rest of a computer", "The catch", "less buys")
	second := b.answer.Builds[1]
	test.Tap(b.cards[1])
	apptest.Expect(t, b.detail.view, second.Name, second.Why)
	apptest.Click(t, window, "Side by side")
	apptest.Click(t, window, "I already have a computer")
	if len(compared) < 3 || !upgraded {
		t.Errorf("%d builds were compared, and Upgrade opened: %v", len(compared), upgraded)
	}
	b.condition.Choose(1)
	if strings.Contains(apptest.Text(b.view), "It is used") {
		t.Error("a used build is offered as new")
	}
	b.money.SetText("lots")
	apptest.Expect(t, b.problem, "not understood")
	b.money.SetText("$90")
	if apptest.Expect(t, b.view, "The least is"); b.cards[0].Visible() {
		t.Error("a build is offered for $90")
	}
}
