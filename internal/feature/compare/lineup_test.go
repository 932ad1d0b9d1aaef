package compare

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/internal/base/store"
)

func TestAStoredLineupOpensAndTakesTheFirstFreeColour(t *testing.T) {
	lineup, err := Stored(store.Store{Dir: "testdata/format1"}).Load()
	if err != nil {
		t.Fatal(err)
	}
	lineup.Add(Choice{Machine: "typical"})
	want := []Choice{{}, {"typical", "2x RTX 3090", "128 GiB", 2}, {Machine: "typical", Color: 1}}
	if diff := cmp.Diff(want, lineup.Choices); diff != "" {
		t.Error(diff)
	}
	if err := Stored(store.Store{Dir: t.TempDir()}).Save(Lineup{[]Choice{{Color: 9}}}); err == nil {
		t.Error("a colour that does not exist was kept")
	}
}
