package compare

import (
	"errors"
	"slices"

	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
)

// Choice is a machine as the window's picker names it.
type Choice struct {
	Machine      string `json:"machine,omitempty"`
	GPU          string `json:"gpu,omitempty"`
	CPU          string `json:"cpu,omitempty"`
	RAM          string `json:"ram,omitempty"`
	RAMType      string `json:"ram_type,omitempty"`
	RAMBus       string `json:"ram_bus,omitempty"`
	RAMBandwidth string `json:"ram_bandwidth,omitempty"`
	Link         string `json:"link,omitempty"`
	Color        int    `json:"color"`
}

// ChoiceOf keeps all that the settings say of the machine.
func ChoiceOf(s settings.Settings, color int) Choice {
	return Choice{s.Machine, s.GPU, s.CPU, s.RAM, s.RAMType, s.RAMBus, s.RAMBandwidth, s.Link, color}
}

// Entrant is the choice as a comparison takes it.
func (c Choice) Entrant() Entrant {
	return Entrant{settings.Settings{
		Machine: c.Machine, GPU: c.GPU, CPU: c.CPU, RAM: c.RAM, RAMType: c.RAMType, RAMBus: c.RAMBus, RAMBandwidth: c.RAMBandwidth, Link: c.Link,
	}, c.Color}
}

// Lineup is the machines on the Compare screen.
type Lineup struct {
	Choices []Choice `json:"machines"`
}

// StartingLineup sets this computer beside one of each kind that buyers weigh.
func StartingLineup() Lineup {
	return Lineup{[]Choice{
		{},
		{Machine: "typical", GPU: "RTX 3090", Color: 1},
		{Machine: "typical", GPU: "2x RTX 5060 Ti 16GB", Color: 2},
		{Machine: "Mac Studio M5 Max 40-core 128GB", Color: 3},
		{Machine: "Framework Desktop 128GB", Color: 4},
	}}
}

// Add appends a machine in the first free colour, unless the lineup is full.
func (l *Lineup) Add(c Choice) {
	for c.Color = 0; c.Color < MostMachines; c.Color++ {
		if !slices.ContainsFunc(l.Choices, func(other Choice) bool { return other.Color == c.Color }) {
			l.Choices = append(l.Choices, c)
			return
		}
	}
}

// Stored is the lineup's document.
func Stored(s store.Store) store.Document[Lineup] {
	return store.Document[Lineup]{Store: s, Format: store.Format[Lineup]{Topic: "compare", Version: 2, MostMB: 1, Check: (*Lineup).check}}
}

func (l *Lineup) check() error {
	var taken [MostMachines]bool
	for _, c := range l.Choices {
		if c.Color < 0 || c.Color >= MostMachines || taken[c.Color] {
			return errors.New("each machine needs a color of its own, from 0 to 5")
		}
		taken[c.Color] = true
	}
	return nil
}
