package machines

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"tokcast/catalog"
	"tokcast/hwdetect"
	"tokcast/internal/base/store"
)

func TestEveryCapturedComputerCanBeCorrectedAndSaved(t *testing.T) {
	paths, _ := filepath.Glob("../../../hwdetect/testdata/*/*.json")
	if len(paths) == 0 {
		t.Fatal("no captures")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		var capture struct{ Readings hwdetect.Readings }
		must(t, json.Unmarshal(data, &capture))
		m := capture.Readings.Machine()
		l := Open(store.Store{Dir: t.TempDir()}, func() catalog.Machine { return m })
		for _, err := range []error{l.Set(This, "ram.speed", "4800"), l.Copy(This, "Copy")} {
			if err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
