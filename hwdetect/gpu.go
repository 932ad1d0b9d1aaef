package hwdetect

import (
	"cmp"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

// describeCard gives an AMD or Intel card, or one that NVML did not describe, the catalog's figures.
func (c *computer) describeCard(s reportedGPU) catalog.GPU {
	parts, named := only(s.candidates(), s.hasSizeOf), len(s.named()) > 0
	// A model number that the catalog lacks is another model, whichever id it shares.
	otherModel := !named && s.vendor != "NVIDIA" && strings.ContainsAny(s.name, "0123456789")
	var part *catalog.Part
	switch {
	case len(parts) == 0 || otherModel:
		part = c.unlisted(s, "")
	case named:
		part = weakest(parts)
		part.Name = s.name
	default:
		part = weakest(parts)
		if len(parts) > 1 {
			c.warn("GPU %s is one of several models with that id. The slowest, the %s, is assumed; correct it if yours differs.", s.id, part.Name)
		}
	}
	part.Memory = detected(s.memory).Or(part.Memory)
	return part.GPU
}

// describeIGPU also goes by the CPU's name, since several models share each id.
func (c *computer) describeIGPU(s reportedGPU) catalog.GPU {
	var part *catalog.Part
	if own := c.ownIGPU(s); own != nil {
		part = new(*own)
	} else if parts := prefer(s.candidates(), c.brandNames); len(parts) == 0 {
		part = c.unlisted(s, "")
	} else {
		part = weakest(parts)
		if len(parts) > 1 {
			part.Name += " or similar"
		}
	}
	if part.RAM.Type.Known() {
		c.chip = part
	}
	part.Name, part.Memory = cmp.Or(s.name, part.Name), detected(s.memory)
	return part.GPU
}

// ownIGPU is the integrated GPU that the catalog gives the CPU, where it has this one's id.
func (c *computer) ownIGPU(s reportedGPU) *catalog.Part {
	if c.processor == nil || !slices.Contains(partsWithID(s.id), c.processor.IGPU()) {
		return nil
	}
	return c.processor.IGPU()
}

// brandNames reports whether the CPU's brand string has a chip's model number:
// the 395 of a Ryzen AI Max+, the 780M of a Radeon, the X1E80100 of a Snapdragon.
func (c *computer) brandNames(chip *catalog.Part) bool {
	plain := strings.NewReplacer("-", "")
	model := plain.Replace(chip.Name[strings.LastIndex(chip.Name, " ")+1:])
	return len(model) >= 3 && slices.Contains(strings.Fields(plain.Replace(c.CPU.Brand)), model)
}

// addCard keeps two answers apart. What the driver and a desktop hold is never
// usable. Anything more belongs to programs that can be closed, and counts only
// against what is free now.
func (c *computer) addCard(gpu catalog.GPU, memory probe.Memory) {
	now := free(memory)
	if now.Known() && memory.Total > 0 {
		const driverShare = 0.03
		desktop := min(3*catalog.GiB/2, memory.Total/5)
		if held := memory.Total - now.Value; held <= memory.Total.Times(driverShare)+desktop {
			gpu.Usable = now
		} else {
			c.warn("Other programs hold %.1f GiB of the %s. Close them to run a model that needs the whole card.", held.GiB(), gpu.Name)
		}
	}
	c.gpus = append(c.gpus, foundGPU{gpu, now})
}

// addShared adds a GPU that has nothing but the RAM.
func (c *computer) addShared(gpu catalog.GPU) {
	now := c.state.FreeRAM
	if gpu.Usable.Known() {
		now.Value = min(now.Value, gpu.Usable.Value)
	} else if gpu.Vendor() != "NVIDIA" && now.Known() {
		now = catalog.From(catalog.Assumed, min(now.Value, c.machine.GPUBudget(gpu, true).Value))
	}
	c.gpus = append(c.gpus, foundGPU{gpu, now})
}
