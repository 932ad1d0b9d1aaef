package runtime

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
)

// CardGroup is so many like cards, next to each other in a placement.
type CardGroup struct {
	catalog.GPU
	Count int
}

// CardGroups lists the cards that the model is placed on, in the order of its layers.
func (l Launch) CardGroups() (groups []CardGroup) {
	for _, card := range l.Memory.Cards {
		if last := len(groups) - 1; last >= 0 && groups[last].Name == card.Name {
			groups[last].Count++
		} else {
			groups = append(groups, CardGroup{*card.GPU, 1})
		}
	}
	return groups
}

// TakesEveryCard reports whether the model is placed on all the cards that a runtime would use unasked.
func (l Launch) TakesEveryCard() bool {
	all := l.Machine.Accelerators()
	return len(l.Memory.Cards) == len(all) && slices.Contains(all, *l.Memory.Cards[0].GPU)
}

// Rivals lists the machine's other kinds of GPU from the same maker.
func (l Launch) Rivals(gpu catalog.GPU) []catalog.GPU {
	return slices.DeleteFunc(slices.Clone(l.Machine.GPUs), func(g catalog.GPU) bool { return g.Name == gpu.Name || g.Vendor() != gpu.Vendor() })
}

var (
	// makers are what drivers call each maker's GPUs.
	makers = map[string]string{"NVIDIA": "(NVIDIA|Tesla|Quadro)", "AMD": "(AMD|Radeon)", "Intel": "Intel"}
	// modelNumber is the first word with a digit, and the suffixes that follow it.
	modelNumber = regexp.MustCompile(`\b([A-Za-z]*\d+[A-Za-z]*)((?: (?:Ti|Super|XTX|XT|GRE|D)\b)*)`)
)

// NamePattern matches a GPU's line in a driver's list, and no other kind's on the machine.
// There its name is followed by " (" or ", ", and then by its memory in MiB.
func (l Launch) NamePattern(gpu catalog.GPU) string {
	rivals, own := l.Rivals(gpu), modelNumber.FindStringSubmatch(gpu.Name)
	if len(rivals) == 0 || own == nil {
		return makers[gpu.Vendor()]
	}
	pattern := own[0]
	for _, rival := range rivals {
		switch {
		case modelNumber.FindString(rival.Name) == own[0]:
			return own[0] + ".*" + memoryPattern(gpu.Memory.Value)
		case strings.Contains(rival.Name, own[0]):
			pattern = own[0] + "( [(]|,| Laptop)"
		}
	}
	return pattern
}

// memoryPattern allows for the part that a driver keeps back.
func memoryPattern(memory catalog.Bytes) string {
	var thousands []string
	for n := int(memory.Times(0.92)/catalog.MiB) / 1000; n <= int(memory/catalog.MiB)/1000; n++ {
		thousands = append(thousands, fmt.Sprint(n))
	}
	return "([(]|, )(" + strings.Join(thousands, "|") + ")[0-9]{3} MiB,"
}
