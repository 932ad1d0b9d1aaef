package machines

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tokcast/catalog"
	"tokcast/internal/base/host"
	"tokcast/internal/forecast/settings"
)

const (
	mostGPUs                  = 64
	longestName, longestLabel = 60, 200
)

// builtIn reports whether a name stands for a machine that is not saved.
func builtIn(name string) bool {
	return settings.IsThis(name) || slices.ContainsFunc([]string{host.Name, "typical", settings.TypicalLaptop}, func(own string) bool {
		return settings.SameName(name, own)
	})
}

// cleanName tidies the spaces in a machine's name, and refuses one that cannot serve.
func cleanName(name string) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	switch {
	case name == "":
		return "", errors.New("the machine needs a name")
	case utf8.RuneCountInString(name) > longestName:
		return "", fmt.Errorf("the name %.30q… is too long; use %d characters at most", name, longestName)
	case builtIn(name):
		return "", fmt.Errorf("the name %q stands for a built-in machine; choose another", name)
	}
	return name, checkLabel("name", name)
}

func checkLabel(key, text string) error {
	if strings.TrimSpace(text) == "" || len(text) > 4*longestLabel || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return &settings.Error{Setting: key, Value: text, Problem: "is not a short line of text"}
	}
	return nil
}

// check names the first figure that makes a machine impossible.
func check(m *catalog.Machine) error {
	if len(m.GPUs) > mostGPUs {
		return fmt.Errorf("gpus lists %d, over the limit of %d", len(m.GPUs), mostGPUs)
	}
	err := checkLabel("cpu.name", m.CPU.Name)
	for i, gpu := range m.GPUs {
		key := fmt.Sprintf("gpu%d.", i+1)
		kind, unknown := settings.Word(key+"kind", string(gpu.Kind), "desktop", "laptop", "workstation", "server", "integrated")
		m.GPUs[i].Kind = catalog.Kind(kind)
		err = cmp.Or(err, checkLabel(key+"name", gpu.Name), unknown)
	}
	for _, f := range fields(m) {
		err = cmp.Or(err, f.check(f.key()))
	}
	return cmp.Or(err, checkWhole(m))
}

// checkWhole refuses a machine that lacks what a forecast needs, or contradicts itself.
func checkWhole(m *catalog.Machine) error {
	for _, f := range fields(m) {
		var figure Figure
		f.describe(&figure)
		if figure.Origin == catalog.Unknown && needed(m, f) {
			return fmt.Errorf("%s is missing, and no forecast can do without it", f.key())
		}
	}
	if m.CPU.Cores.Value+m.CPU.EfficiencyCores.Value == 0 {
		return errors.New("cpu.cores and cpu.efficiency-cores cannot both be 0")
	}
	if m.CPU.Sockets < 0 || m.CPU.Sockets > mostCores {
		return fmt.Errorf("cpu.sockets cannot be %d", m.CPU.Sockets)
	}
	if m.RAM.Usable.Value > m.RAM.Size.Value {
		return overMemory("ram.usable", m.RAM.Usable.Value, "the RAM's size", m.RAM.Size.Value)
	}
	for i, gpu := range m.GPUs {
		memory := gpu.Memory.Value
		if gpu.Unified() {
			memory += m.RAM.Size.Value
		}
		// A driver may lend a GPU a little more than the system counts.
		if gpu.Usable.Value > memory && (gpu.Usable.Origin == catalog.Typed || gpu.Usable.Value > 2*memory) {
			return overMemory(fmt.Sprintf("gpu%d.usable", i+1), gpu.Usable.Value, "the GPU's memory", memory)
		}
	}
	return nil
}

func overMemory(key string, usable catalog.Bytes, whole string, size catalog.Bytes) error {
	return &settings.Error{
		Setting: key, Value: settings.GiB.Rounded(float64(usable)) + " GiB",
		Problem: "would be more than " + whole + " of " + settings.GiB.Rounded(float64(size)) + " GiB",
	}
}

func needed(m *catalog.Machine, f field) bool {
	if f.kind != ofGPU {
		return slices.Contains([]string{"cpu.cores", "cpu.clock", "ram.size", "ram.speed", "ram.bus"}, f.key())
	}
	gpu := m.GPUs[f.gpu]
	return len(gpu.Backends()) > 0 && (f.name == "compute" || (!gpu.Unified() && (f.name == "memory" || f.name == "bandwidth")))
}
