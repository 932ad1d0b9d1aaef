package preferences

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

// Every later version must open testdata/format1 as it is.
func TestFormat1(t *testing.T) {
	got, err := Stored(store.Store{Dir: "testdata/format1"}).Load()
	if err != nil {
		t.Fatal(err)
	}
	last := settings.Settings{Machine: "My rig", Workload: "coding", Context: "32k"}
	want := Window{Model: "Qwen/Qwen3-8B", Width: 1280, Height: 720, Theme: "dark"}
	want.Remember(last)
	if diff := cmp.Diff(want, got) + cmp.Diff(last, got.Last()); diff != "" {
		t.Error(diff)
	}
}
