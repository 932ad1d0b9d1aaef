package probe

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"tokcast/catalog"
)

// nvmlLibrary looks where NVIDIA's documentation says, and never along the search path.
func nvmlLibrary() string {
	system, _ := windows.GetSystemDirectory()
	for _, dir := range []string{system, filepath.Join(os.Getenv("ProgramW6432"), "NVIDIA Corporation", "NVSMI")} {
		library := filepath.Join(dir, "nvml.dll")
		if _, err := os.Stat(library); err == nil && filepath.IsAbs(library) {
			return library
		}
	}
	return ""
}

// The values of nvmlReturn_t for a library that does not load, and for a function that it lacks.
const (
	libraryNotFound  = 12
	functionNotFound = 13
)

func serveNVML(library string) {
	dll, err := windows.LoadLibraryEx(library, 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	if err != nil {
		answer(NVML{Status: libraryNotFound})
		return
	}
	session := nvmlSession{dll: dll}
	session.Status = session.call("nvmlInit_v2")
	if session.Status == 0 {
		defer session.call("nvmlShutdown")
		session.read()
	}
	if session.Status == functionNotFound {
		session.Failure = TooOld
	}
	answer(session.NVML)
}

type nvmlSession struct {
	NVML
	dll windows.Handle
}

// call returns a function's nvmlReturn_t.
//
//go:uintptrescapes
func (s *nvmlSession) call(function string, arguments ...uintptr) int {
	address, err := windows.GetProcAddress(s.dll, function)
	if err != nil {
		if !slices.Contains(s.Missing, function) {
			s.Missing = append(s.Missing, function)
		}
		return functionNotFound
	}
	status, _, _ := syscall.SyscallN(address, arguments...)
	return int(int32(status))
}

func (s *nvmlSession) read() {
	var version [80]byte
	s.call("nvmlSystemGetDriverVersion", uintptr(unsafe.Pointer(&version)), uintptr(len(version)))
	s.Version = windows.ByteSliceToString(version[:])
	var count uint32
	s.Status = s.call("nvmlDeviceGetCount_v2", uintptr(unsafe.Pointer(&count)))
	for index := range min(count, mostGPUs) {
		s.Devices = append(s.Devices, s.device(uintptr(index)))
	}
}

// device leaves at zero whatever the driver does not answer.
func (s *nvmlSession) device(index uintptr) NVMLDevice {
	var gpu uintptr
	if status := s.call("nvmlDeviceGetHandleByIndex_v2", index, uintptr(unsafe.Pointer(&gpu))); status != 0 {
		return NVMLDevice{Status: status}
	}
	number := func(function string) int {
		var value uint32
		s.call(function, gpu, uintptr(unsafe.Pointer(&value)))
		return int(value)
	}
	const memoryClock = 2
	var (
		name                [96]byte
		clock, major, minor uint32
		mig, pendingMIG     uint32
		memory              struct{ total, free, _ uint64 }
		pci                 struct { // nvmlPciInfo_t
			_  [28]byte
			id uint32
			_  [36]byte
		}
	)
	s.call("nvmlDeviceGetName", gpu, uintptr(unsafe.Pointer(&name)), uintptr(len(name)))
	s.call("nvmlDeviceGetPciInfo_v3", gpu, uintptr(unsafe.Pointer(&pci)))
	s.call("nvmlDeviceGetMaxClockInfo", gpu, memoryClock, uintptr(unsafe.Pointer(&clock)))
	s.call("nvmlDeviceGetCudaComputeCapability", gpu, uintptr(unsafe.Pointer(&major)), uintptr(unsafe.Pointer(&minor)))
	s.call("nvmlDeviceGetMigMode", gpu, uintptr(unsafe.Pointer(&mig)), uintptr(unsafe.Pointer(&pendingMIG)))
	d := NVMLDevice{
		Name: windows.ByteSliceToString(name[:]), ID: nvmlID(pci.id),
		MemoryMHz: catalog.MHz(clock), BusBits: number("nvmlDeviceGetMemoryBusWidth"),
		Capability: int(10*major + minor), Cores: number("nvmlDeviceGetNumGpuCores"),
		PCIe: number("nvmlDeviceGetMaxPcieLinkGeneration"), Lanes: number("nvmlDeviceGetMaxPcieLinkWidth"),
		Milliwatts: number("nvmlDeviceGetEnforcedPowerLimit"), MIG: mig == migEnabled,
	}
	status := s.call("nvmlDeviceGetMemoryInfo", gpu, uintptr(unsafe.Pointer(&memory)))
	d.setMemory(status, memory.total, memory.free)
	return d
}
