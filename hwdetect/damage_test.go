package hwdetect

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"tokcast/hwdetect/internal/probe"
)

// Captures with parts of other machines, and with wrong values, still give a whole machine.
func TestDamagedCaptures(t *testing.T) {
	cases := captureCases(t)
	names := slices.Sorted(maps.Keys(cases))
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() probe.Capture { return cases[names[random.IntN(len(names))]].Readings }
	value := regexp.MustCompile(`:(\d+|"[^"]*")`)
	for range 1500 {
		c := pick()
		c.CPU, c.Modules, c.NVML = pick().CPU, pick().Modules, pick().NVML
		c.Displays = slices.Concat(c.Displays, pick().Displays)
		text, _ := json.Marshal(c)
		text = value.ReplaceAllFunc(text, func(field []byte) []byte {
			wrong := []string{":0", ":-1", ":1", ":4294967295"}
			if field[1] == '"' {
				wrong = []string{`:""`, `:"?"`, `:"1002:ffff"`, `:"NVIDIA Tegra"`}
			}
			if i := random.IntN(24); i < len(wrong) {
				return []byte(wrong[i])
			}
			return field
		})
		var damaged probe.Capture
		if err := json.Unmarshal(text, &damaged); err != nil {
			t.Fatal(err)
		}
		checkWhole(t, Readings{damaged})
		if t.Failed() {
			t.Fatalf("from %s", text)
		}
	}
}
