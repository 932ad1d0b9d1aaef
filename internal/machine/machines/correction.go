package machines

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// correction is a typed or measured figure, bound to the part that it was made for.
type correction struct {
	// Figure is a key without a GPU's number.
	Figure string `json:"figure"`
	Part   part   `json:"part"`
	// Value is a word, or a number with its unit.
	Value  string         `json:"value"`
	Origin catalog.Origin `json:"origin"`
	// Spread is how much a measurement's runs varied, as a part of its value.
	Spread float64 `json:"spread,omitempty"`
	// Doubt is why the test mistrusted its own measurement.
	Doubt string `json:"doubt,omitempty"`
	Date  string `json:"date,omitempty"`
}

// part tells hardware apart without a serial number.
type part struct {
	Name string        `json:"name"`
	Size catalog.Bytes `json:"size,omitempty"`
	// Twin counts the identical GPUs before this one.
	Twin int `json:"twin,omitempty"`
}

// is allows for the sizes that systems report, which drift with kernels and drivers.
func (p part) is(other part) bool {
	const drift = 0.05
	return p.Name == other.Name && p.Twin == other.Twin && math.Abs(float64(p.Size-other.Size)) <= drift*float64(p.Size)
}

func (p part) String() string {
	if p.Size == 0 {
		return p.Name
	}
	return fmt.Sprintf("%s (%s GiB)", p.Name, settings.GiB.Rounded(float64(p.Size)))
}

// subject is a machine before its corrections, and those corrections.
type subject struct {
	base        catalog.Machine
	corrections *[]correction
	// diskSize is nil for a saved machine.
	diskSize func() catalog.Bytes
}

func (s subject) part(f field) part {
	m := &s.base
	switch f.kind {
	case ofRAM:
		return part{Name: modules(m.RAM) + " beside the " + m.CPU.Name, Size: m.RAM.Size.Value}
	case ofGPU:
		return gpuPart(m.GPUs, f.gpu)
	case ofDisk:
		disk := part{Name: "disk beside the " + m.CPU.Name}
		if s.diskSize != nil {
			disk.Size = s.diskSize()
		}
		return disk
	}
	return part{Name: m.CPU.Name}
}

// modules leaves out what is assumed, which may change with the catalog.
func modules(ram catalog.RAM) string {
	var words []string
	if ram.Bus.Origin == catalog.Detected {
		words = append(words, fmt.Sprintf("%d-bit", ram.Bus.Value))
	}
	if ram.Speed.Origin == catalog.Detected {
		words = append(words, fmt.Sprintf("%d MT/s", ram.Speed.Value))
	}
	if ram.Type.Origin == catalog.Detected {
		words = append(words, ram.Type.Value)
	}
	return strings.Join(append(words, "RAM"), " ")
}

func gpuPart(gpus []catalog.GPU, i int) part {
	p, twins := part{Name: gpus[i].Name, Size: gpus[i].Memory.Value}, 0
	for _, earlier := range gpus[:i] {
		if p.is(part{Name: earlier.Name, Size: earlier.Memory.Value}) {
			twins++
		}
	}
	p.Twin = twins
	return p
}

func (s subject) concerns(c correction, f field) bool {
	return c.Figure == f.general() && c.Part.is(s.part(f))
}

// activeCorrection finds the correction in force for a field. The latest one wins.
func (s subject) activeCorrection(f field) (index int, found bool) {
	for i, c := range slices.Backward(*s.corrections) {
		if s.concerns(c, f) {
			return i, true
		}
	}
	return 0, false
}

// corrected applies the corrections that were made for these parts.
func (s subject) corrected() (catalog.Machine, error) {
	m := s.base.Clone()
	if len(*s.corrections) == 0 {
		return m, nil
	}
	for _, f := range fields(&m) {
		if i, found := s.activeCorrection(f); found {
			c := (*s.corrections)[i]
			if err := f.correct(c.Value, c.Origin); err != nil {
				return s.base.Clone(), err
			}
		}
	}
	return m, nil
}

// setAside lists the corrections that were made for other hardware.
func (s subject) setAside() []correction {
	if len(*s.corrections) == 0 {
		return nil
	}
	all := fields(&s.base)
	return slices.DeleteFunc(slices.Clone(*s.corrections), func(c correction) bool {
		return slices.ContainsFunc(all, func(f field) bool { return s.concerns(c, f) })
	})
}

// add makes a correction. A typed one covers a measured one, which comes back
// when it is reset; a measured one replaces both.
func (s subject) add(entry Entry, c correction) error {
	scratch := s.base.Clone()
	f, err := findField(&scratch, entry.Key)
	if err != nil {
		return err
	}
	if entries := entry.split(f); len(entries) > 1 {
		if err := s.add(entries[0], c); err != nil {
			return err
		}
		return s.add(entries[1], c)
	}
	if err := f.correct(entry.Text, c.Origin); err != nil {
		return err
	}
	c.Figure, c.Part, c.Value = f.general(), s.part(f), f.exact()
	*s.corrections = append(slices.DeleteFunc(*s.corrections, func(old correction) bool {
		return s.concerns(old, f) && (old.Origin == catalog.Typed || c.Origin == catalog.Measured)
	}), c)
	return nil
}

func (s subject) reset(key string) error {
	f, err := findField(&s.base, key)
	if err != nil {
		return err
	}
	if i, found := s.activeCorrection(f); found {
		*s.corrections = slices.Delete(*s.corrections, i, i+1)
	}
	return nil
}

// checkCorrections tries each on a machine that has every field.
func checkCorrections(corrections []correction) error {
	for _, c := range corrections {
		kind := catalog.Integrated // whose own memory may be none
		if c.Figure == "gpu.link" {
			kind = catalog.Desktop
		}
		f, err := findField(&catalog.Machine{GPUs: []catalog.GPU{{Kind: kind}}}, c.Figure)
		if err != nil || f.general() != c.Figure {
			return fmt.Errorf("a correction has the unknown figure %.60q", c.Figure)
		}
		if err := f.set(c.Figure, c.Value, c.Origin); err != nil {
			return err
		}
		if err := checkOrigin(c.Figure, c.Origin); err != nil {
			return err
		}
	}
	return nil
}
