package hwdetect

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
)

// reportedGPU is what a system says of a GPU. Any of it may be missing, and its
// name may be generic.
type reportedGPU struct {
	vendor, name, id string
	memory           catalog.Bytes
	integrated       bool
}

var vendors = map[string]string{"10de": "NVIDIA", "1002": "AMD", "8086": "Intel"}

// nameSuffix matches what drivers add to a name. The "(16GB)" of an Intel iGPU is not its memory.
var nameSuffix = regexp.MustCompile(`\(\d+GB\)| Series$| OAM$`)

// newReportedGPU starts from a PCI id, as in "1002:744c".
func newReportedGPU(id, name string, memory catalog.Bytes) reportedGPU {
	vendor, _, _ := strings.Cut(id, ":")
	s := reportedGPU{vendor: vendors[vendor], name: tidy(nameSuffix.ReplaceAllString(name, "")), id: id, memory: memory}
	if parts := partsWithID(id); len(parts) > 0 {
		s.integrated = parts[0].Unified()
		return s
	}
	// Both makers number their cards and their integrated GPUs in separate ranges.
	switch family := deviceNumber(id) >> 8; s.vendor {
	case "AMD":
		s.integrated = family < 0x20 || (0x96 <= family && family <= 0x99)
	case "Intel":
		s.integrated = !slices.Contains([]int{0x0b, 0x49, 0x4f, 0x56, 0xe2}, family)
	}
	return s
}

func deviceNumber(id string) int {
	_, device, _ := strings.Cut(id, ":")
	number, _ := strconv.ParseUint(device, 16, 16)
	return int(number)
}

var laptopName = regexp.MustCompile(`(?i)laptop|mobile|max-q design|\b[A-Z]?\d{3,4}[MS]\b|\bMX ?\d`)

func (s reportedGPU) laptop() bool { return !s.integrated && laptopName.MatchString(s.name) }

// label names a GPU that the catalog may lack.
func (s reportedGPU) label() string { return cmp.Or(s.name, tidy(s.vendor+" GPU "+s.id)) }

// named lists the parts that have the GPU's name, or one of its names, as in
// "AMD Instinct MI60 / MI50".
func (s reportedGPU) named() []*catalog.Part {
	var parts []*catalog.Part
	for name := range strings.SplitSeq(s.name, "/") {
		parts = append(parts, catalog.PartsNamed(name)...)
	}
	return only(parts, s.couldBe)
}

// couldBe keeps a desktop card's figures from a laptop part or an iGPU.
func (s reportedGPU) couldBe(p *catalog.Part) bool {
	return p.Unified() == s.integrated && (!s.laptop() || p.Kind == catalog.Laptop)
}

// candidates lists the catalog's parts that the GPU may be.
func (s reportedGPU) candidates() []*catalog.Part {
	byID, byName := only(partsWithID(s.id), s.couldBe), s.named()
	parts := only(byID, func(p *catalog.Part) bool { return slices.Contains(byName, p) })
	switch {
	case len(parts) > 0 && s.vendor != "NVIDIA":
	// NVIDIA has given one name to desktop and laptop parts, and to boards with
	// different memory, but its ids keep the first two apart.
	case len(byID) > 0 && (s.vendor == "NVIDIA" || len(byName) == 0):
		parts = byID
	default:
		parts = byName
	}
	return prefer(parts, s.hasSizeOf)
}

// hasSizeOf allows for error correction and firmware, which take up to an eighth of a card.
func (s reportedGPU) hasSizeOf(p *catalog.Part) bool {
	return s.memory <= 0 || (p.Memory.Value.Times(0.85) <= s.memory && s.memory <= p.Memory.Value.Times(1.08))
}

func partsWithID(id string) []*catalog.Part {
	return only(catalog.Parts(), func(p *catalog.Part) bool { return slices.Contains(p.PCIIDs, id) })
}

// only lists the parts that pass a test.
func only(parts []*catalog.Part, test func(*catalog.Part) bool) []*catalog.Part {
	var passed []*catalog.Part
	for _, part := range parts {
		if test(part) {
			passed = append(passed, part)
		}
	}
	return passed
}

// prefer is like only, but keeps them all where none passes.
func prefer(parts []*catalog.Part, test func(*catalog.Part) bool) []*catalog.Part {
	if passed := only(parts, test); len(passed) > 0 {
		return passed
	}
	return parts
}

// nearest keeps the parts at the least distance.
func nearest(parts []*catalog.Part, distance func(*catalog.Part) float64) []*catalog.Part {
	least := math.Inf(1)
	for _, part := range parts {
		least = min(least, distance(part))
	}
	return prefer(parts, func(p *catalog.Part) bool { return distance(p) == least })
}

// weakest settles on one of several parts, and labels as assumed whatever they
// disagree on. It returns a copy.
func weakest(parts []*catalog.Part) *catalog.Part {
	part := *slices.MinFunc(parts, func(a, b *catalog.Part) int {
		return cmp.Or(cmp.Compare(a.Bandwidth.Value, b.Bandwidth.Value), cmp.Compare(a.Compute.Value, b.Compute.Value),
			cmp.Compare(a.Memory.Value, b.Memory.Value))
	})
	for _, other := range parts {
		doubt(&part.Generation, other.Generation)
		doubt(&part.Memory, other.Memory)
		doubt(&part.Bandwidth, other.Bandwidth)
		doubt(&part.Compute, other.Compute)
		doubt(&part.Clock, other.Clock)
		doubt(&part.Power, other.Power)
		doubt(&part.RAM.Speed, other.RAM.Speed)
		doubt(&part.RAM.Bus, other.RAM.Bus)
	}
	return &part
}

func doubt[T comparable](figure *catalog.Figure[T], other catalog.Figure[T]) {
	if figure.Value != other.Value {
		*figure = assumed(*figure)
	}
}
