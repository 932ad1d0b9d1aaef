package hwdetect

import (
	"fmt"
	"math"
	"slices"

	"tokcast/catalog"
)

// closestPart picks the catalog's part that an unlisted GPU is most like: of its
// generation if that is known, for the same sort of computer, and with the
// nearest memory size. It is nil for a GPU that we would not count on.
func (s reportedGPU) closestPart(generation string) *catalog.Part {
	parts := only(catalog.Parts(), func(p *catalog.Part) bool {
		return p.Vendor() == s.vendor && p.Unified() == s.integrated && !p.Aftermarket
	})
	// Ids that differ only in their last digit belong to one chip.
	siblings := only(parts, func(p *catalog.Part) bool { return s.idDistance(p, 4) == 0 })
	switch {
	case generation == unsupported || len(parts) == 0:
		return nil
	case generation != "":
		parts = prefer(parts, func(p *catalog.Part) bool { return p.Generation.Value == generation })
	case len(siblings) > 0:
		parts = siblings
	case s.integrated && s.vendor != "NVIDIA", 0 < s.memory && s.memory <= 2*catalog.GiB:
		return nil
	case s.id != "":
		parts = prefer(parts, func(p *catalog.Part) bool { return p.Kind != catalog.Server })
		like := nearest(parts, func(p *catalog.Part) float64 { return s.idDistance(p, 0) })[0]
		parts = only(parts, func(p *catalog.Part) bool { return p.Generation == like.Generation })
	}
	parts = prefer(parts, func(p *catalog.Part) bool { return (p.Kind == catalog.Laptop) == s.laptop() })
	parts = nearest(parts, func(p *catalog.Part) float64 { return math.Abs(math.Round((p.Memory.Value - s.memory).GiB())) })
	return markAssumed(weakest(parts))
}

// unsupported is the catalog's generation for a GPU that no runtime gains from.
const unsupported = "unsupported"

// idDistance is how far the GPU's PCI id lies from a part's, without some low bits.
func (s reportedGPU) idDistance(p *catalog.Part, ignoredBits int) float64 {
	distances := []float64{math.Inf(1)}
	for _, id := range p.PCIIDs {
		distances = append(distances, math.Abs(float64(deviceNumber(id)>>ignoredBits-deviceNumber(s.id)>>ignoredBits)))
	}
	return slices.Min(distances)
}

// markAssumed labels every figure of a part as assumed, in place.
func markAssumed(p *catalog.Part) *catalog.Part {
	p.Generation, p.Memory, p.Bandwidth = assumed(p.Generation), assumed(p.Memory), assumed(p.Bandwidth)
	p.Compute, p.Clock, p.Link = assumed(p.Compute), assumed(p.Clock), assumed(p.Link)
	p.RAM.Type, p.RAM.Speed, p.RAM.Bus = assumed(p.RAM.Type), assumed(p.RAM.Speed), assumed(p.RAM.Bus)
	p.Power = catalog.Figure[catalog.Watts]{}
	return p
}

// unlisted describes a GPU that the catalog lacks.
func (c *computer) unlisted(s reportedGPU, generation string) *catalog.Part {
	part := s.closestPart(generation)
	var warning string
	if part == nil {
		warning = fmt.Sprintf("The %s is not a GPU known to run models well, so the forecasts leave it out. If it does, choose a similar GPU.", s.label())
		part = tooWeak(s)
	} else {
		warning = fmt.Sprintf("The %s is not in the catalog, so the figures marked as assumed come from the %s. Correct any that you know.", s.label(), part.Name)
	}
	if s.integrated {
		c.igpuWarning = warning
	} else {
		c.warn("%s", warning)
	}
	part.Name = s.label()
	if s.laptop() {
		part.Kind = catalog.Laptop
	}
	return part
}

// tooWeak has token figures, which no forecast uses until the owner corrects its generation.
func tooWeak(s reportedGPU) *catalog.Part {
	gpu := catalog.GPU{
		Kind: catalog.Integrated, Generation: catalog.From(catalog.Assumed, unsupported),
		Compute: catalog.From[catalog.TFLOPS](catalog.Assumed, 0.5),
	}
	if !s.integrated {
		gpu.Kind, gpu.Bandwidth = catalog.Desktop, catalog.From[catalog.Bandwidth](catalog.Assumed, 40)
		gpu.Memory = catalog.From(catalog.Assumed, catalog.GiB)
	}
	return &catalog.Part{GPU: gpu}
}
