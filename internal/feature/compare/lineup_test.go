package compare

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

func TestAStoredLineupOpensAndTakesTheFirstFreeColour(t *testing.T) {
	lineup, err := Stored(store.Store{Dir: "testdata/format1"}).Load()
	if err != nil {
		t.Fatal(err)
	}
	lineup.Add(Choice{Machine: "typical"})
	want := []Choice{{}, {Machine: "typical", GPU: "2x RTX 3090", RAM: "128 GiB", Color: 2}, {Machine: "typical", Color: 1}}
	if diff := cmp.Diff(want, lineup.Choices); diff != "" {
		t.Error(diff)
	}
	if err := Stored(store.Store{Dir: t.TempDir()}).Save(Lineup{[]Choice{{Color: 9}}}); err == nil {
		t.Error("a colour that does not exist was kept")
	}
}

func TestAChoiceKeepsEverySettingOfItsMachine(t *testing.T) {
	lineup, err := Stored(store.Store{Dir: "testdata/format2"}).Load()
	if err != nil {
		t.Fatal(err)
	}
	entrant := lineup.Choices[0].Entrant()
	for _, field := range entrant.Fields() {
		if field.Group == settings.OfMachine && *field.Value == "" {
			t.Errorf("%s is dropped", field.Key)
		}
	}
	if diff := cmp.Diff(lineup.Choices[0], ChoiceOf(entrant.Settings, entrant.Color)); diff != "" {
		t.Error(diff)
	}
}
