// Package probe takes raw readings from the operating system and its drivers.
// It draws no conclusions, and keeps no serial number, user name or path.
package probe

import "tokcast/catalog"

// Format is the version of a Capture's JSON.
const Format = 1

// Capture is everything that was read. An empty field was not reported.
type Capture struct {
	Format int    `json:"format"`
	OS     string `json:"os"`
	Arch   string `json:"arch,omitzero"`
	Kernel string `json:"kernel,omitzero"`
	// Board is the device tree's model, on ARM Linux.
	Board   string   `json:"board,omitzero"`
	CPU     CPU      `json:"cpu,omitzero"`
	RAM     Memory   `json:"ram,omitzero"`
	Modules []Module `json:"modules,omitempty"`
	// Cgroups holds the limit files of each control group above the process.
	Cgroups []Cgroup `json:"cgroups,omitempty"`
	// Displays lists the graphics devices that are present.
	Displays []Display `json:"displays,omitempty"`
	// NVML is nil where NVIDIA's library is not installed.
	NVML      *NVML             `json:"nvml,omitzero"`
	DXGI      DXGI              `json:"dxgi,omitzero"`
	Metal     Metal             `json:"metal,omitzero"`
	Sysctl    map[string]string `json:"sysctl,omitempty"`
	OnBattery *bool             `json:"on_battery,omitzero"`
	DiskFree  *catalog.Bytes    `json:"disk_free,omitzero"`
}

// CPU is what the system says of the processor. Lists of threads are in the
// kernel's notation, as in "0-3,8".
type CPU struct {
	Brand    string      `json:"brand,omitzero"`
	BaseMHz  catalog.MHz `json:"base_mhz,omitzero"`
	MaxMHz   catalog.MHz `json:"max_mhz,omitzero"`
	Features []string    `json:"features,omitempty"`
	Cores    int         `json:"cores,omitzero"`
	Threads  int         `json:"threads,omitzero"`
	Topology []Core      `json:"topology,omitempty"`
	// Allowed is the process's affinity.
	Allowed string `json:"allowed,omitzero"`
	// IntelCore and IntelAtom list the threads of a hybrid CPU's two kinds of core.
	IntelCore string `json:"cpu_core,omitzero"`
	IntelAtom string `json:"cpu_atom,omitzero"`
}

// Core is a physical core.
type Core struct {
	Threads string `json:"threads,omitzero"`
	// Class is Linux's cpu_capacity or Windows's EfficiencyClass: higher is faster.
	Class int `json:"class,omitzero"`
}

// Memory is the size of a pool, and how much of it is free.
type Memory struct {
	Total catalog.Bytes  `json:"total,omitzero"`
	Free  *catalog.Bytes `json:"free,omitzero"`
}

// Module is a filled memory slot, as SMBIOS describes it. Its width is left
// out, because firmware often gets that wrong.
type Module struct {
	Type       string `json:"type,omitzero"`
	Form       string `json:"form,omitzero"`
	Locator    string `json:"locator,omitzero"`
	Bank       string `json:"bank,omitzero"`
	Rated      int    `json:"rated_mts,omitzero"`
	Configured int    `json:"configured_mts,omitzero"`
}

// Cgroup maps the names of a control group's files to their text.
type Cgroup map[string]string

// Display is a graphics device in Linux's sysfs or Windows's device list.
type Display struct {
	// ID is the PCI vendor and device, as in "10de:2684".
	ID   string `json:"id,omitzero"`
	Name string `json:"name,omitzero"`
	// Bus is the PCI address on Linux, and the enumerator (PCI, ACPI, ROOT) on Windows.
	Bus    string `json:"bus,omitzero"`
	Driver string `json:"driver,omitzero"`
	VRAM   Memory `json:"vram,omitzero"`
	// GTT is the most that amdgpu may borrow from the RAM.
	GTT Memory `json:"gtt,omitzero"`
	// BoardInfo marks an amdgpu card, and Northbridge an APU.
	BoardInfo   bool `json:"board_info,omitzero"`
	Northbridge bool `json:"northbridge,omitzero"`
	// NoNode says that the device's file is missing from /dev, as in a container.
	NoNode bool `json:"no_node,omitzero"`
}

// Failure says why a driver gave no answer.
type Failure string

// The ways that asking a driver can fail.
const (
	Hung      Failure = "hung"
	Crashed   Failure = "crashed"
	Cancelled Failure = "cancelled"
	NoChild   Failure = "no child process"
	NoCgo     Failure = "built without cgo"
	TooOld    Failure = "too old"
)

// NVML is the answer of NVIDIA's management library.
type NVML struct {
	Failure Failure `json:"failure,omitzero"`
	// Status is the nvmlReturn_t of starting the library and counting its devices.
	Status  int          `json:"status,omitzero"`
	Version string       `json:"version,omitzero"`
	Missing []string     `json:"missing_functions,omitempty"`
	Devices []NVMLDevice `json:"devices,omitempty"`
	// Visible counts the GPUs in CUDA_VISIBLE_DEVICES, whose text may identify
	// them. It is nil where that is not set.
	Visible *int `json:"cuda_visible,omitzero"`
}

// NVMLDevice is one GPU. Its clock and link are the highest, not the idle ones.
type NVMLDevice struct {
	// Status is the nvmlReturn_t of opening it, and MemoryStatus of asking for its memory.
	Status       int         `json:"status,omitzero"`
	MemoryStatus int         `json:"memory_status,omitzero"`
	Name         string      `json:"name,omitzero"`
	ID           string      `json:"id,omitzero"`
	Memory       Memory      `json:"memory,omitzero"`
	MemoryMHz    catalog.MHz `json:"memory_mhz,omitzero"`
	BusBits      int         `json:"bus_bits,omitzero"`
	// Capability is the CUDA compute capability times ten.
	Capability int `json:"capability,omitzero"`
	Cores      int `json:"cores,omitzero"`
	PCIe       int `json:"pcie,omitzero"`
	Lanes      int `json:"lanes,omitzero"`
	Milliwatts int `json:"milliwatts,omitzero"`
	// MIG says that the GPU is split into instances.
	MIG bool `json:"mig,omitzero"`
}

// DXGI is Windows's list of graphics adapters.
type DXGI struct {
	Failure  Failure   `json:"failure,omitzero"`
	Adapters []Adapter `json:"adapters,omitempty"`
}

// Adapter is one entry of that list. A GPU may have several.
type Adapter struct {
	ID        string        `json:"id,omitzero"`
	Name      string        `json:"name"`
	Dedicated catalog.Bytes `json:"dedicated,omitzero"`
	Shared    catalog.Bytes `json:"shared,omitzero"`
	Software  bool          `json:"software,omitzero"`
}

// Metal is what Metal and IOKit say of a Mac's GPU.
type Metal struct {
	Failure    Failure       `json:"failure,omitzero"`
	Name       string        `json:"name,omitzero"`
	WorkingSet catalog.Bytes `json:"working_set,omitzero"`
	Cores      int           `json:"cores,omitzero"`
}

// AppleTiers is the most kinds of core that a Mac is asked about.
const AppleTiers = 4
