package settings

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

var ramTypeForm = regexp.MustCompile(`(?i)^((?:LP)?DDR[2-6]X?)(?:[-_ ]*(\d{3,5})\s*(?:MT/s|MHz)?)?$`)

// usualSpeeds stand in where a type is given alone: common JEDEC grades.
var usualSpeeds = map[string]int{"DDR2": 800, "LPDDR3": 1866, "DDR3": 1600, "DDR4": 3200, "DDR5": 5600, "LPDDR4": 3200, "LPDDR4X": 4266, "LPDDR5": 6400, "LPDDR5X": 7500}

func (s *Settings) replaceRAM(m *catalog.Machine) error {
	var r reader
	peak := m.RAM.Peak().Value
	if s.RAM != "" {
		var size float64
		size, r.err = GiB.Read("ram", s.RAM, gib/4, 64*tib)
		m.RAM.Size = catalog.From(catalog.Typed, catalog.Bytes(size))
		ForgetRAMBudgets(m)
	}
	if s.RAMType != "" {
		m.RAM.Type, m.RAM.Speed = r.ramType("ram-type", s.RAMType)
		m.RAM.Reached = catalog.Figure[catalog.Bandwidth]{}
	}
	if s.RAMBus != "" {
		m.RAM.Bus = catalog.From(catalog.Typed, r.integer("ram-bus", strings.Replace(strings.ToLower(s.RAMBus), "-bit", "bit", 1), bits, 16, 8192))
		m.RAM.Reached = catalog.Figure[catalog.Bandwidth]{}
	}
	if m.RAM.Peak().Value != peak {
		ForgetSharedBandwidths(m)
	}
	if s.RAMBandwidth != "" {
		m.RAM.Reached = catalog.From(catalog.Typed, catalog.Bandwidth(r.number("ram-bandwidth", s.RAMBandwidth, rate, 0.5, 20000)))
	}
	return r.err
}

// ForgetRAMBudgets drops what was known of a model's and a GPU's share of the old RAM.
func ForgetRAMBudgets(m *catalog.Machine) {
	m.RAM.Usable = catalog.Figure[catalog.Bytes]{}
	for i := range m.GPUs {
		if gpu := &m.GPUs[i]; gpu.Unified() {
			gpu.Memory, gpu.Usable = catalog.Figure[catalog.Bytes]{}, catalog.Figure[catalog.Bytes]{}
		}
	}
}

// ForgetSharedBandwidths leaves a GPU that shares the RAM with that RAM's bandwidth.
func ForgetSharedBandwidths(m *catalog.Machine) {
	for i := range m.GPUs {
		if gpu := &m.GPUs[i]; gpu.Unified() {
			gpu.Bandwidth = catalog.Figure[catalog.Bandwidth]{}
		}
	}
}

// RAMType reads a type of RAM with its speed, which is assumed where the text has none.
func RAMType(setting, text string) (catalog.Figure[string], catalog.Figure[int], error) {
	var r reader
	kind, speed := r.ramType(setting, strings.TrimSpace(text))
	return kind, speed, r.err
}

func (r *reader) ramType(setting, text string) (catalog.Figure[string], catalog.Figure[int]) {
	const slowest, fastest = 400, 30000
	var kind string
	var speed catalog.Figure[int]
	if parts := ramTypeForm.FindStringSubmatch(strings.ReplaceAll(text, ",", "")); parts != nil {
		kind = strings.ToUpper(parts[1])
		speed = catalog.From(catalog.Assumed, usualSpeeds[kind])
		if typed, err := strconv.Atoi(parts[2]); err == nil {
			speed = catalog.From(catalog.Typed, typed)
		}
	}
	if speed.Value < slowest || speed.Value > fastest {
		r.fail(setting, text, "is not understood; write it like DDR5-6000 or LPDDR5X-8000")
	}
	return catalog.From(catalog.Typed, kind), speed
}

// largerRAM lists the sizes that an assumed one may grow to, where the settings
// describe a run that took place: those that a chip was sold with, or up to the typical desktop's.
func (s Settings) largerRAM(m *catalog.Machine) []catalog.Bytes {
	if s.GPULayers+s.CPUMoE == "" || s.GPU+s.CPU == "" || m.RAM.Size.Origin != catalog.Assumed {
		return nil
	}
	sizes := []catalog.Bytes{8 * catalog.GiB, 16 * catalog.GiB, 32 * catalog.GiB, catalog.Typical().RAM.Size.Value}
	if chips := catalog.PartsNamed(firstGPU(m)); len(chips) == 1 && len(chips[0].RAMSizes) > 0 {
		sizes = slices.Clone(chips[0].RAMSizes)
	}
	return slices.DeleteFunc(sizes, func(size catalog.Bytes) bool { return size <= m.RAM.Size.Value })
}

// estimateWithRoom gives a typed run the smallest size of RAM that holds it, where the size is assumed.
func (s Settings) estimateWithRoom(e *estimator.Estimator, model *catalog.Model, quant *catalog.Quant) (*estimator.Estimate, *estimator.Estimator, error) {
	x, err := e.Estimate(model, quant)
	if err != nil || x.Fit != estimator.NoFit {
		return x, e, err
	}
	m := e.Machine()
	for _, m.RAM.Size.Value = range s.largerRAM(&m) {
		if e, err = estimator.New(m, e.Workload(), e.Options()); err != nil {
			return nil, nil, err
		}
		if x, err = e.Estimate(model, quant); err != nil || x.Fit != estimator.NoFit {
			break
		}
	}
	return x, e, err
}
