package hwdetect

import (
	"cmp"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

// findWindowsGPUs adds every GPU that NVML has not described already.
func (c *computer) findWindowsGPUs() {
	if c.DXGI.Failure == probe.Hung || c.DXGI.Failure == probe.Crashed {
		c.warn("A graphics driver %s when it was asked for its memory. Update it and restart Windows.", c.DXGI.Failure)
	}
	askedNVIDIA := len(c.gpus) > 0
	for _, adapter := range c.realAdapters() {
		s := newReportedGPU(adapter.ID, adapter.Name, adapter.Dedicated)
		switch {
		case strings.Contains(s.name, "Adreno"):
			c.addWindowsIGPU(c.describeAdreno(s), adapter)
		case s.vendor == "", s.vendor == "NVIDIA" && askedNVIDIA:
		case s.integrated:
			c.addWindowsIGPU(c.describeIGPU(s), adapter)
		default:
			c.addCard(c.describeCard(s), probe.Memory{})
		}
	}
}

// realAdapters gives one adapter for each GPU. DXGI repeats a GPU for Remote
// Desktop and virtual displays, so the devices present decide how many there
// are; without that list, twins cannot be told from repeats and count once.
func (c *computer) realAdapters() []probe.Adapter {
	listed := slices.DeleteFunc(slices.Clone(c.DXGI.Adapters), func(a probe.Adapter) bool { return a.Software })
	var adapters []probe.Adapter
	if len(c.Displays) == 0 {
		for _, adapter := range listed {
			if !slices.Contains(adapters, adapter) {
				adapters = append(adapters, adapter)
			}
		}
	}
	for _, d := range c.Displays {
		if d.Bus != "PCI" && d.Bus != "ACPI" {
			continue
		}
		if strings.EqualFold(d.Driver, "BasicDisplay") {
			if s := newReportedGPU(d.ID, "", 0); s.vendor != "" {
				c.warn("The forecasts leave out the %s, which has no driver. Install %s's.", s.likelyName(), s.vendor)
			}
			continue
		}
		adapter := probe.Adapter{ID: d.ID, Name: d.Name}
		if i := matchAdapter(listed, d); i >= 0 {
			adapter = listed[i]
		}
		adapter.Dedicated = cmp.Or(adapter.Dedicated, d.VRAM.Total)
		adapters = append(adapters, adapter)
	}
	return adapters
}

// matchAdapter finds a device's adapter. Different cards can share an id, and
// a Snapdragon's GPU has none.
func matchAdapter(adapters []probe.Adapter, d probe.Display) int {
	if i := slices.IndexFunc(adapters, func(a probe.Adapter) bool { return a.Name == d.Name && (d.ID == "" || a.ID == d.ID) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(adapters, func(a probe.Adapter) bool { return a.ID == d.ID })
}

// addWindowsIGPU lets an integrated GPU have its carve-out and its share of the RAM together.
func (c *computer) addWindowsIGPU(gpu catalog.GPU, adapter probe.Adapter) {
	var now size
	if adapter.Shared > 0 {
		own := gpu.Memory.Value
		gpu.Usable = detected(own + min(adapter.Shared, c.machine.RAM.Budget().Value))
		if c.state.FreeRAM.Known() {
			// DXGI does not say how much of the carve-out is in use.
			now = catalog.From(catalog.Assumed, min(own+c.state.FreeRAM.Value, gpu.Usable.Value))
		}
	}
	c.gpus = append(c.gpus, foundGPU{gpu, now})
}

// describeAdreno finds a Snapdragon by the CPU's name, since its GPU is not on PCI.
func (c *computer) describeAdreno(s reportedGPU) catalog.GPU {
	chips := only(catalog.Parts(), func(p *catalog.Part) bool { return p.Vendor() == "Qualcomm" && c.brandNames(p) })
	s.vendor, s.integrated = "Qualcomm", true
	if len(chips) > 0 {
		c.chip = weakest(chips)
	} else {
		c.chip = c.unlisted(s, "adreno")
	}
	c.chip.Name = s.name
	return c.chip.GPU
}
