package preferences

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

// Every later version must open the samples as they are.
func TestEveryFormat(t *testing.T) {
	for dir, screen := range map[string]string{"testdata/format1": "", "testdata/format2": "Compare"} {
		got, err := Stored(store.Store{Dir: dir}).Load()
		if err != nil {
			t.Fatal(err)
		}
		last := settings.Settings{Machine: "My rig", Workload: "coding", Context: "32k"}
		want := Window{Model: "Qwen/Qwen3-8B", Width: 1280, Height: 720, Theme: "dark", Screen: screen}
		want.Remember(last)
		if diff := cmp.Diff(want, got) + cmp.Diff(last, got.Last()); diff != "" {
			t.Error(dir, diff)
		}
	}
}
