package hwdetect

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

func (c *computer) findNVIDIA() {
	if c.NVML != nil {
		for _, d := range c.NVML.Devices {
			c.addNVIDIA(d)
		}
		c.warnOfHiddenGPUs()
	}
	// Before JetPack 6, a Jetson has CUDA but no NVML.
	if len(c.gpus) == 0 && strings.Contains(c.Board, "NVIDIA") && strings.Contains(c.Board, "Orin") {
		c.addNVIDIA(probe.NVMLDevice{Name: "Orin"})
	}
	c.warnOfNVIDIADriver()
}

var unifiedNVIDIA = regexp.MustCompile(`\b(GB10|N1X|Orin|Thor|Tegra|nvgpu)\b`)

func (c *computer) addNVIDIA(d probe.NVMLDevice) {
	if d.Status != nvmlSuccess {
		c.warn("An NVIDIA GPU does not answer (NVML error %d), so the forecasts leave it out. Check it with nvidia-smi, and restart the computer.", d.Status)
		return
	}
	s := newReportedGPU(d.ID, d.Name, d.Memory.Total)
	s.vendor = "NVIDIA"
	// A chip may answer the query for its memory, with the size of the RAM.
	s.integrated = s.integrated || unifiedNVIDIA.MatchString(d.Name)
	if !s.integrated && d.MemoryStatus == nvmlNotSupported && len(s.candidates()) == 0 {
		s.integrated = true
	}
	if s.integrated {
		c.chip = c.nvidiaChip(s)
		c.addShared(c.chip.GPU)
		return
	}
	gpu := c.nvidiaCard(s, d)
	gpu.Memory = detected(d.Memory.Total).Or(gpu.Memory)
	gpu.Link = detected(catalog.LinkBandwidth(d.PCIe, d.Lanes)).Or(gpu.Link)
	gpu.Power = detected(catalog.Watts(d.Milliwatts) / 1000).Or(gpu.Power)
	c.addCard(gpu, d.Memory)
	if d.MIG {
		c.warn("The %s is split into MIG instances, but the forecasts are for the whole card. "+
			"Correct its memory, bandwidth and compute to your instance's share, which nvidia-smi -L names.", gpu.Name)
	}
}

// warnOfHiddenGPUs leaves the GPUs in, since a runtime that runs as a service has an environment of its own.
func (c *computer) warnOfHiddenGPUs() {
	switch visible, all := c.NVML.Visible, len(c.NVML.Devices); {
	case visible == nil || *visible >= all:
	case *visible == 0:
		c.warn("CUDA_VISIBLE_DEVICES hides every NVIDIA GPU, but the forecasts ignore it. Unset it before you start a runtime.")
	default:
		c.warn("CUDA_VISIBLE_DEVICES shows %d of the %d NVIDIA GPUs, but the forecasts ignore it. "+
			"Unset it before you start a runtime, or forecast for those GPUs alone.", *visible, all)
	}
}

// nvidiaChip finds a GB10 by its name and a Jetson by its board, since the
// driver calls every Orin the same.
func (c *computer) nvidiaChip(s reportedGPU) *catalog.Part {
	s.memory = 0
	chips := s.candidates()
	if family := unifiedNVIDIA.FindString(s.name); len(chips) == 0 && family != "" {
		chips = only(catalog.Parts(), func(p *catalog.Part) bool { return p.Unified() && strings.Contains(p.Name, family) })
	}
	if len(chips) == 0 {
		return c.unlisted(s, "")
	}
	for _, word := range []string{"AGX", "NX", "Nano", "Super"} {
		if c.Board != "" {
			chips = prefer(chips, func(p *catalog.Part) bool { return strings.Contains(p.Name, word) == strings.Contains(c.Board, word) })
		}
	}
	chips = prefer(chips, func(p *catalog.Part) bool {
		return slices.ContainsFunc(p.RAMSizes, func(sold catalog.Bytes) bool { return sold/2 < c.RAM.Total && c.RAM.Total <= sold })
	})
	chip := weakest(chips)
	if len(chips) > 1 {
		c.warn("The driver does not say which model the %s is. The slowest, the %s, is assumed; correct it if yours differs.", s.label(), chip.Name)
	}
	return chip
}

func (c *computer) nvidiaCard(s reportedGPU, d probe.NVMLDevice) catalog.GPU {
	// The driver's clock is half the data rate for every type of a card's memory.
	read := detected(catalog.BusBandwidth(int(2*d.MemoryMHz), d.BusBits))
	parts := s.candidates()
	if len(parts) == 0 {
		return c.unlistedNVIDIA(s, d, read)
	}
	parts = matchingMemory(parts, d.MemoryMHz, read)
	named := s.named()
	gpu := weakest(prefer(parts, func(p *catalog.Part) bool { return slices.Contains(named, p) })).GPU
	if s.name != "" {
		gpu.Name = s.name
	}
	// Boards vary by up to a half. A wrong clock or bus is out by two or more.
	if ratio := read.Value / gpu.Bandwidth.Value; 0.55 < ratio && ratio < 1.8 {
		gpu.Bandwidth = read
	} else if read.Known() {
		c.warn("The driver's clock and bus give the %s %.0f GB/s, far from its specified %.0f, which is used instead. Correct it if the driver is right.",
			gpu.Name, read.Value, gpu.Bandwidth.Value)
	}
	return gpu
}

// matchingMemory tells apart boards that share a name and an id. Where an old
// driver gives only the clock, the right board is the one whose bandwidth then
// makes a whole number of 32-bit chips.
func matchingMemory(parts []*catalog.Part, clock catalog.MHz, read catalog.Figure[catalog.Bandwidth]) []*catalog.Part {
	return prefer(parts, func(p *catalog.Part) bool {
		if read.Known() {
			return math.Abs(float64(read.Value/p.Bandwidth.Value)-1) < 0.02
		}
		chips := float64(p.Bandwidth.Value / catalog.BusBandwidth(int(2*clock), 32))
		return clock > 0 && math.Abs(chips-math.Round(chips)) < 0.05
	})
}

func (c *computer) unlistedNVIDIA(s reportedGPU, d probe.NVMLDevice, bandwidth catalog.Figure[catalog.Bandwidth]) catalog.GPU {
	gpu := c.unlisted(s, cudaGeneration(d.Capability, s.name)).GPU
	gpu.Bandwidth = bandwidth.Or(gpu.Bandwidth)
	if d.Cores > 0 && gpu.Clock.Known() {
		// A core does one multiply and one add in a clock.
		gpu.Compute = catalog.From(catalog.Assumed, catalog.TFLOPS(2*float64(d.Cores)*float64(gpu.Clock.Value)/1e6))
	}
	return gpu
}

var turingWithoutTensorCores = regexp.MustCompile(`GTX|MX|\bT\d{3,4}\b`)

// cudaGeneration names the generation that has a compute capability, given times ten.
func cudaGeneration(capability int, name string) string {
	if capability == 75 && turingWithoutTensorCores.MatchString(name) {
		return "turing-gtx"
	}
	for _, g := range []struct {
		from int
		name string
	}{
		{110, "blackwell"},
		{100, "blackwell-hbm"},
		{90, "hopper"},
		{89, "ada"},
		{86, "ampere"},
		{80, "ampere-hbm"},
		{75, "turing"},
		{70, "volta"},
		{61, "pascal"},
		{60, "pascal-hbm"},
		{50, "maxwell"},
		{1, unsupported},
	} {
		if capability >= g.from {
			return g.name
		}
	}
	return ""
}
