package machines

import (
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// Figure is one fact about a machine, ready to show and to edit.
type Figure struct {
	// Key never changes: "ram.size", "gpu1.memory".
	Key string `json:"key"`
	// Part heads its group: "CPU: Ryzen 7 7700", "RAM".
	Part  string `json:"part"`
	Label string `json:"label"`
	// Text is the value without its Unit, as Set takes it. It is empty where unknown.
	Text   string         `json:"text"`
	Unit   string         `json:"unit"`
	Origin catalog.Origin `json:"origin"`
	// Meaning is a few words of explanation, or how a measurement was made.
	Meaning string `json:"meaning"`
	// Choices lists the values of a figure that is a word.
	Choices []string `json:"-"`
	// Derived marks a figure that follows from others, and cannot be set.
	Derived bool `json:"derived"`
	// Corrected marks a figure that Reset would change.
	Corrected bool `json:"corrected"`
}

// Figures lists every figure of a machine, part by part.
func Figures(machine catalog.Machine) (figures []Figure) {
	m := withDefaults(machine)
	used := machine.Accelerators()
	for _, f := range fields(&m) {
		figure := Figure{Key: f.key(), Part: partTitle(&m, f), Label: f.label, Meaning: f.meaning}
		f.describe(&figure)
		if f.general() == "gpu.usable" && !slices.Contains(used, machine.GPUs[f.gpu]) {
			figure.Meaning = "forecasts leave this GPU out"
		}
		figures = append(figures, figure)
		if figure.Key == "ram.bus" {
			figures = append(figures, peakFigure(m.RAM))
		}
	}
	return figures
}

func peakFigure(ram catalog.RAM) Figure {
	figure := Figure{Key: "ram.peak", Part: "RAM", Label: "Peak bandwidth", Meaning: "speed × bus; correct those", Derived: true}
	number[catalog.Bandwidth]{at: new(ram.Peak()), unit: settings.GBs}.describe(&figure)
	return figure
}

// withDefaults fills in what the forecasts take for unknown figures.
func withDefaults(m catalog.Machine) catalog.Machine {
	used, first := m.Accelerators(), true
	m = m.Clone()
	m.RAM.Usable = m.RAM.Budget()
	for i, gpu := range m.GPUs {
		if slices.Contains(used, gpu) {
			m.GPUs[i].Usable, first = m.GPUBudget(gpu, first), false
		}
		m.GPUs[i].Link = gpu.UsualLink()
		if gpu.Unified() {
			m.GPUs[i].Bandwidth = gpu.Bandwidth.Or(m.RAM.Peak())
		}
	}
	return m
}

func partTitle(m *catalog.Machine, f field) string {
	switch {
	case f.kind == ofCPU:
		return "CPU: " + m.CPU.Name
	case f.kind == ofGPU && len(m.GPUs) > 1:
		return fmt.Sprintf("GPU %d: %s", f.gpu+1, m.GPUs[f.gpu].Name)
	case f.kind == ofGPU:
		return "GPU: " + m.GPUs[f.gpu].Name
	case f.kind == ofDisk:
		return "Disk"
	}
	return strings.ToUpper(string(f.kind))
}

// RAMGuess names the guess on which forecasts for models in RAM rest, and which
// the speed test would replace. It is "" where there is none.
func RAMGuess(m *catalog.Machine) string {
	switch ram := m.RAM; {
	case ram.Reached.Known() || ram.Peak().Origin != catalog.Assumed:
		return ""
	case ram.Speed.Origin == catalog.Assumed:
		return "The RAM's speed is a guess."
	default:
		return fmt.Sprintf("The RAM's bandwidth assumes a %d-bit bus.", ram.Bus.Value)
	}
}
