//go:build cgo

package probe

import (
	"slices"

	"github.com/NVIDIA/go-nvml/pkg/nvml"

	"tokcast/catalog"
)

func serveNVML(library string) {
	session := nvmlSession{lib: nvml.New(nvml.WithLibraryPath(library))}
	if status := session.lib.Init(); status != nvml.SUCCESS {
		answer(NVML{Status: int(status)})
		return
	}
	session.read()
	answer(session.NVML)
	_ = session.lib.Shutdown()
}

type nvmlSession struct {
	NVML
	lib nvml.Interface
}

// has must precede every call: calling a function that the driver lacks ends
// the process. go-nvml picks the newest version of each.
func (s *nvmlSession) has(function string) bool {
	for _, version := range []string{"", "_v2", "_v3"} {
		versioned := version == "" || function != "nvmlDeviceGetMemoryInfo"
		if versioned && s.lib.Extensions().LookupSymbol(function+version) == nil {
			return true
		}
	}
	if !slices.Contains(s.Missing, function) {
		s.Missing = append(s.Missing, function)
	}
	return false
}

// optional gives a function's answer, or zero if it is missing or fails.
func optional[T any](s *nvmlSession, function string, call func() (T, nvml.Return)) T {
	var none T
	if !s.has(function) {
		return none
	}
	if value, status := call(); status == nvml.SUCCESS {
		return value
	}
	return none
}

func (s *nvmlSession) read() {
	s.Version = optional(s, "nvmlSystemGetDriverVersion", s.lib.SystemGetDriverVersion)
	if !s.has("nvmlDeviceGetCount") || !s.has("nvmlDeviceGetHandleByIndex") {
		s.Failure = TooOld
		return
	}
	count, status := s.lib.DeviceGetCount()
	s.Status = int(status)
	if status != nvml.SUCCESS {
		return
	}
	for index := range min(count, mostGPUs) {
		s.Devices = append(s.Devices, s.device(index))
	}
}

func (s *nvmlSession) device(index int) NVMLDevice {
	gpu, status := s.lib.DeviceGetHandleByIndex(index)
	if status != nvml.SUCCESS {
		return NVMLDevice{Status: int(status)}
	}
	d := NVMLDevice{
		Name: optional(s, "nvmlDeviceGetName", gpu.GetName),
		ID:   nvmlID(optional(s, "nvmlDeviceGetPciInfo", gpu.GetPciInfo).PciDeviceId),
		MemoryMHz: catalog.MHz(optional(s, "nvmlDeviceGetMaxClockInfo", func() (uint32, nvml.Return) {
			return gpu.GetMaxClockInfo(nvml.CLOCK_MEM)
		})),
		BusBits: int(optional(s, "nvmlDeviceGetMemoryBusWidth", gpu.GetMemoryBusWidth)),
		Capability: optional(s, "nvmlDeviceGetCudaComputeCapability", func() (int, nvml.Return) {
			major, minor, status := gpu.GetCudaComputeCapability()
			return 10*major + minor, status
		}),
		Cores:      optional(s, "nvmlDeviceGetNumGpuCores", gpu.GetNumGpuCores),
		PCIe:       optional(s, "nvmlDeviceGetMaxPcieLinkGeneration", gpu.GetMaxPcieLinkGeneration),
		Lanes:      optional(s, "nvmlDeviceGetMaxPcieLinkWidth", gpu.GetMaxPcieLinkWidth),
		Milliwatts: int(optional(s, "nvmlDeviceGetEnforcedPowerLimit", gpu.GetEnforcedPowerLimit)),
		MIG: optional(s, "nvmlDeviceGetMigMode", func() (bool, nvml.Return) {
			current, _, status := gpu.GetMigMode()
			return current == migEnabled, status
		}),
	}
	if s.has("nvmlDeviceGetMemoryInfo") {
		memory, status := gpu.GetMemoryInfo()
		d.setMemory(int(status), memory.Total, memory.Free)
	}
	return d
}
