package catalog

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// makersWords is the test's own list of what people write before a model.
var makersWords = map[string][]string{
	"NVIDIA":   {"NVIDIA", "GeForce", "nvidia geforce", "GTX", "rtx", "Quadro", "Tesla"},
	"AMD":      {"AMD", "Radeon", "amd radeon", "RX", "ATI", "Ryzen", "Ryzen 7", "EPYC"},
	"Intel":    {"Intel", "Intel(R)", "Arc", "Intel Core", "i5", "Xeon"},
	"Apple":    {"Apple"},
	"Qualcomm": {"Snapdragon"},
}

// One maker's brand before a piece of any part's name finds that maker's part, or none.
func TestNoNameResolvesToAnotherMakersPart(t *testing.T) {
	var listed []string
	for _, part := range Parts() {
		listed = append(listed, part.Name)
	}
	for i, p := range Processors() {
		if i%3 == 0 {
			listed = append(listed, p.Name)
		}
	}
	random, makers := rand.New(rand.NewPCG(14, 0)), slices.Sorted(maps.Keys(makersWords))
	resolved := 0
	for range 4000 {
		maker := makers[random.IntN(len(makers))]
		words := strings.Fields(listed[random.IntN(len(listed))])[1:]
		words = words[random.IntN(len(words)):]
		typed := makersWords[maker][random.IntN(len(makersWords[maker]))] + " " + strings.Join(words[:1+random.IntN(len(words))], " ")
		for _, name := range resolutions(typed) {
			if resolved++; makerOf(name) != maker {
				t.Fatalf("%q stands for the %s", typed, name)
			}
		}
	}
	if resolved < 500 {
		t.Errorf("only %d names found anything", resolved)
	}
}

func resolutions(typed string) (found []string) {
	parts, _ := PartsMeant(typed)
	for _, part := range parts {
		found = append(found, part.Name)
	}
	if p := ProcessorNamed(typed); p != nil {
		found = append(found, p.Name)
	}
	if name, isMac := ReadMacName(typed); isMac && len(name.Macs()) > 0 {
		found = append(found, name.Macs()[0].Chip.Name)
	}
	return found
}
