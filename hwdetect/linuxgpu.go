package hwdetect

import (
	"slices"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

// findLinuxGPUs adds AMD's and Intel's GPUs. The displays of servers' management
// chips and of virtual machines have other makers.
func (c *computer) findLinuxGPUs() {
	for _, d := range c.Displays {
		s := newReportedGPU(d.ID, d.Name, d.VRAM.Total)
		if s.vendor != "AMD" && s.vendor != "Intel" {
			continue
		}
		switch {
		case d.BoardInfo:
			s.integrated = false
		case d.Northbridge, s.vendor == "Intel" && d.Bus == "0000:00:02.0":
			s.integrated = true
		}
		if remedy := unreachable(d); remedy != "" {
			if !s.integrated {
				c.warn("The forecasts leave out the %s. %s", s.likelyName(), remedy)
			}
			continue
		}
		switch {
		case !s.integrated:
			c.addCard(c.describeCard(s), d.VRAM)
		case d.VRAM.Total > 0:
			c.addAPU(c.describeIGPU(s), d)
		default:
			c.addShared(c.describeIGPU(s))
		}
	}
}

// unreachable says why no runtime could use a GPU, and what to do.
func unreachable(d probe.Display) string {
	switch {
	case d.Driver == "vfio-pci":
		return "It is set aside for a virtual machine; run Tokcast there."
	case !slices.Contains([]string{"amdgpu", "i915", "xe"}, d.Driver):
		return "It has no driver that can run models; install a newer kernel and its GPU firmware."
	case d.NoNode:
		return "It is hidden from this container; start the container with --device /dev/dri."
	}
	return ""
}

// likelyName names a GPU for a warning.
func (s reportedGPU) likelyName() string {
	if parts := s.candidates(); s.name == "" && len(parts) > 0 {
		return parts[0].Name
	}
	return s.label()
}

// addAPU takes the larger of an AMD APU's two pools, since ROCm uses only one:
// the firmware's carve-out, or the GTT, which is borrowed RAM and may be set
// above what there is.
func (c *computer) addAPU(gpu catalog.GPU, d probe.Display) {
	gpu.Usable = detected(max(d.VRAM.Total, min(d.GTT.Total, c.machine.RAM.Budget().Value)))
	own, borrowable := free(d.VRAM), min(free(d.GTT).Or(detected(d.GTT.Total)).Value, c.state.FreeRAM.Value)
	var now size
	if own.Known() || (c.state.FreeRAM.Known() && borrowable >= d.VRAM.Total) {
		now = catalog.From(catalog.Detected, min(max(own.Value, borrowable), gpu.Usable.Value))
	}
	c.gpus = append(c.gpus, foundGPU{gpu, now})
}
